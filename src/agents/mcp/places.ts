// Which work tree a question is about. One server answers for every worktree of its repository.
import { isAbsolute, resolve } from 'node:path';
import { type Gate, openGate } from '../../check/open.js';
import { throughSymlinks } from '../../files/disk.js';
import { Lookup } from '../../gate/lookup.js';
import { findRepository, type WorkTree } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { plainText } from '../../model/text.js';
import { rootAround } from '../worktrees.js';

const MAX_NAME = 500;

/** Paths from the root of one work tree, with its gate. */
export interface Located {
  gate: Gate;
  paths: string[];
}

export function outsideText(path: string): string {
  return `${plainText(path, MAX_NAME)} lies outside the repository, where nothing can be determined.`;
}

/** The work tree around a folder, if it belongs to the same repository as `tree`. */
export function siblingAt(tree: WorkTree, folder: string | undefined): WorkTree | undefined {
  const other = folder === undefined ? undefined : findRepository(folder);
  return other?.root !== undefined && other.commonDir === tree.commonDir ? (other as WorkTree) : undefined;
}

export function requireSibling(tree: WorkTree, given: string): WorkTree {
  const sibling = siblingAt(tree, resolve(tree.root, given));
  if (sibling) return sibling;
  const problem = `${plainText(given, MAX_NAME)} is not a worktree of this repository.`;
  throw new MinerError('BAD_ARGUMENT', problem, 'Give one that `git worktree list` names.');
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
      entry = { gate, paths: [], lookup: new Lookup(gate.workspace) };
      found.set(root, entry);
    }
    const path = entry.lookup.normalise(isAbsolute(name) || root !== tree.root ? place : name, entry.gate.tree);
    if (path === undefined) outside.push(name);
    else entry.paths.push(path);
  }
  return { found: [...found.values()], outside };
}

export async function locateOne(tree: WorkTree, given: string): Promise<{ gate: Gate; path: string }> {
  const [{ gate, paths }] = (await locate(tree, [given])).found;
  if (paths.length > 0) return { gate, path: paths[0] };
  throw new MinerError('BAD_ARGUMENT', outsideText(given), 'Give a path from its root.');
}
