// The work tree as it was when a session started, and what has changed since.
import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { ChangeSet } from '../../change/change-set.js';
import { workTreeChange } from '../../change/from-git.js';
import { waiversIn } from '../../check/waivers/trailers.js';
import type { Waiver } from '../../gate/findings.js';
import { Git } from '../../git/git.js';
import type { WorkTree } from '../../git/locate.js';
import { readEntry } from '../../git/work-tree.js';
import type { SessionStart } from './session-start.js';

/** Git lists untracked files last, so those are what this leaves out. They then count as the agent's. */
const MAX_DIRTY_FILES = 5000;
/** A larger file is known by its size and time, and so is one behind a linked folder. */
const MAX_HASHED_BYTES = 1_000_000;
const FIRST_REFLOG_TIME = 100_000_000;

export function fingerprint(root: string, path: string): string {
  try {
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) return 'folder';
    const content = readEntry(root, path, MAX_HASHED_BYTES);
    if (!Buffer.isBuffer(content)) return `${stats.size} ${stats.mtimeMs}`;
    if (stats.isSymbolicLink()) return `link ${content}`;
    return `${stats.mode & 0o100} ${createHash('sha256').update(content).digest('base64url')}`;
  } catch {
    return 'absent';
  }
}

export async function takeStart(root: string, guarded: readonly string[]): Promise<Omit<SessionStart, 'time'>> {
  const git = new Git(root);
  const [head = null, dirty] = await Promise.all([git.resolve('HEAD'), git.dirtyFiles()]);
  const paths = [...guarded, ...dirty.slice(0, MAX_DIRTY_FILES)];
  return { head, files: Object.fromEntries(paths.map((path) => [path, fingerprint(root, path)])) };
}

/** The start as it would have been taken at an earlier time, in milliseconds, by the reflog and the files' dates. */
export async function takeStartAt(root: string, time: number): Promise<Omit<SessionStart, 'time'>> {
  // Before the reflog's first entry, git answers with that entry. It reads a smaller number as a count of entries.
  const seconds = Math.max(Math.floor(time / 1000) - 1, FIRST_REFLOG_TIME);
  const [now, then] = await Promise.all([takeStart(root, []), new Git(root).resolve(`HEAD@{${seconds}}`)]);
  const isOlder = (path: string): boolean =>
    (lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? time) < time;
  return {
    head: then ?? now.head,
    files: Object.fromEntries(Object.entries(now.files).filter(([path]) => isOlder(path))),
  };
}

/** A person's waiver lapses with the next commit, and lives on as that commit's trailer. */
export async function waiversCommitted(root: string, start: SessionStart | undefined): Promise<Waiver[]> {
  const git = new Git(root);
  const now = start?.head && (await git.resolve('HEAD'));
  return start?.head && now ? waiversIn(await git.messagesBetween(start.head, now)).waivers : [];
}

/** Everything uncommitted, whoever changed it, and everything committed since the start. */
export function sessionChange(tree: WorkTree, start: SessionStart | undefined): Promise<ChangeSet> {
  return workTreeChange(new Git(tree.root), tree, start);
}

/** Those of `candidates` that differ from the start. Where that was not recorded, those in the change set. */
export function changedSince(
  root: string,
  start: SessionStart | undefined,
  candidates: readonly string[],
  changed: readonly string[],
): string[] {
  const isChanged = new Set(changed);
  const before = new Map(Object.entries(start?.files ?? {}));
  return candidates.filter((path) =>
    before.has(path) ? before.get(path) !== fingerprint(root, path) : isChanged.has(path),
  );
}
