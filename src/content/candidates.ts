// The files that a change may have forgotten.
import { remembered } from '../model/remembered.js';
import { type Described, Features, pull, type Whole, wholeOf } from './features.js';
import type { Scene } from './scene.js';
import type { Ties } from './ties.js';

const MAX_CANDIDATES = 60;

export interface Candidate {
  file: number;
  features: Described;
  /** The changed files, those that point to it most first. */
  leads: Ties[];
  whole: Whole;
}

export class Candidates {
  readonly #scene: Scene;
  readonly #features: Features;
  readonly #nominees = remembered((ties: Ties) => this.#nomineesOf(ties));

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#features = new Features(scene);
  }

  of(change: readonly Ties[]): Candidate[] {
    const { tree } = this.#scene;
    const whole = wholeOf(change, this.#scene);
    const { neighbours, ends } = whole;
    const inside = new Set(change.map(({ changed }) => changed.number));
    const isOutside = (file: number): boolean => tree.files.has(file) && !inside.has(file);
    const wide = [neighbours.shares.sums, ends.defining, ends.holding, this.#features.busy.sums].flatMap((sums, at) =>
      this.#top(sums, at === 0 ? 12 : 3, isOutside),
    );
    const homes = ends.ends.slice(0, MAX_CANDIDATES / 3).flatMap(({ name }) => this.#top(name.held, 2, isOutside));
    const files = new Set([
      ...wide,
      ...homes,
      ...ends.retired.keys(),
      ...change.flatMap(this.#nominees).filter(isOutside),
    ]);
    const pulled = [...files].map((file) => {
      const pulls = change.map((ties) => ({ ties, pull: pull(ties.to(file)) })).sort((a, b) => b.pull - a.pull);
      return {
        file,
        leads: pulls.map(({ ties }) => ties),
        pull: pulls[0].pull + neighbours.shares.share(file) + (homes.includes(file) ? 0.1 : 0),
      };
    });
    const chosen = pulled.sort((a, b) => b.pull - a.pull || this.#byName(a.file, b.file)).slice(0, MAX_CANDIDATES);
    const roleOf = (file: number): number => this.#scene.nameOf(file).role;
    return chosen.map(({ file, leads, pull }, rank) => {
      const rivals = chosen.filter((other) => other.file !== file && roleOf(other.file) === roleOf(file));
      const standing = {
        pull,
        rank,
        pullAhead: pull - (chosen[rank === 0 ? 1 : 0]?.pull ?? 0),
        roleRank: rivals.filter((other) => other.pull > pull).length,
        roleShare: pull ** 2 / rivals.reduce((sum, other) => sum + other.pull ** 2, pull ** 2 + 0.01),
      };
      return { file, leads, whole, features: this.#features.of(file, leads, whole, standing) };
    });
  }

  #byName(a: number, b: number): number {
    return this.#scene.nameOf(a).path < this.#scene.nameOf(b).path ? -1 : 1;
  }

  #top(sums: ReadonlyMap<number, number>, count: number, isWanted: (file: number) => boolean): number[] {
    const wanted = [...sums].filter(([file]) => isWanted(file));
    return wanted
      .sort((a, b) => b[1] - a[1] || this.#byName(a[0], b[0]))
      .slice(0, count)
      .map(([file]) => file);
  }

  /** The files that each kind of evidence puts first. */
  #nomineesOf({ changed, byHistory, byKind, byText, newNames }: Ties): number[] {
    const { tree, withStem } = this.#scene;
    const isOther = (file: number): boolean => file !== changed.number && tree.files.has(file);
    const alike = withStem(changed.name.stem);
    return [
      ...Object.values(byHistory).flatMap((shares) =>
        this.#top(shares.sums, shares === byHistory.all ? 12 : 4, isOther),
      ),
      ...byKind.flatMap(({ shares }) => this.#top(shares.sums, 5, isOther)),
      ...Object.values(byText).flatMap((sums) =>
        this.#top(sums, sums === byText.twin || sums === byText.gone ? 6 : 3, isOther),
      ),
      ...newNames.flatMap(({ held, by }) => (by === 'list' ? this.#top(held, 2, isOther) : [])),
      ...[alike, ...newNames.map(({ owner }) => (owner === undefined ? [] : withStem(owner)))]
        .filter(({ length }) => length <= 8)
        .flat(),
    ];
  }
}
