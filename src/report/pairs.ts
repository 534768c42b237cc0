// The graph's edges as pairs without a direction, and those rolled up by package. The page's script uses this too.
import { compareText } from '../model/text.js';

export interface PairFacts {
  /** That of the stronger direction. */
  weight: number;
  /** Commits that changed both; absent for a pair that only a person recorded. */
  count?: number;
  tooling: boolean;
  /** Neither file names the other. Absent where that is not known. */
  hidden?: boolean;
}

/** All that joins two packages. */
export interface PackageLink<Pair> {
  homes: [string, string];
  /** The most shared commits first. */
  pairs: Pair[];
  /** The sum of the pairs' shared commits, so that a few lasting pairs outweigh many that two commits made. */
  count: number;
}

/** The most entangled first. Lockfiles and other tooling, which change with everything, are left out. */
export function packageLinks<Pair extends PairFacts>(
  pairs: readonly Pair[],
  homesOf: (pair: Pair) => string[],
): PackageLink<Pair>[] {
  const links = new Map<string, PackageLink<Pair>>();
  for (const pair of pairs.toSorted((a, b) => (b.count ?? 0) - (a.count ?? 0) || b.weight - a.weight)) {
    const homes = homesOf(pair).sort(compareText) as [string, string];
    if (pair.tooling || homes[0] === homes[1]) continue;
    const link = links.get(homes.join('\0')) ?? { homes, pairs: [], count: 0 };
    link.pairs.push(pair);
    link.count += pair.count ?? 0;
    links.set(homes.join('\0'), link);
  }
  return [...links.values()].sort((a, b) => b.count - a.count || b.pairs.length - a.pairs.length);
}
