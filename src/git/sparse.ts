// A sparse checkout hides files that still exist. Git is loaded only there, since a pre-edit hook comes this way.
import type { ErrorCode } from '../model/errors.js';
import type { Git } from './git.js';
import { mayBeSparse, type WorkTree } from './locate.js';
import { entryAt, readInWorkTree } from './work-tree.js';

export async function loadGit(root: string): Promise<Git> {
  return new (await import('./git.js')).Git(root);
}

/** Whether a work tree has a file. When only the files in `asked` matter, git is spared if all are on disk. */
export async function presenceIn(tree: WorkTree, asked?: readonly string[]): Promise<(path: string) => boolean> {
  const isOnDisk = (path: string): boolean => entryAt(tree.root, path) !== undefined;
  if (!mayBeSparse(tree) || asked?.every(isOnDisk)) return isOnDisk;
  const hidden = await (await loadGit(tree.root)).hiddenFiles();
  return (path) => hidden.has(path) || isOnDisk(path);
}

/** Like `readInWorkTree`, but from the index if the file is hidden. */
export async function readCheckedOut(
  tree: WorkTree,
  path: string,
  limit: number,
  code: ErrorCode,
  namedBy?: string,
): Promise<Buffer | undefined> {
  const onDisk = readInWorkTree(tree.root, path, limit, code, namedBy);
  if (onDisk || !mayBeSparse(tree)) return onDisk;
  const git = await loadGit(tree.root);
  return (await git.hiddenFiles(path)).has(path) ? git.readFile('', path, limit, code) : undefined;
}
