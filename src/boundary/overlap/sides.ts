import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Checkout, Git } from '../../git/git.js';

/** One line of work: a worktree, or a branch that none has checked out. */
export interface Side {
  name: string;
  commit: string | null;
  worktree: string | null;
  /** Null when the worktree's folder is gone. */
  uncommitted: string[] | null;
}

async function sideOf({ root, branch, commit }: Checkout, name: string = branch ?? root): Promise<Side> {
  const uncommitted = existsSync(join(root, '.git')) ? await new Git(root).dirtyFiles() : null;
  return { name, commit, worktree: root, uncommitted };
}

/** Every worktree; or the named branches, with the uncommitted work of those that are checked out. */
export async function findSides(root: string, names: readonly string[]): Promise<Side[]> {
  const here: Checkout = { root, ...(await new Git(root).head()) };
  const checkouts = await new Git(root).checkouts();
  const sides: Side[] = [];
  if (names.length === 0) {
    const isShared = ({ branch }: Checkout): boolean => checkouts.filter((each) => each.branch === branch).length > 1;
    for (const checkout of checkouts)
      sides.push(await sideOf(checkout, isShared(checkout) ? checkout.root : undefined));
    return sides;
  }
  const branches = names.map((name) => (name === 'HEAD' ? (here.branch ?? name) : name.replace(/^refs\/heads\//, '')));
  // One name alone is compared with the work here.
  for (const name of new Set(branches.length === 1 ? [here.branch ?? 'HEAD', ...branches] : branches)) {
    const checkout = name === (here.branch ?? 'HEAD') ? here : checkouts.find(({ branch }) => branch === name);
    if (checkout) sides.push(await sideOf(checkout, name));
    else sides.push({ name, commit: await new Git(root).require(name), worktree: null, uncommitted: [] });
  }
  return sides;
}
