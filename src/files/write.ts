// The libraries for this write through a symlink, never clear a killed run's temporary file, and offer no last look
// at the file before it is replaced.
import { mkdir, open, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MinerError, messageOf } from '../model/errors.js';
import { renamePatiently } from './rename.js';
import { LIFETIME_MS, sideFile, sweepSideFiles } from './side-files.js';

type Content = string | Uint8Array | Uint8Array[];

async function writeNew(
  temporary: string,
  content: Content,
  mode: number | undefined,
  isDurable: boolean,
): Promise<void> {
  const handle = await open(temporary, 'wx', mode);
  try {
    await writeFile(handle, content);
    if (mode !== undefined) await handle.chmod(mode);
    if (isDurable) await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Writes the content beside the file, with the file's mode, and lets `commit` move it into place. */
async function staged<T>(
  file: string,
  content: Content,
  commit: (temporary: string) => T | Promise<T>,
  isDurable: boolean = true,
): Promise<T> {
  const temporary = sideFile(file, 'tmp');
  try {
    await mkdir(dirname(file), { recursive: true });
    sweepSideFiles(file);
    await writeNew(temporary, content, (await stat(file).catch(() => undefined))?.mode, isDurable);
    return await commit(temporary);
  } catch (cause) {
    if (cause instanceof MinerError) throw cause;
    throw new MinerError(
      'WRITE_FAILED',
      `Could not write ${file}: ${messageOf(cause)}.`,
      'It is unchanged; check the free space and the permissions of its folder.',
      { cause },
    );
  } finally {
    await rm(temporary, { force: true }).catch(() => undefined);
  }
}

/**
 * Each writer announces itself with a lock file of its own, and goes ahead if it sees no other. Unlike one shared
 * lock file, this lets several writers clear a stale lock without clearing each other's.
 */
async function exclusively<T>(file: string, action: () => T): Promise<T> {
  const deadline = performance.now() + 3 * LIFETIME_MS.lock;
  while (performance.now() < deadline) {
    const lock = sideFile(file, 'lock');
    await writeFile(lock, '', { flag: 'wx' });
    try {
      if (!sweepSideFiles(file).some((other) => other.endsWith('.lock') && other !== lock)) return action();
    } finally {
      await rm(lock, { force: true });
    }
    await sleep(5 + Math.random() * 45);
  }
  throw new MinerError('WRITE_FAILED', `Other runs keep ${file} locked.`, 'Let them finish, and try again.');
}

/** Replaces a file in one step, keeping its mode: a kill or a full disk leaves the old content or the new, whole. */
export function writeAtomically(file: string, content: Content): Promise<void> {
  return staged(file, content, (temporary) => renamePatiently(temporary, file));
}

/** The same without waiting for the disk, for a file whose damage by a power cut would be noticed and cost nothing. */
export function writeDisposable(file: string, content: Content): Promise<void> {
  return staged(file, content, (temporary) => renamePatiently(temporary, file), false);
}

/** Like `writeAtomically`, but only if `mayReplace` agrees. It is asked under a lock, just before the file is replaced. */
export function writeAtomicallyIf(file: string, content: Content, mayReplace: () => boolean): Promise<boolean> {
  return staged(file, content, (temporary) =>
    exclusively(file, () => {
      if (!mayReplace()) return false;
      renamePatiently(temporary, file);
      return true;
    }),
  );
}
