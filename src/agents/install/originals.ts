// Taking our entries out cannot tell an empty list that was there before from one that we made. Where it would not
// give a file back exactly, `install` keeps the original in the git folder.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_NAME } from '../../files/package.js';
import { readBounded } from '../../files/read.js';
import { writeAtomically } from '../../files/write.js';
import type { WorkTree } from '../../git/locate.js';

const FORMAT_VERSION = 1;
const MAX_BYTES = 20_000_000;

export interface Original {
  text: string;
  /** What removal leaves of the installed file; absent if nothing. The original holds only while that is so. */
  stripped?: string;
}

function placeOf({ gitDir }: WorkTree, path: string): string {
  return join(gitDir, PACKAGE_NAME, 'originals', `${path.replaceAll('/', '-')}.json`);
}

export async function keepOriginal(tree: WorkTree, path: string, original: Original): Promise<void> {
  // Configuration can hold secrets.
  mkdirSync(dirname(dirname(placeOf(tree, path))), { recursive: true });
  mkdirSync(dirname(placeOf(tree, path)), { recursive: true, mode: 0o700 });
  await writeAtomically(placeOf(tree, path), JSON.stringify({ formatVersion: FORMAT_VERSION, ...original }));
}

export function dropOriginal(tree: WorkTree, path: string): void {
  if (originalOf(tree, path)) rmSync(placeOf(tree, path), { force: true });
}

export function originalOf(tree: WorkTree, path: string): Original | undefined {
  try {
    const stored = JSON.parse(String(readBounded(placeOf(tree, path), MAX_BYTES, 'BAD_FILE')));
    return stored.formatVersion === FORMAT_VERSION && typeof stored.text === 'string' ? stored : undefined;
  } catch {
    return undefined;
  }
}
