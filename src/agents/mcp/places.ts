// Which work tree a question is about. One server answers for every worktree of its repository.

import { lstatSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { type Gate, openGate } from '../../check/open.js';
import { Lookup } from '../../facts/lookup.js';
import { isSamePlace } from '../../files/destination.js';
import { existsIn, throughSymlinks } from '../../files/disk.js';
import { findRepository, type WorkTree } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { folderOf } from '../../model/path.js';
import { plainText } from '../../model/text.js';
import { rootAround } from '../worktrees.js';
import { MAX_NAME } from './answer.js';
import { TOOLS } from './tools.js';

/** The last name has spaces and no ending, or the first has four words or more. */
const SENTENCE = /\S\s[^/]*(?<!\.\w{1,12})$|^(?:[^\s/]+\s+){3}[^\s/]/;

/** Paths from the root of one work tree, with its gate. */
export interface Located {
  gate: Gate;
  paths: string[];
  /** The root is ''. */
  folders: string[];
}

export function outsideText(path: string): string {
  return `${plainText(path, MAX_NAME)} lies outside the repository, where nothing can be determined.`;
}

/** The work tree around a folder, if it belongs to the same repository as `tree`. */
export function siblingAt(tree: WorkTree, folder: string | undefined): WorkTree | undefined {
  const other = folder === undefined ? undefined : findRepository(folder);
  return other?.root !== undefined && isSamePlace(other.commonDir, tree.commonDir) ? (other as WorkTree) : undefined;
}

export function requireSibling(tree: WorkTree, given: string): WorkTree {
  const sibling = siblingAt(tree, resolve(tree.root, given));
  if (sibling) return sibling;
  const problem = `${plainText(given, MAX_NAME)} is not a worktree of this repository.`;
  throw new MinerError('BAD_ARGUMENT', problem, 'Give one that `git worktree list` names.');
}

/** A submodule is one file to git. */
function isFolder(root: string, path: string): boolean {
  return (
    existsIn(root, path) &&
    lstatSync(join(root, path)).isDirectory() &&
    (path === '' || !existsIn(root, `${path}/.git`))
  );
}

function refuseSentence(root: string, path: string, lookup: Lookup): void {
  if (!SENTENCE.test(path) || existsIn(root, path) || lookup.generated.has(path)) return;
  if (path.includes('/') && existsIn(root, folderOf(path)) && /\.\w+$/.test(path)) return;
  const problem = `${JSON.stringify(plainText(path, MAX_NAME))} is a sentence, and names no file or folder.`;
  throw new MinerError('BAD_ARGUMENT', problem, `To find the files of a task, give it to ${TOOLS.plan}.`);
}

/** Each call opens the gates anew, so a changed artifact, setting or waiver counts at once. */
export async function locate(
  tree: WorkTree,
  given: readonly string[],
): Promise<{ found: Located[]; outside: string[] }> {
  const found = new Map<string, Located & { lookup: Lookup }>();
  const outside: string[] = [];
  for (const name of given) {
    const place = throughSymlinks(resolve(tree.root, name));
    const { root } = siblingAt(tree, rootAround(place)) ?? tree;
    let entry = found.get(root);
    if (!entry) {
      const gate = await openGate(root);
      entry = { gate, paths: [], folders: [], lookup: new Lookup(gate.workspace) };
      found.set(root, entry);
    }
    const spelt = isAbsolute(name) || root !== tree.root ? place : name;
    const path = entry.lookup.normalise(spelt, entry.gate.tree);
    if (path === undefined) outside.push(name);
    else if (isFolder(root, path)) entry.folders.push(path);
    else {
      refuseSentence(root, path, entry.lookup);
      entry.paths.push(path);
    }
  }
  return { found: [...found.values()], outside };
}

export async function locateOne(
  tree: WorkTree,
  given: string,
): Promise<{ gate: Gate; path: string; isFolder: boolean }> {
  const [{ gate, paths, folders }] = (await locate(tree, [given])).found;
  const [path] = [...paths, ...folders];
  if (path !== undefined) return { gate, path, isFolder: folders.length > 0 };
  throw new MinerError('BAD_ARGUMENT', outsideText(given), 'Give a path from its root.');
}
