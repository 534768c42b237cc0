// The figures by which a gate is judged. Real changes stand in for complete changes.
import { type ChangeSet, namesOf } from '../change/change-set.js';
import type { Facts } from '../facts/facts.js';
import { type Action, type Finding, gravest, interrupts, partnersIn } from '../gate/findings.js';
import { judgeByArtifact } from '../gate/gate.js';
import type { Policy } from '../gate/policy.js';
import { rounded } from '../model/statistics.js';

/** `commits` is a count, and the others are shares. */
export interface Figures {
  commits: number;
  deny: number;
  alarm: number;
  caught: number;
  top3: number;
}

export interface Verdict {
  action: Action;
  /** The files that a warning or a denial names. */
  named: readonly (string | null)[];
}

/** The gate, or a known rule that it is compared with. */
export interface Contender {
  /** `dropped` tells the parts of one commit apart, for a rule that has judged them beforehand. */
  judge(change: ChangeSet, dropped?: string): Verdict;
  /** The five files most worth a look. */
  related?(change: ChangeSet, dropped: string): readonly string[];
  /** Strongest first. */
  partners(path: string): readonly { path: string }[];
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const alarms = findings.filter(({ action }) => interrupts(action));
  return { action: gravest(alarms.map(({ action }) => action)), named: alarms.flatMap(partnersIn) };
}

export function byArtifact(known: Omit<Facts, 'change'>, policy: Policy): Contender {
  return {
    partners: (path) => known.recorded.partners(path),
    judge: (change) => verdictOf(judgeByArtifact({ ...known, change }, policy)),
  };
}

/** Every commit weighs the same, whatever its size. */
export class Tally {
  #commits = 0;
  #denied = 0;
  #alarms = 0;
  #withSeveral = 0;
  #caught = 0;
  #top3 = 0;
  #top5 = 0;

  add(rule: Contender, change: ChangeSet, drops: readonly Drop[]): void {
    const { action } = rule.judge(change);
    this.#commits++;
    if (action === 'deny') this.#denied++;
    if (interrupts(action)) this.#alarms++;
    if (drops.length === 0) return;
    const names = new Set(change.files.flatMap(namesOf));
    const share = (test: (drop: Drop) => boolean): number => drops.filter(test).length / drops.length;
    this.#withSeveral++;
    this.#caught += share(({ dropped, rest }) => rule.judge(rest, dropped).named.includes(dropped));
    this.#top3 += share(({ dropped }) => rule.partners(dropped).some(({ path }, rank) => rank < 3 && names.has(path)));
    this.#top5 += share(({ dropped, rest }) => rule.related?.(rest, dropped).includes(dropped) ?? false);
  }

  /** Zero for a rule that ranks nothing. */
  top5(): number {
    return rounded(this.#top5 / Math.max(1, this.#withSeveral), 3);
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

export interface Drop {
  dropped: string;
  rest: ChangeSet;
}

/** The change without each of its files in turn. New files are not dropped, since nothing could name them. */
export function withOneDropped(change: ChangeSet): Drop[] {
  return (change.files.length < 2 ? [] : change.files)
    .filter(({ status }) => status !== 'added')
    .map((file) => ({
      dropped: namesOf(file)[0],
      rest: { ...change, files: change.files.filter((other) => other !== file) },
    }));
}
