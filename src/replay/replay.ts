// Walks the history forward. At each commit it gives the change, and what the gate would have known just before.
import type { ChangedFile, ChangeSet } from '../change/change-set.js';
import { FLOORS, type Recorded } from '../facts/recorded.js';
import type { Fragility, NewFileRule, Partner } from '../model/evidence.js';
import { rounded } from '../model/statistics.js';
import { listAt } from '../signals/activity.js';
import { Traits } from '../signals/co-change.js';
import { fragileSince } from '../signals/dates.js';
import type { FragilityEvent } from '../signals/events.js';
import { isScored } from '../signals/fragility.js';
import { separateChanges } from '../signals/landings.js';
import { habitsOf, kindsOf } from '../signals/new-file-rules.js';
import type { Signals } from '../signals/signals.js';

/** Nobody reads the words of a replayed finding, so it goes without them. */
function fragilityOf(recent: readonly FragilityEvent[] = []): Fragility | undefined {
  if (recent.length === 0) return undefined;
  return {
    source: 'mined',
    tier: 'OBSERVED',
    reason: '',
    evidence: [],
    weak: recent.every(({ weak }) => weak) || undefined,
  };
}

export class Replay {
  /** By file: its name at this point, or undefined while it does not exist. */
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

  /** A commit's change, with its files under the names that they have at this point. */
  changeOf(commit: number): ChangeSet {
    const { history, isMined } = this.#signals;
    const { changeStart, file, path, paths, from, before, after } = history;
    const files: ChangedFile[] = [];
    for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
      const [name, written] = [this.names[file[change]], paths[path[change]]];
      if (!isMined[file[change]] || (from[change] < 0 && before[change] === after[change])) continue;
      if (name === undefined) files.push({ path: written, status: 'added' });
      else if (from[change] >= 0) files.push({ path: written, status: 'renamed', from: name });
      else files.push({ path: name, status: after[change] === 0 ? 'deleted' : 'modified' });
    }
    // A file that is gone at this point is no partner of anything.
    return { files, exists: () => true };
  }

  /** Moves up to a commit. False if it adds no file and none of its files has a strong partner, which is quick to tell. */
  mayOweFiles(commit: number): boolean {
    const { activity, coChange, history } = this.#signals;
    this.advanceTo(commit);
    const isStrong = (file: number): boolean =>
      rounded(coChange.strengthBound(file, this.#usedCount[file])) >= FLOORS.warn;
    return (
      history.file
        .subarray(history.changeStart[commit], history.changeStart[commit + 1])
        .some((file) => this.names[file] === undefined) || listAt(activity.touched, commit).some(isStrong)
    );
  }

  #separate(file: number, other: number, end: number): number {
    const { history, coChange } = this.#signals;
    return separateChanges(
      history,
      coChange.sharedCommits(file, other).filter((commit) => commit < end),
    );
  }

  #newFileRules(path: string, commit: number): NewFileRule[] {
    const habits = habitsOf(this.#signals.history, this.#signals.activity.used);
    return kindsOf(path)
      .flatMap((kind) => habits.rulesOf(kind, commit))
      .flatMap(({ glob, strength, partner: file }) => {
        const partner = this.#signals.isMined[file] ? this.names[file] : undefined;
        return partner === undefined ? [] : [{ glob, partner, strength, source: 'mined' }];
      });
  }

  /** Moves up to a commit, and gives what an artifact mined just before it would say of its files. */
  evidenceBefore(commit: number): Recorded {
    const { activity, coChange, context, events } = this.#signals;
    this.advanceTo(commit);
    for (const file of this.#renamed) {
      const name = this.names[file];
      if (name === undefined) this.#traits.remove(file);
      else this.#traits.set(file, name, context.roleOf(name));
    }
    this.#renamed.clear();
    const now = activity.time[commit];
    const since = fragileSince(activity.time[commit - 1] ?? now, context.settings.fragileDays);
    const records = new Map<string, { partners: Partner[]; fragility?: Fragility; changeCount: number }>();
    for (const file of listAt(activity.touched, commit)) {
      const name = this.names[file];
      if (name === undefined) continue;
      const recent = events.byFile.get(file)?.filter((it) => it.commit < commit && it.time >= since && it.time <= now);
      const partners = coChange.partners(file, this.#traits, this.#usedCount[file]).map(
        ({ file: other, strength, count, tooling }): Partner => ({
          path: this.names[other] as string,
          source: 'mined',
          strength: rounded(strength),
          count,
          separate: rounded(strength) < FLOORS.warn ? undefined : this.#separate(file, other, commit),
          tooling,
        }),
      );
      records.set(name, {
        partners,
        fragility: isScored(context.roleOf(name)) ? fragilityOf(recent) : undefined,
        changeCount: this.#changeCount[file],
      });
    }
    const added = this.changeOf(commit).files.filter(({ status }) => status === 'added');
    const rules = new Map(added.map(({ path }) => [path, this.#newFileRules(path, commit)]));
    return {
      newFileRules: (path) => rules.get(path) ?? [],
      partners: (path) => records.get(path)?.partners ?? [],
      fragility: (path) => records.get(path)?.fragility,
      changeCount: (path) => records.get(path)?.changeCount,
    };
  }
}
