// The recent past as one commit sees it. Files go by the paths that they have at that commit.
import type { Change } from '../model/commit.js';
import { endingOf } from '../model/path.js';
import type { Tally } from '../model/reasons.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { STATUSES, type StoredChange } from './landed-changes.js';

/** Of a file, or of a kind of file, older changes than its last so many count for nothing. */
const DEPTH = 128;
const COMMITS_SHOWN = 3;

export class LandedChange {
  constructor(
    /** How many used changes landed after it. */
    readonly age: number,
    readonly files: readonly string[],
    readonly stored: StoredChange,
  ) {}

  has(path: string): boolean {
    return this.files.includes(path);
  }

  /** The files to which it did this. */
  filesThatWere(status: Change['status']): string[] {
    return this.files.filter((_, at) => STATUSES[this.stored.files[3 * at]] === status);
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
  readonly #byPath = new Map<string, LandedChange[]>();
  /** The age of the oldest change that could have had the file. */
  readonly #born = new Map<string, number>();
  readonly #found = new Map<string, LandedChange[]>();

  /** Changes from before `since`, in seconds, are not used. The first `newer` of the window are not in the artifact. */
  constructor(window: readonly StoredChange[], paths: readonly string[], since: number, newer: number) {
    const meant = [...paths];
    let newerUsed = 0;
    for (const [index, stored] of window.entries()) {
      const files: string[] = [];
      for (let at = 0; at < stored.files.length; at += 3) files.push(meant[stored.files[at + 1]]);
      for (let at = 0; at < stored.files.length; at += 3) {
        const path = files[at / 3];
        if (STATUSES[stored.files[at]] === 'renamed') meant[stored.files[at + 2]] = path;
        if (STATUSES[stored.files[at]] === 'added' && !this.#born.has(path)) this.#born.set(path, this.changes.length);
      }
      if (stored.isUsed && stored.time >= since) this.#add(new LandedChange(this.changes.length, files, stored));
      if (index < newer) newerUsed = this.changes.length;
    }
    this.newerThanArtifact = new Set(this.changes.slice(0, newerUsed));
  }

  of(path: string): readonly LandedChange[] {
    return this.#byPath.get(path) ?? [];
  }

  /** Whether all of a file's history is here. */
  hasSeenAdded(path: string): boolean {
    return this.#born.has(path);
  }

  /** Those of some changes that landed after a file was added. */
  sinceAdded(path: string, changes: readonly LandedChange[]): LandedChange[] {
    return changes.filter(({ age }) => age < (this.#born.get(path) ?? Number.POSITIVE_INFINITY));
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
    const [start] = kind.split('*');
    const isOfKind = (path: string): boolean => path.startsWith(start) && kindsOf(path).includes(kind);
    const mayBe = (path: string): boolean => path.startsWith(start);
    return this.where(kind, (change) => change.files.some(mayBe) && change.filesThatWere('added').some(isOfKind));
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

  #add(change: LandedChange): void {
    this.changes.push(change);
    for (const path of change.files) {
      const own = this.#byPath.get(path);
      if (!own) this.#byPath.set(path, [change]);
      else if (own.length < DEPTH && own[own.length - 1] !== change) own.push(change);
    }
  }
}
