// What can be told about a session's start without git, which is too slow to start for advice.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../../model/json.js';
import type { Session } from './session.js';

export interface SessionStart {
  head: string | null;
  /** In milliseconds, by the clock that also dates the work tree's files. */
  time: number;
  /** Fingerprints of the files that were dirty, and of the guarded ones, which git may ignore. */
  files: Record<string, string>;
  /** The subagent that first came to this worktree, if one did. */
  visitor?: string;
}

export function storedStart(session: Session): SessionStart | undefined {
  const { head, files, visitor } = session.read('start') ?? {};
  const isSound = (head === null || (typeof head === 'string' && /^[0-9a-f]{40,64}$/.test(head))) && isRecord(files);
  return isSound ? ({ head, files, visitor, time: session.timeOf('start') ?? 0 } as SessionStart) : undefined;
}

/**
 * Those of `paths` that were dirty at the start, or have been written since. A file that was written and put back is
 * among them, so this may shorten advice but must never decide a denial.
 */
export function touchedFiles(
  root: string,
  session: Session,
  paths: readonly string[],
  guarded: readonly string[],
): string[] {
  const start = storedStart(session);
  if (!start) return [];
  const wasDirty = (path: string): boolean => Object.hasOwn(start.files, path) && !guarded.includes(path);
  const writtenAt = (path: string): number => lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return paths.filter((path) => wasDirty(path) || writtenAt(path) > start.time);
}
