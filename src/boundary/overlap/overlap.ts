import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { openGate } from '../../check/open.js';
import { Git } from '../../git/git.js';
import { MinerError } from '../../model/errors.js';
import { findArtifact } from '../../workspace/read.js';
import { comparePairs, type Pairs, type PartnerPair, pairsIn } from '../pairs.js';
import { findSides, type Side } from './sides.js';

export interface Overlap {
  between: [string, string];
  base: string;
  /** Files that both sides change. */
  shared: string[];
  /** Files that change together, of which each side changes one. `side` changes `path`. */
  coupled: (PartnerPair & { side: string })[];
}

export interface OverlapReport {
  sides: Omit<Side, 'uncommitted'>[];
  overlaps: Overlap[];
  /** What could not be compared, in words. */
  unchecked: string[];
}

type Work = { name: string; paths: ReadonlySet<string> };

/** Each pair once, in its stronger direction. A side that changes both files has seen the pair. */
function splitPairs(one: Work, other: Work, known: Pairs | undefined): Overlap['coupled'] {
  const from = (own: Work, foreign: Work): Overlap['coupled'] =>
    [...own.paths]
      .filter((path) => !foreign.paths.has(path))
      .flatMap((path) => known?.of(path) ?? [])
      .filter(({ partner }) => foreign.paths.has(partner) && !own.paths.has(partner))
      .map((pair) => ({ side: own.name, ...pair }));
  const pairs = new Map<string, Overlap['coupled'][number]>();
  for (const pair of [...from(one, other), ...from(other, one)].sort(comparePairs)) {
    const key = [pair.path, pair.partner].sort().join('\0');
    if (!pairs.has(key)) pairs.set(key, pair);
  }
  return [...pairs.values()];
}

/** Undefined when the two have no commit in common. */
async function compareSides(root: string, pair: [Side, Side], known?: Pairs): Promise<Overlap | undefined> {
  const [a, b] = pair;
  const base = a.commit && b.commit && (await new Git(root).mergeBase(a.commit, b.commit));
  if (!base) return undefined;
  const workOf = async ({ name, commit, uncommitted }: Side): Promise<Work> => {
    const committed = (await new Git(root).between(base, commit ?? base)).changes.map(({ path }) => path);
    return { name, paths: new Set([...committed, ...(uncommitted ?? [])]) };
  };
  const [one, other] = [await workOf(a), await workOf(b)];
  const shared = [...one.paths].filter((path) => other.paths.has(path)).sort();
  return { between: [a.name, b.name], base, shared, coupled: splitPairs(one, other, known) };
}

export async function findOverlaps(root: string, branches: readonly string[]): Promise<OverlapReport> {
  const known = findArtifact(root) ? pairsIn(await openGate(root)) : undefined;
  const sides = await findSides(root, branches);
  const pairs = sides.flatMap((a, position) => sides.slice(position + 1).map((b): [Side, Side] => [a, b]));
  const compared = await pLimit(availableParallelism()).map(pairs, (pair) => compareSides(root, pair, known));
  const unrelated = pairs
    .filter((_, position) => !compared[position])
    .map(([a, b]) => `${a.name} and ${b.name} have no merge base here.`);
  if (pairs.length > 0 && unrelated.length === pairs.length) {
    throw new MinerError('UNKNOWN_REVISION', unrelated[0], 'In a shallow clone, run `git fetch --unshallow`.');
  }
  return {
    sides: sides.map(({ name, commit, worktree }) => ({ name, commit, worktree })),
    overlaps: compared.flatMap((each) => (each && each.shared.length + each.coupled.length > 0 ? [each] : [])),
    unchecked: [
      ...(known ? [] : ['Coupled files were not looked for: run `workspace-miner generate` first.']),
      ...sides
        .filter(({ uncommitted }) => !uncommitted)
        .map(({ name, worktree }) => `Only the commits of ${name} were compared: ${worktree} is gone.`),
      ...unrelated,
    ],
  };
}
