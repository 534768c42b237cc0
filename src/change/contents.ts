import { MAX_OBJECT_BYTES } from '../git/engine.js';
import type { Git } from '../git/git.js';
import { readEntry } from '../git/work-tree.js';

/** Stands before a path in place of a blob id, for content that only the work tree has. */
export const ON_DISK = '/';

function fromDisk(root: string, path: string): Buffer | undefined {
  const content = readEntry(root, path, MAX_OBJECT_BYTES - 1);
  // Like an object that git cut short, it is known only to be too large.
  return content === 'too large' ? Buffer.alloc(MAX_OBJECT_BYTES) : content;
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
    if (id.startsWith(ON_DISK)) kept.set(id, keep(fromDisk(git.root, id.slice(ON_DISK.length))));
    else blobs.push(id);
  }
  await git.read(blobs, (bytes, index) => kept.set(blobs[index], keep(bytes)));
  return kept;
}
