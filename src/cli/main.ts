#!/usr/bin/env node
// Built as CommonJS, which Node starts several milliseconds sooner than a module.
import { loadBundle } from './bundles.js';

const words = process.argv.slice(2);
const program = (): typeof import('./start.js') => loadBundle('program', words[0]);

// An agent waits for the hook at every edit, so it skips the argument parser and has a bundle of its own.
const [command, client, ...more] = words;
if (command === 'hook' && (client === 'codex' || client === 'claude' || client === 'gemini') && more.length === 0) {
  void loadBundle<typeof import('./agents/hook.js')>('hook', command).run(client, () => program().loadHooks());
} else {
  void program().start();
}
