import { isUtf8 } from 'node:buffer';
import { type Change, changeOf } from '../model/commit.js';
import { MinerError } from '../model/errors.js';

export type EngineName = 'git' | 'embedded';

/** Objects are cut to this size, so that one huge blob or message cannot exhaust memory. */
export const MAX_OBJECT_BYTES = 16 * 1024 * 1024;

/** A commit's place in the graph. A shallow boundary has no parents. */
export interface Link {
  oid: string;
  parents: string[];
}

/** What differs between two trees, in git's order and before renames are looked for. */
export interface TreeDiff {
  changes: Change[];
  /** The paths of symlinks and submodules, whose content is no text to compare. */
  irregular?: Set<string>;
  /** Whether a name that is not UTF-8 was left out. */
  unreadableNames: boolean;
}

/** Reads a repository's objects and never its index, its work tree or the network. */
export interface Engine {
  readonly name: EngineName;
  /** The commit that a revision names, or undefined. */
  resolve(rev: string): Promise<string | undefined>;
  /** A commit, and then its ancestors in no set order. Missing ones, and those of `known`, may be left out. */
  ancestry(tip: string, known: readonly string[]): AsyncIterable<Link[]>;
  /** Hands over each object's content, in any order; undefined for one that is not in this clone. */
  read(oids: readonly string[], receive: (content: Buffer | undefined, index: number) => void): Promise<void>;
  /** Many small reads are to come, so what serves them may stay open until the engine's signal aborts. */
  keepReader?(): void;
  /** For each commit, what differs from the one parent that is given for it, or from nothing. */
  diff(commits: readonly Link[]): Promise<TreeDiff[]>;
  /** Every file of a commit, given by its id, as if it had just been added. Callers may share the result. */
  list(commit: string): Promise<TreeDiff>;
}

/** A name from its bytes, given as one Latin-1 character each. */
function decodeName(bytes: string): string | undefined {
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  const buffer = Buffer.from(bytes, 'latin1');
  return isUtf8(buffer) ? buffer.toString() : undefined;
}

export function emptyDiff(): TreeDiff {
  return { changes: [], irregular: undefined, unreadableNames: false };
}

/** `name` has one Latin-1 character for each byte. */
export function addChange(
  diff: TreeDiff,
  name: string,
  before: string | null,
  after: string | null,
  regular: boolean,
): void {
  const path = decodeName(name);
  if (path === undefined) {
    diff.unreadableNames = true;
    return;
  }
  diff.changes.push(changeOf(path, before, after));
  if (!regular) diff.irregular = (diff.irregular ?? new Set<string>()).add(path);
}

export function damagedHistory(detail: string, cause?: unknown): MinerError {
  return new MinerError(
    'MISSING_OBJECT',
    `The history cannot be read whole: ${detail}.`,
    'A treeless clone needs `git fetch --refetch --filter=blob:none`; otherwise run `git fsck`, or clone again.',
    { cause },
  );
}
