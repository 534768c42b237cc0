// The facts kept of every commit, column by column: a million commits stay small, and the cache is a plain copy.
import type { Ancestry } from './ancestry.js';

/** Bits of `marks`. */
export const MARK = {
  /** The message describes a fix. */
  fix: 1,
  /** The message carries an AI agent's trailer or footer. */
  ai: 2,
  /** The message may describe a revert, or the undoing of one. */
  revert: 4,
  /** A shallow clone's boundary, which only seems to add every file. */
  boundary: 8,
  /** Too many files came and went to compare them all for renames. */
  renamesCapped: 16,
  /** A blob needed to compare renames is not in this clone. */
  blobsMissing: 32,
  /** A changed name was not UTF-8, and is left out. */
  unreadableNames: 64,
  /** A trailer credits a person as an author. */
  person: 128,
  /** The subject sets a version number. */
  release: 256,
  /** The subject updates a dependency. Looked for only where a trailer credits somebody. */
  bump: 512,
} as const;

/** All that is kept of a message, so that memory does not grow with its text. */
export interface MessageFacts<Note> {
  /** A 32-bit hash of the subject, by which a later revert can name this commit. */
  subjectKey: number;
  /** The number of the pull request that this commit landed, or 0. */
  pull: number;
  marks: number;
  /** Small, plain JSON, for the few commits that say more. */
  note?: Note;
}

export interface Person {
  name: string;
  email: string;
}

/**
 * A commit is a row number. Its parents are rows `parentStart[c]` up to `parentStart[c + 1]` of `parents`, and its
 * changes are rows `changeStart[c]` up to `changeStart[c + 1]` of `path`, `from`, `before` and `after`.
 * A merge has no changes. The numbers of paths and people depend on the cache, so no result may depend on their order.
 */
export interface CommitTable<Note = unknown> {
  size: number;
  /** Raw ids, `oidBytes` each. */
  oids: Buffer;
  oidBytes: number;
  parentStart: Int32Array;
  parents: Int32Array;
  /** The committer's date in seconds; NaN when malformed. */
  time: Float64Array;
  /** The author's date, cut to 32 bits. A cherry-pick keeps it. */
  authored: Int32Array;
  /** Rows of `people`. */
  author: Int32Array;
  committer: Int32Array;
  marks: Int32Array;
  subjectKey: Int32Array;
  pull: Int32Array;
  changeStart: Int32Array;
  /** A row of `paths`. */
  path: Int32Array;
  /** The former name of a renamed file, or -1. */
  from: Int32Array;
  /** 32 bits of the blob's id, or 0 on the side where the file is absent. */
  before: Int32Array;
  after: Int32Array;
  paths: string[];
  people: Person[];
  notes: Map<number, Note>;
}

export const COMMIT_COLUMNS = ['authored', 'author', 'committer', 'marks', 'subjectKey', 'pull'] as const;
export const CHANGE_COLUMNS = ['path', 'from', 'before', 'after'] as const;

export function oidOf({ oids, oidBytes }: CommitTable, commit: number): string {
  return oids.toString('hex', commit * oidBytes, (commit + 1) * oidBytes);
}

export function isMerge({ parentStart }: CommitTable, commit: number): boolean {
  return parentStart[commit + 1] - parentStart[commit] > 1;
}

/** -1 for a root. */
export function firstParent({ parentStart, parents }: CommitTable, commit: number): number {
  return parentStart[commit + 1] > parentStart[commit] ? parents[parentStart[commit]] : -1;
}

export function countMarked({ marks }: CommitTable, mark: number): number {
  let count = 0;
  for (let commit = 0; commit < marks.length; commit++) if (marks[commit] & mark) count++;
  return count;
}

const NINE = '9'.charCodeAt(0);

/** The first eight digits of an id, as a number that is never 0. */
export function blobKey(oid: string | null): number {
  if (oid === null) return 0;
  let key = 0;
  for (let at = 0; at < 8; at++) {
    const code = oid.charCodeAt(at);
    key = (key << 4) | (code <= NINE ? code & 15 : (code & 15) + 9);
  }
  return key || 1;
}

const finders = new WeakMap<Buffer, (id: string) => number>();

/** Finds a commit by its id, or by a lower-case prefix of four digits or more; -1 when none or several match. */
export function commitFinder(table: CommitTable): (id: string) => number {
  const finder = finders.get(table.oids) ?? indexIds(table);
  finders.set(table.oids, finder);
  return finder;
}

function indexIds({ size, oids, oidBytes }: CommitTable): (id: string) => number {
  const newest = new Int32Array(1 << 16).fill(-1);
  const next = new Int32Array(size);
  for (let commit = 0; commit < size; commit++) {
    const bucket = (oids[commit * oidBytes] << 8) | oids[commit * oidBytes + 1];
    next[commit] = newest[bucket];
    newest[bucket] = commit;
  }
  return (id) => {
    if (id.length < 4) return -1;
    const third = id.length >= 6 ? Number.parseInt(id.slice(4, 6), 16) : -1;
    let found = -1;
    for (let commit = newest[Number.parseInt(id.slice(0, 4), 16)]; commit >= 0; commit = next[commit]) {
      const start = commit * oidBytes;
      if (third >= 0 && oids[start + 2] !== third) continue;
      if (!oids.toString('hex', start, start + oidBytes).startsWith(id)) continue;
      if (found >= 0) return -1;
      found = commit;
    }
    return found;
  };
}

/**
 * One commit's ancestry in landing order: parents first, and a merged branch just before its merge. The last row is
 * the commit mined. Files are numbered across renames.
 */
export interface History<Note = unknown> extends CommitTable<Note> {
  ancestry: Ancestry;
  /** For each change, the file that it changed. */
  file: Int32Array;
  fileCount: number;
  /** For each file, its path at the commit mined; undefined once deleted. */
  currentPath: (string | undefined)[];
  /** For each file, the last path that it had. */
  lastPath: string[];
}
