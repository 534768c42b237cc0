// Builds the cache of plans in a process of its own, which nobody waits for.
import { spawn } from 'node:child_process';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PACKAGE_NAME, packageFile } from '../../files/package.js';
import type { WorkTree } from '../../git/locate.js';

/** One build is started in this time, however many sessions and prompts ask. */
const PAUSE_MS = 120_000;

export function prepareInBackground({ root, commonDir }: WorkTree): void {
  const stamp = join(commonDir, PACKAGE_NAME, 'cache', 'preparing');
  try {
    if (Math.abs(Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < PAUSE_MS) return;
    mkdirSync(dirname(stamp), { recursive: true });
    writeFileSync(stamp, '');
  } catch {
    // Where the stamp cannot be written, neither can the cache.
    return;
  }
  const words = [fileURLToPath(packageFile('dist/cli.js')), 'plan', '--prepare'];
  spawn(process.execPath, words, { cwd: root, detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => undefined)
    .unref();
}
