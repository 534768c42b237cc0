// The recent past as one commit sees it. Files go by the paths that they have at that commit.
import type { Change } from '../model/commit.js';
import { groupedBy } from '../model/grouped.js';
import { baseName, endingOf, folderOf } from '../model/path.js';
import type { Tally } from '../model/reasons.js';
import { once, remembered } from '../model/remembered.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { STATUSES, type StoredChange } from './landed-changes.js';
import type { PathTable } from './path-table.js';

/** Of a file, or of a kind of file, older changes than its last so many count for nothing. */
const DEPTH = 128;
const COMMITS_SHOWN = 3;
const [ADDED, RENAMED] = [STATUSES.indexOf('added'), STATUSES.indexOf('renamed')];

/** The files of all the changes, one after the other, by the numbers of the paths that they have now. */
interface Entries {
  numbers: Int32Array;
  paths: readonly string[];
}

export class LandedChange {
  readonly #entries: Entries;
  readonly #start: number;
  #files: string[] | undefined;

  constructor(
    /** How many used changes landed after it. */
    readonly age: number,
    readonly stored: StoredChange,
    entries: Entries,
    start: number,
  ) {
    this.#entries = entries;
    this.#start = start;
  }

  get files(): readonly string[] {
    if (!this.#files) {
      const { numbers, paths } = this.#entries;
      this.#files = [];
      for (let at = 0; 3 * at < this.stored.files.length; at++) this.#files.push(paths[numbers[this.#start + at]]);
    }
    return this.#files;
  }

  has(path: string): boolean {
    return this.files.includes(path);
  }

  /** The files to which it did this. */
  filesThatWere(status: Change['status']): string[] {
    const { numbers, paths } = this.#entries;
    const { files } = this.stored;
    const wanted = STATUSES.indexOf(status);
    const found: string[] = [];
    for (let at = 0; 3 * at < files.length; at++)
      if (files[3 * at] === wanted) found.push(paths[numbers[this.#start + at]]);
    return found;
  }

  /** The ids of a file's content before and after. */
  blobsOf(path: string): [before: string | null, after: string | null] {
    const { commit, blobs } = this.stored;
    const blobAt = (at: number): string | null =>
      blobs.slice(at * commit.length, (at + 1) * commit.length).trim() || null;
    return [blobAt(2 * this.files.indexOf(path)), blobAt(2 * this.files.indexOf(path) + 1)];
  }
}

/** How many of some changes pass a test, with the newest that do. */
export function tally(changes: readonly LandedChange[], test: (change: LandedChange) => boolean): Tally {
  const passing = changes.filter(test);
  const commits = passing.slice(0, COMMITS_SHOWN).map(({ stored }) => stored.commit);
  return { count: passing.length, of: changes.length, ...(commits.length > 0 && { commit: commits[0], commits }) };
}

/** Every list is newest first. */
export class Past {
  readonly changes: LandedChange[] = [];
  /** The changes that landed after the artifact was mined. */
  readonly newerThanArtifact: ReadonlySet<LandedChange>;
  readonly #paths: PathTable;
  /** By path, its newest entry. By entry, the next older one of that path, and its change's age. -1 is none. */
  readonly #newest: Int32Array;
  readonly #older: Int32Array;
  readonly #ages: Int32Array;
  /** By path, the age of the oldest change that could have had the file, or -1. */
  readonly #born: Int32Array;
  readonly #numberOf = remembered((path: string) => this.#paths.find(path));
  readonly #own = remembered((path: string) => this.#changesOf(path));
  readonly #adding = remembered((kind: string) => this.#changesAdding(kind));
  /** The added files. A kind fixes one of the two. */
  readonly #additions = once(() => {
    const all = this.changes.flatMap((change) => change.filesThatWere('added').map((path) => ({ path, change })));
    return {
      byFolder: groupedBy(all, ({ path }) => folderOf(path)),
      byName: groupedBy(all, ({ path }) => baseName(path)),
    };
  });
  readonly #found = new Map<string, LandedChange[]>();

  /** Changes from before `since`, in seconds, are not used. The first `newer` of the window are not in the artifact. */
  constructor(window: readonly StoredChange[], paths: PathTable, since: number, newer: number) {
    const count = window.reduce((sum, { files }) => sum + files.length / 3, 0);
    const byPath = (): Int32Array => new Int32Array(paths.list.length).fill(-1);
    const entries = { numbers: new Int32Array(count), paths: paths.list };
    const [renamedTo, oldest] = [byPath(), byPath()];
    this.#paths = paths;
    [this.#newest, this.#born] = [byPath(), byPath()];
    [this.#older, this.#ages] = [new Int32Array(count).fill(-1), new Int32Array(count)];
    let newerUsed = 0;
    for (let index = 0, start = 0; index < window.length; index++) {
      const stored = window[index];
      const end = this.#follow(stored.files, entries.numbers, start, renamedTo);
      if (stored.isUsed && stored.time >= since) {
        this.#link(entries.numbers, start, end, oldest);
        this.changes.push(new LandedChange(this.changes.length, stored, entries, start));
      }
      if (index < newer) newerUsed = this.changes.length;
      start = end;
    }
    this.newerThanArtifact = new Set(this.changes.slice(0, newerUsed));
  }

  of(path: string): readonly LandedChange[] {
    return this.#own(path);
  }

  /** Whether all of a file's history is here. */
  hasSeenAdded(path: string): boolean {
    return this.#born[this.#numberOf(path)] >= 0;
  }

  /** Those of some changes that landed after a file was added. */
  sinceAdded(path: string, changes: readonly LandedChange[]): LandedChange[] {
    const born = this.hasSeenAdded(path) ? this.#born[this.#numberOf(path)] : Number.POSITIVE_INFINITY;
    return changes.filter(({ age }) => age < born);
  }

  /** The changes that did the same to a file with this path's folder and ending. */
  ofNeighbours(path: string, status: Change['status']): readonly LandedChange[] {
    const [start, end] = [path.slice(0, path.lastIndexOf('/') + 1), `.${endingOf(path)}`];
    const isNeighbour = (other: string): boolean =>
      other.lastIndexOf('/') === start.length - 1 && other.startsWith(start) && (end === '.' || other.endsWith(end));
    const isAlike = (change: LandedChange): boolean =>
      change.files.some(isNeighbour) && change.filesThatWere(status).some(isNeighbour);
    return this.where(`${status} ${start}${end}`, isAlike);
  }

  /** The changes that added a file of a kind that `kindsOf` gives. */
  adding(kind: string): readonly LandedChange[] {
    return this.#adding(kind);
  }

  /** The latest changes that pass a test. They are remembered under `key`. */
  where(key: string, test: (change: LandedChange) => boolean): readonly LandedChange[] {
    let found = this.#found.get(key);
    if (found) return found;
    found = [];
    for (const change of this.changes) if (test(change) && found.push(change) === DEPTH) break;
    this.#found.set(key, found);
    return found;
  }

  /** Enters a change's files from `start` on, and takes note of its renames for older changes. Returns where they end. */
  #follow(files: Int32Array, numbers: Int32Array, start: number, renamedTo: Int32Array): number {
    let end = start;
    for (let at = 1; at < files.length; at += 3)
      numbers[end++] = renamedTo[files[at]] < 0 ? files[at] : renamedTo[files[at]];
    for (let at = 0, entry = start; at < files.length; at += 3, entry++) {
      if (files[at] === RENAMED) renamedTo[files[at + 2]] = numbers[entry];
      if (files[at] === ADDED && this.#born[numbers[entry]] < 0) this.#born[numbers[entry]] = this.changes.length;
    }
    return end;
  }

  #link(numbers: Int32Array, start: number, end: number, oldest: Int32Array): void {
    for (let entry = start; entry < end; entry++) {
      const last = oldest[numbers[entry]];
      if (last >= start) continue;
      if (last < 0) this.#newest[numbers[entry]] = entry;
      else this.#older[last] = entry;
      oldest[numbers[entry]] = entry;
      this.#ages[entry] = this.changes.length;
    }
  }

  #changesAdding(kind: string): LandedChange[] {
    const { byFolder, byName } = this.#additions();
    const [start, end] = [kind.slice(0, kind.indexOf('*')), kind.slice(kind.lastIndexOf('*') + 1)];
    const near = (end.startsWith('/') ? byName.get(end.slice(1)) : byFolder.get(folderOf(kind))) ?? [];
    const alike = near.filter(
      ({ path }) => path.startsWith(start) && path.endsWith(end) && kindsOf(path).includes(kind),
    );
    return [...new Set(alike.map(({ change }) => change))].slice(0, DEPTH);
  }

  #changesOf(path: string): LandedChange[] {
    const own: LandedChange[] = [];
    for (let entry = this.#newest[this.#numberOf(path)]; entry >= 0 && own.length < DEPTH; entry = this.#older[entry])
      own.push(this.changes[this.#ages[entry]]);
    return own;
  }
}
