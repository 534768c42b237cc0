// The four figures by which a rule is judged. Real commits stand in for complete changes.
import { rounded } from '../model/statistics.js';
import type { Figures } from '../workspace/mined-model.js';

export interface Verdict {
  denied: boolean;
  /** The omitted partners that raise an alarm. */
  named: readonly string[];
}

export interface Rule {
  judge(paths: readonly string[]): Verdict;
  /** Strongest first. */
  partners(path: string): readonly string[];
}

/** A real commit that the rule has not seen. */
export interface Trial {
  paths: readonly string[];
  /** Those of them that the rule could know of. */
  existing: readonly string[];
}

/** Every commit weighs the same, whatever its size. */
export class Tally {
  #commits = 0;
  #denied = 0;
  #alarms = 0;
  #withSeveral = 0;
  #caught = 0;
  #top3 = 0;

  add(rule: Rule, { paths, existing }: Trial): void {
    const { denied, named } = rule.judge(paths);
    this.#commits++;
    if (denied) this.#denied++;
    if (named.length > 0) this.#alarms++;
    if (paths.length < 2 || existing.length === 0) return;
    const isCaught = (dropped: string): boolean =>
      rule.judge(paths.filter((path) => path !== dropped)).named.includes(dropped);
    const isInTop3 = (path: string): boolean =>
      rule.partners(path).some((other, rank) => rank < 3 && paths.includes(other));
    this.#withSeveral++;
    this.#caught += existing.filter(isCaught).length / existing.length;
    this.#top3 += existing.filter(isInTop3).length / existing.length;
  }

  figures(): Figures {
    const share = (hits: number, trials: number): number => (trials === 0 ? 0 : rounded(hits / trials, 3));
    return {
      commits: this.#commits,
      deny: share(this.#denied, this.#commits),
      alarm: share(this.#alarms, this.#commits),
      caught: share(this.#caught, this.#withSeveral),
      top3: share(this.#top3, this.#withSeveral),
    };
  }
}
