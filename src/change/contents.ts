import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_OBJECT_BYTES } from '../git/engine.js';
import type { Git } from '../git/git.js';

/** Stands before a path in place of a blob id, for content that only the work tree has. */
export const ON_DISK = '/';

function fromDisk(file: string): Buffer | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return readlinkSync(file, 'buffer');
  if (!stats?.isFile()) return undefined;
  // Like an object that git cut short, it is known only to be too large.
  return stats.size < MAX_OBJECT_BYTES ? readFileSync(file) : Buffer.alloc(MAX_OBJECT_BYTES);
}

/** What `keep` makes of each content, given by blob id or on disk. It gets undefined for one that cannot be read. */
export async function readContents<T>(
  git: Git,
  ids: Iterable<string>,
  keep: (bytes: Buffer | undefined) => T,
): Promise<Map<string, T>> {
  const kept = new Map<string, T>();
  const blobs: string[] = [];
  for (const id of new Set(ids)) {
    if (id.startsWith(ON_DISK)) kept.set(id, keep(fromDisk(join(git.root, id))));
    else blobs.push(id);
  }
  await git.read(blobs, (bytes, index) => kept.set(blobs[index], keep(bytes)));
  return kept;
}
