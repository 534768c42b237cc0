#!/usr/bin/env node
// Built as CommonJS, which Node starts several milliseconds sooner than a module.
import { loadBundle } from './bundles.js';

type Hook = typeof import('./agents/hook.js');

const words = process.argv.slice(2);
const program = (): typeof import('./start.js') => loadBundle('program', words[0]);

// An agent waits for the hook at every edit, so it skips the argument parser and has a bundle of its own.
const [command, client, ...more] = words;
const hook = command === 'hook' && more.length === 0 ? loadBundle<Hook>('hook', command) : undefined;
if (hook?.isClient(client)) {
  void hook.run(client, () => program().loadHooks());
} else {
  void program().start();
}
