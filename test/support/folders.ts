import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** A new folder, removed when the run ends. */
export function temporaryFolder(prefix = 'miner-') {
  return mkdtempSync(join(process.env.MINER_TEST_FOLDER, prefix));
}
