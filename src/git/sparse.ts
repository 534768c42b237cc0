// A sparse checkout hides files that still exist. Git is loaded only there, since a pre-edit hook comes this way.
import { join } from 'node:path';
import { existsIn } from '../files/disk.js';
import { readBounded } from '../files/read.js';
import type { ErrorCode } from '../model/errors.js';
import type { Git } from './git.js';
import { mayBeSparse, type WorkTree } from './locate.js';

export async function loadGit(root: string): Promise<Git> {
  return new (await import('./git.js')).Git(root);
}

/** Whether a work tree has a file. When only the files in `asked` matter, git is spared if all are on disk. */
export async function presenceIn(tree: WorkTree, asked?: readonly string[]): Promise<(path: string) => boolean> {
  const isOnDisk = (path: string): boolean => existsIn(tree.root, path);
  if (!mayBeSparse(tree) || asked?.every(isOnDisk)) return isOnDisk;
  const hidden = await (await loadGit(tree.root)).hiddenFiles();
  return (path) => hidden.has(path) || isOnDisk(path);
}

/** A file of the work tree, from the index if it is hidden. More than `limit` is refused. */
export async function readCheckedOut(
  tree: WorkTree,
  path: string,
  limit: number,
  code: ErrorCode,
): Promise<Buffer | undefined> {
  const onDisk = readBounded(join(tree.root, path), limit, code);
  if (onDisk || !mayBeSparse(tree)) return onDisk;
  const git = await loadGit(tree.root);
  return (await git.hiddenFiles(path)).has(path) ? git.readFile('', path, limit, code) : undefined;
}
