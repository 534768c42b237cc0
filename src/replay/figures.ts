// The figures by which a rule is judged. Real commits stand in for complete changes.
import { type ChangeSet, namesOf } from '../change/change-set.js';
import { type Action, type Finding, gravest, interrupts } from '../gate/findings.js';
import { judge, type Rules } from '../gate/judge.js';
import { rounded } from '../model/statistics.js';
import type { Figures } from '../workspace/mined-model.js';

export interface Verdict {
  action: Action;
  /** The files that a warning or a denial names. */
  named: readonly (string | null)[];
}

export interface Rule {
  /** `dropped` tells the parts of one commit apart, for a rule that has judged them beforehand. */
  judge(change: ChangeSet, dropped?: string): Verdict;
  /** The five files most worth a look. */
  related?(change: ChangeSet, dropped: string): readonly string[];
  /** Strongest first. */
  partners(path: string): readonly { path: string }[];
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const alarms = findings.filter(({ action }) => interrupts(action));
  return { action: gravest(alarms.map(({ action }) => action)), named: alarms.map(({ partner }) => partner) };
}

export function gateRule(rules: Rules): Rule {
  return { partners: (path) => rules.evidence.partners(path), judge: (change) => verdictOf(judge(change, rules)) };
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

  add(rule: Rule, change: ChangeSet): void {
    const { action } = rule.judge(change);
    this.#commits++;
    if (action === 'deny') this.#denied++;
    if (interrupts(action)) this.#alarms++;
    const drops = withOneDropped(change);
    if (drops.length === 0) return;
    const names = new Set(change.files.flatMap(namesOf));
    const share = (test: (drop: (typeof drops)[number]) => boolean): number => drops.filter(test).length / drops.length;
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

/** The change without each of its files in turn. New files are not dropped, since nothing could name them. */
export function withOneDropped(change: ChangeSet): { dropped: string; rest: ChangeSet }[] {
  return (change.files.length < 2 ? [] : change.files)
    .filter(({ status }) => status !== 'added')
    .map((file) => ({
      dropped: namesOf(file)[0],
      rest: { ...change, files: change.files.filter((other) => other !== file) },
    }));
}
