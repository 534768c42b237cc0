// Finds work trees without git, which is too slow to start for every tool call.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isSamePlace } from '../files/destination.js';
import { findRepository, type Location, type WorkTree } from '../git/locate.js';

/** The root of the work tree around an absolute path, which need not exist yet. */
export function rootAround(path: string): string | undefined {
  const folder = dirname(path);
  return existsSync(folder) || folder === path ? findRepository(folder)?.root : rootAround(folder);
}

/** Nothing for a worktree that is gone or broken, or that is no longer this repository's. */
function checkout({ commonDir }: Location, findRoot: () => string): WorkTree[] {
  try {
    const root = findRoot();
    const tree = existsSync(join(root, '.git')) ? findRepository(root) : undefined;
    return tree?.root !== undefined && isSamePlace(tree.commonDir, commonDir) ? [tree as WorkTree] : [];
  } catch {
    return [];
  }
}

/** Undefined where the repository is bare, or keeps its git folder elsewhere. */
export function mainCheckout(tree: Location): WorkTree | undefined {
  if (tree.gitDir === tree.commonDir && tree.root !== undefined) return tree as WorkTree;
  return checkout(tree, () => dirname(tree.commonDir))[0];
}

/** The main checkout and the linked worktrees of a repository. */
export function checkoutsOf(tree: Location): WorkTree[] {
  const records = join(tree.commonDir, 'worktrees');
  const linked = (existsSync(records) ? readdirSync(records) : []).flatMap((name) =>
    checkout(tree, () => dirname(resolve(records, name, readFileSync(join(records, name, 'gitdir'), 'utf8').trim()))),
  );
  const main = mainCheckout(tree);
  return main ? [main, ...linked] : linked;
}
