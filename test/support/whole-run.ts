// Runs once: makes the folder that holds all that the tests write, and git's configuration for them.
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setUp() {
  if (process.env.MINER_TEST_FOLDER) return undefined;
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'miner-tests-')));
  // Some tests give up their privileges, and must still reach their folders.
  chmodSync(root, 0o711);
  const template = join(root, 'template');
  for (const folder of ['hooks', 'info']) mkdirSync(join(template, folder), { recursive: true });
  writeFileSync(join(template, 'info/exclude'), '');
  // Sample hooks, upkeep after each commit and waiting for the disk only cost time.
  const config = `[init]\ntemplateDir = ${JSON.stringify(template)}\n[maintenance]\nauto = false\n[core]\nfsync = none\n`;
  writeFileSync(join(root, 'gitconfig'), config);
  process.env.MINER_TEST_FOLDER = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
