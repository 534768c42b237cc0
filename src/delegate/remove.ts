import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutsOf } from '../agents/worktrees.js';
import { kindOf, stateAt } from '../boundary/tree/state.js';
import { isSamePlace } from '../files/destination.js';
import { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import type { Run, RunFolder } from './run.js';
import { patchOf, scopeOf } from './status.js';
import { defaultPlace } from './worktree.js';

export interface Removal {
  name: string;
  worktree: string;
  removed: boolean;
  /** The changed paths that are nowhere else. */
  untaken: string[];
}

/** Deletes a run and its worktree, whatever that holds. */
export async function discard(tree: WorkTree, folder: RunFolder, worktree: string): Promise<void> {
  // From git's own folder, since the caller may stand in that worktree.
  const git = new Git(tree.commonDir);
  const parent = dirname(defaultPlace(tree, folder.name));
  if ((await git.checkouts()).some(({ root }) => isSamePlace(root, worktree))) await git.removeWorktree(worktree);
  folder.delete();
  if (existsSync(parent) && readdirSync(parent).length === 0) rmdirSync(parent);
}

/** A run's diff is taken once another checkout has it applied, or once it is committed and a branch or tag holds that. */
async function isDiffTaken(run: Run, others: readonly WorkTree[]): Promise<boolean> {
  const [git, patch] = [new Git(run.worktree), await patchOf(run)];
  if (patch.length === 0) return true;
  for (const { root } of others) if (await new Git(root).hasApplied(patch)) return true;
  const head = await git.require('HEAD');
  return (await git.wholePatch(head, run.supplied)).length === 0 && git.isOnSomeRef(head);
}

async function untakenIn(tree: WorkTree, folder: RunFolder, run: Run): Promise<string[]> {
  const { worktree } = run;
  // Without a thread Codex has done nothing, and there may be no baseline yet.
  if (!existsSync(worktree) || (run.thread === undefined && !existsSync(folder.file('baseline.json')))) return [];
  const others = checkoutsOf(tree).filter(({ root }) => !isSamePlace(root, worktree));
  const changed = (await scopeOf(folder)).changes.map(({ path }) => path);
  if (!(await isDiffTaken(run, others))) return changed;
  // The diff lacks what git ignores.
  const seen = new Set(await new Git(worktree).visibleFiles());
  return changed.filter((path) => {
    const state = stateAt(join(worktree, path));
    if (state === undefined || seen.has(path) || (kindOf(state) === 'folder' && !path.endsWith('/.git'))) return false;
    return !others.some(({ root }) => stateAt(join(root, path)) === state);
  });
}

export function removeRun(tree: WorkTree, folder: RunFolder, force: boolean): Promise<Removal> {
  const run = folder.read();
  return folder.owning(async () => {
    const untaken = force ? [] : await untakenIn(tree, folder, run);
    if (untaken.length === 0) await discard(tree, folder, run.worktree);
    return { name: run.name, worktree: run.worktree, removed: untaken.length === 0, untaken };
  });
}
