// A merge answers for what it adds itself, not for what either side already holds.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import type { Change } from '../model/commit.js';
import { readContents } from './contents.js';

/** The commits being merged. Until git has written them down, it names them to its hooks in variables. */
export function mergeHeads({ gitDir }: WorkTree): string[] {
  const file = join(gitDir, 'MERGE_HEAD');
  const named = Object.keys(process.env).filter((name) => name.startsWith('GITHEAD_'));
  return (existsSync(file) ? readFileSync(file, 'latin1') : named.join()).match(/[0-9a-f]{40,64}/g) ?? [];
}

function linesOf(bytes: Buffer | undefined): Set<string> | undefined {
  return bytes && new Set(bytes.toString('latin1').split(/\r?\n/));
}

/** The changes that hold a line which no side has, or lack one which all sides have. `merged` are the other sides. */
export async function addedByMerge(
  git: Git,
  changes: readonly Change[],
  merged: readonly ReadonlyMap<string, string>[],
): Promise<Change[]> {
  const sidesOf = ({ path, before }: Change): (string | null)[] => [
    before,
    ...merged.map((tree) => tree.get(path) ?? null),
  ];
  const differing = changes.filter((change) => !sidesOf(change).includes(change.after));
  const ids = differing.flatMap((change) => [change.after, ...sidesOf(change)]).filter((id) => id !== null);
  const lines = await readContents(git, ids, linesOf);
  return differing.filter((change) => {
    const [result, ...sides] = [change.after, ...sidesOf(change)].map((id) =>
      id === null ? undefined : lines.get(id),
    );
    const isOnAllSides = (line: string): boolean => sides.every((side) => side?.has(line));
    if (!result || [...(sides[0] ?? [])].some((line) => isOnAllSides(line) && !result.has(line))) return true;
    return [...result].some((line) => !sides.some((side) => side?.has(line)));
  });
}
