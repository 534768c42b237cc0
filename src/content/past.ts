// The recent past as one commit sees it. A file's number is that of the path which it has at that commit.
import { folderOf } from '../model/path.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { endingOf } from './names.js';
import { type RecentCommit, STATUS } from './recent-commits.js';

/** Of a file, or of a kind of file, older commits than its last so many count for nothing. */
export const DEPTH = 128;

export interface PastCommit {
  /** How many used commits came after it. */
  age: number;
  /** In the order of the commit's changes. A file that is gone is -1. */
  files: number[];
  commit: RecentCommit;
}

/** What paths are like, worked out once for every commit that looks back. */
export class PathKinds {
  readonly #paths: readonly string[];
  readonly #groups: number[] = [];
  readonly #groupNumbers = new Map<string, number>();
  readonly #kinds = new Map<number, string[]>();

  constructor(paths: readonly string[]) {
    this.#paths = paths;
  }

  /** By path, a number that is equal for paths with one folder and ending. */
  groups(): readonly number[] {
    for (const name of this.#paths.slice(this.#groups.length)) {
      const key = `${folderOf(name)}/${endingOf(name)}`;
      if (!this.#groupNumbers.has(key)) this.#groupNumbers.set(key, this.#groupNumbers.size);
      this.#groups.push(this.#groupNumbers.get(key) as number);
    }
    return this.#groups;
  }

  kindsOf(path: number): string[] {
    const kinds = this.#kinds.get(path) ?? kindsOf(this.#paths[path]);
    this.#kinds.set(path, kinds);
    return kinds;
  }
}

export class Past {
  /** The used commits, newest first. */
  readonly commits: PastCommit[] = [];
  readonly #kinds: PathKinds;
  // Each change of a used commit is an entry, which leads to the next older entry of its file.
  readonly #commitOf: number[] = [];
  readonly #older: number[] = [];
  readonly #newest: Int32Array;
  readonly #additions: { past: PastCommit; path: number }[] = [];
  readonly #known = new Map<number | string, PastCommit[]>();

  /** `window` is newest first. Commits from before `since`, in seconds, are not used. */
  constructor(window: readonly RecentCommit[], kinds: PathKinds, since: number) {
    const { length } = kinds.groups();
    this.#kinds = kinds;
    this.#newest = new Int32Array(length).fill(-1);
    const oldest = new Int32Array(length);
    // Going back in time, a path stops meaning its file where that was added or moved there.
    const meant = new Int32Array(length);
    for (let path = 0; path < length; path++) meant[path] = path;
    for (const commit of window) {
      const { changes, isUsed, time } = commit;
      const files = new Array<number>(changes.length / 3);
      for (let at = 0; at < files.length; at++) files[at] = meant[changes[3 * at + 1]];
      for (let at = 0; at < changes.length; at += 3) {
        if (changes[at] === STATUS.added || changes[at] === STATUS.renamed) meant[changes[at + 1]] = -1;
        if (changes[at] === STATUS.renamed) meant[changes[at + 2]] = files[at / 3];
      }
      if (isUsed && time >= since) this.#add({ age: this.commits.length, files, commit }, oldest);
    }
  }

  /** Newest first. */
  of(file: number): readonly PastCommit[] {
    return this.#remembered(file, (found) => {
      for (let entry = this.#newest[file] ?? -1; entry >= 0 && found.length < DEPTH; entry = this.#older[entry]) {
        found.push(this.commits[this.#commitOf[entry]]);
      }
    });
  }

  /** The commits that did the same to a file with this path's folder and ending. */
  ofGroup(path: number, status: number): readonly PastCommit[] {
    const groups = this.#kinds.groups();
    const group = groups[path];
    return this.#remembered(`${status} ${group}`, (found) => {
      for (let age = 0; age < this.commits.length && found.length < DEPTH; age++) {
        const { changes } = this.commits[age].commit;
        let at = 0;
        while (at < changes.length && (changes[at] !== status || groups[changes[at + 1]] !== group)) at += 3;
        if (at < changes.length) found.push(this.commits[age]);
      }
    });
  }

  /** The commits that added a file of this kind. */
  adding(kind: string): readonly PastCommit[] {
    return this.#remembered(`/${kind}`, (found) => {
      for (const { past, path } of this.#additions) {
        if (found.length < DEPTH && found.at(-1) !== past && this.#kinds.kindsOf(path).includes(kind)) found.push(past);
      }
    });
  }

  #remembered(key: number | string, fill: (found: PastCommit[]) => void): PastCommit[] {
    const found = this.#known.get(key) ?? [];
    if (!this.#known.has(key)) fill(found);
    this.#known.set(key, found);
    return found;
  }

  #add(past: PastCommit, oldest: Int32Array): void {
    const { files, commit } = past;
    this.commits.push(past);
    for (let at = 0; at < files.length; at++) {
      const file = files[at];
      if (commit.changes[3 * at] === STATUS.added) this.#additions.push({ past, path: commit.changes[3 * at + 1] });
      if (file < 0) continue;
      const entry = this.#commitOf.push(past.age) - 1;
      this.#older.push(-1);
      if (this.#newest[file] < 0) this.#newest[file] = entry;
      else this.#older[oldest[file]] = entry;
      oldest[file] = entry;
    }
  }
}
