// The figures by which a rule is judged. Real commits stand in for complete changes.
import { type ChangedFile, type ChangeSet, namesOf } from '../change/change-set.js';
import { type Action, gravest, interrupts } from '../gate/findings.js';
import { judge, type Rules } from '../gate/judge.js';
import { rounded } from '../model/statistics.js';
import type { Figures } from '../workspace/mined-model.js';

export interface Verdict {
  action: Action;
  /** The files that a warning or a denial names. */
  named: readonly (string | null)[];
}

export interface Rule {
  judge(change: ChangeSet): Verdict;
  /** Strongest first. */
  partners(path: string): readonly { path: string }[];
}

export function gateRule(rules: Rules): Rule {
  return {
    partners: (path) => rules.evidence.partners(path),
    judge(change) {
      const alarms = judge(change, rules).filter(({ action }) => interrupts(action));
      return { action: gravest(alarms.map(({ action }) => action)), named: alarms.map(({ partner }) => partner) };
    },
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

  add(rule: Rule, change: ChangeSet): void {
    const { action } = rule.judge(change);
    this.#commits++;
    if (action === 'deny') this.#denied++;
    if (interrupts(action)) this.#alarms++;
    const existing = change.files.filter(({ status }) => status !== 'added');
    if (change.files.length < 2 || existing.length === 0) return;
    const names = new Set(change.files.flatMap(namesOf));
    const isCaught = (dropped: ChangedFile): boolean =>
      rule
        .judge({ ...change, files: change.files.filter((file) => file !== dropped) })
        .named.includes(namesOf(dropped)[0]);
    const isInTop3 = (file: ChangedFile): boolean =>
      rule.partners(namesOf(file)[0]).some(({ path }, rank) => rank < 3 && names.has(path));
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
