// How often each file came with some past commits, when those are weighed.
import { wilsonLowerBound } from '../model/statistics.js';
import type { PastCommit } from './past.js';

/** A commit of more files than this says less about each pair of them. */
const FOCUSED_FILES = 5;

export function decay(age: number, halfLife: number): number {
  return 0.5 ** (age / halfLife);
}

export class Shares {
  readonly sums = new Map<number, number>();
  total = 0;

  /** `weigh` also gets a commit's place in the list. */
  constructor(
    commits: Iterable<PastCommit>,
    weigh: (index: number, commit: PastCommit) => number,
    focused: number = FOCUSED_FILES,
  ) {
    let index = 0;
    for (const commit of commits) {
      const weight = weigh(index++, commit) * Math.min(1, focused / commit.files.length);
      if (!(weight > 0.001)) continue;
      this.total += weight;
      for (const file of commit.files) this.sums.set(file, (this.sums.get(file) ?? 0) + weight);
    }
  }

  /** A cautious estimate. */
  bound(file: number, prior: number = 0): number {
    const sum = this.sums.get(file);
    return sum === undefined ? 0 : wilsonLowerBound(sum + prior, this.total + prior);
  }

  share(file: number): number {
    return (this.sums.get(file) ?? 0) / (this.total + 0.3);
  }
}
