// How often each file came with some landed changes, when those are weighed.
import type { LandedChange } from '../facts/past.js';
import { folderOf } from '../model/path.js';
import { wilsonLowerBound } from '../model/statistics.js';

/** A change of more files than this says less about each pair of them. */
const FOCUSED_FILES = 5;

/** By path. */
export type Sums = Map<string, number>;

export function decay(age: number, halfLife: number): number {
  return 0.5 ** (age / halfLife);
}

export class Shares {
  readonly sums: Sums = new Map();
  total = 0;
  #byFolder: Sums | undefined;

  /** `weigh` also gets a change's place in the list. */
  constructor(
    changes: Iterable<LandedChange>,
    weigh: (index: number, change: LandedChange) => number,
    focused: number = FOCUSED_FILES,
  ) {
    let index = 0;
    for (const change of changes) {
      const weight = weigh(index++, change) * Math.min(1, focused / change.files.length);
      if (!(weight > 0.001)) continue;
      this.total += weight;
      for (const path of change.files) this.sums.set(path, (this.sums.get(path) ?? 0) + weight);
    }
  }

  /** A cautious estimate. */
  bound(path: string, prior: number = 0): number {
    const sum = this.sums.get(path);
    return sum === undefined ? 0 : wilsonLowerBound(sum + prior, this.total + prior);
  }

  /** The same for all the files of a folder together. */
  folderShare(folder: string): number {
    if (!this.#byFolder) {
      this.#byFolder = new Map();
      for (const [path, sum] of this.sums)
        this.#byFolder.set(folderOf(path), (this.#byFolder.get(folderOf(path)) ?? 0) + sum);
    }
    return (this.#byFolder.get(folder) ?? 0) / (this.total + 0.3);
  }

  share(path: string): number {
    return (this.sums.get(path) ?? 0) / (this.total + 0.3);
  }
}
