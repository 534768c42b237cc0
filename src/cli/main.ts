#!/usr/bin/env node
import { createRequire } from 'node:module';

const [command, client, ...more] = process.argv.slice(2);

// An agent waits for the hook at every edit, so it skips the argument parser and has a bundle of its own.
if (command === 'hook' && (client === 'codex' || client === 'claude' || client === 'gemini') && more.length === 0) {
  const hook: typeof import('./agents/hook.js') = createRequire(import.meta.url)('./hook.cjs');
  await hook.run(client, () => import('../agents/hooks/start-or-stop.js'));
} else {
  await (await import('./start.js')).start();
}
