// Walks the history forward, and notes what the gate would have known of each commit's files just before it.
import type { Witness } from '../gate/scores.js';
import { rounded } from '../model/statistics.js';
import { listAt } from '../signals/activity.js';
import { Traits } from '../signals/co-change.js';
import { fragileSince } from '../signals/dates.js';
import { isScored } from '../signals/fragility.js';
import type { Signals } from '../signals/signals.js';

export interface KnownFile extends Witness {
  path: string;
  existed: boolean;
  isEvidenced: boolean;
}

/** The files as they stood at some point of the history. */
export class Past {
  /** By file: its name then, or undefined while it did not exist. */
  readonly names: (string | undefined)[];
  readonly #signals: Signals;
  readonly #changeCount: Int32Array;
  readonly #usedCount: Int32Array;
  readonly #traits: Traits;
  /** Files whose name has changed since their traits were worked out. */
  readonly #renamed = new Set<number>();
  #next = 0;
  #nextUsed = 0;

  constructor(signals: Signals) {
    const { fileCount } = signals.history;
    this.#signals = signals;
    this.names = new Array(fileCount).fill(undefined);
    this.#traits = new Traits(fileCount);
    this.#changeCount = new Int32Array(fileCount);
    this.#usedCount = new Int32Array(fileCount);
  }

  /** Takes in every commit before this one. */
  advanceTo(end: number): void {
    while (this.#next < end) this.#takeIn(this.#next++);
  }

  #takeIn(commit: number): void {
    const { changeStart, file, path, paths, from, before, after } = this.#signals.history;
    const { touched, used } = this.#signals.activity;
    for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
      if (from[change] < 0 && before[change] !== 0 && after[change] !== 0) continue;
      this.names[file[change]] = after[change] === 0 ? undefined : paths[path[change]];
      this.#renamed.add(file[change]);
    }
    const isUsed = used[this.#nextUsed] === commit;
    if (isUsed) this.#nextUsed++;
    for (let at = touched.start[commit]; at < touched.start[commit + 1]; at++) {
      this.#changeCount[touched.items[at]]++;
      if (isUsed) this.#usedCount[touched.items[at]]++;
    }
  }

  /** The files that a commit is about to change. */
  filesOf(commit: number): KnownFile[] {
    const { activity, coChange, context, events } = this.#signals;
    this.advanceTo(commit);
    for (const file of this.#renamed) {
      const name = this.names[file];
      if (name === undefined) this.#traits.remove(file);
      else this.#traits.set(file, name, context.roleOf(name));
    }
    this.#renamed.clear();
    const now = activity.time[commit];
    const since = fragileSince(now, context.settings.fragileDays);
    return [...listAt(activity.touched, commit)].map((file) => {
      const name = this.names[file];
      const isRecent = events.byFile.get(file)?.some((it) => it.commit < commit && it.time >= since && it.time <= now);
      const partners = coChange.partners(file, this.#traits, this.#usedCount[file]);
      return {
        path: name ?? `/new/${file}`,
        existed: name !== undefined,
        isEvidenced: isRecent === true && name !== undefined && isScored(context.roleOf(name)),
        changeCount: this.#changeCount[file],
        partners: partners.map(({ file: other, strength, count, tooling }) => ({
          path: this.names[other] as string,
          strength: rounded(strength),
          count,
          tooling,
        })),
      };
    });
  }
}
