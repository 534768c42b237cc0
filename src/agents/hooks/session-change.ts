// The work tree as it was when a session started, and what has changed since.
import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { waiversIn } from '../../check/waivers/trailers.js';
import type { Waiver } from '../../gate/findings.js';
import { changesBetween, emptyTree, findCommit, workTreeChanges } from '../../git/changes.js';
import { messagesBetween } from '../../git/committed.js';
import type { SessionStart } from './session-start.js';

/** Git lists untracked files last, so those are what this leaves out. They then count as the agent's. */
const MAX_DIRTY_FILES = 5000;
/** A larger file is known by its size and time. */
const MAX_HASHED_BYTES = 1_000_000;

export function fingerprint(root: string, path: string): string {
  const file = join(root, path);
  try {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) return `link ${readlinkSync(file)}`;
    if (stats.isDirectory()) return 'folder';
    if (!stats.isFile() || stats.size > MAX_HASHED_BYTES) return `${stats.size} ${stats.mtimeMs}`;
    return `${stats.mode & 0o100} ${createHash('sha256').update(readFileSync(file)).digest('base64url')}`;
  } catch {
    return 'absent';
  }
}

export async function takeStart(root: string, guarded: readonly string[]): Promise<SessionStart> {
  const [head = null, dirty] = await Promise.all([findCommit(root, 'HEAD'), workTreeChanges(root)]);
  const paths = [...guarded, ...dirty.slice(0, MAX_DIRTY_FILES)];
  return { head, files: Object.fromEntries(paths.map((path) => [path, fingerprint(root, path)])) };
}

async function committedSince(root: string, { head }: SessionStart): Promise<string[]> {
  const now = await findCommit(root, 'HEAD');
  return now === undefined || now === head ? [] : changesBetween(root, head ?? (await emptyTree(root)), now);
}

/** A person's waiver lapses with the next commit, and lives on as that commit's trailer. */
export async function waiversCommitted(root: string, start: SessionStart | undefined): Promise<Waiver[]> {
  const now = start?.head && (await findCommit(root, 'HEAD'));
  return start?.head && now ? waiversIn(await messagesBetween(root, start.head, now)).waivers : [];
}

/** Everything uncommitted, whoever changed it, and everything committed since the start. */
export async function changeSet(root: string, start: SessionStart | undefined): Promise<string[]> {
  const lists = await Promise.all([workTreeChanges(root), start ? committedSince(root, start) : []]);
  return [...new Set(lists.flat())];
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
