// The folder that holds the original outputs while generators run. It is also the lock: a second run would take
// the first one's fresh outputs for the originals, and put those back.
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PACKAGE_NAME } from '../../files/package.js';
import { renamePatiently } from '../../files/rename.js';
import type { WorkTree } from '../../git/locate.js';
import { MinerError, messageOf, systemCode } from '../../model/errors.js';

const UNDONE_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export function claimCopiesFolder({ root, gitDir }: WorkTree): string {
  // A sandbox may keep git's folder read-only.
  const fallback = `${PACKAGE_NAME}-drift-${createHash('sha256').update(root).digest('hex').slice(0, 16)}`;
  let failure: unknown;
  for (const folder of [join(gitDir, PACKAGE_NAME, 'drift'), join(tmpdir(), fallback)]) {
    try {
      mkdirSync(dirname(folder), { recursive: true });
      mkdirSync(folder, { mode: 0o700 });
      return folder;
    } catch (error) {
      failure = error;
      if (systemCode(error) !== 'EEXIST') continue;
      throw new MinerError(
        'WRITE_FAILED',
        `Another drift is running here, or one was killed: ${folder} holds the outputs as it found them.`,
        'Wait for it, or copy back what you need and delete that folder.',
      );
    }
  }
  const cause = `There is nowhere to keep a copy of the outputs: ${messageOf(failure)}.`;
  throw new MinerError('WRITE_FAILED', cause, 'Set TMPDIR to a writable folder.');
}

export function discardCopies(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Moves copies that are still needed out of the next run's way, and says where they are. */
export function setCopiesAside(folder: string): string {
  const aside = `${folder}-kept-${Date.now()}`;
  renamePatiently(folder, aside);
  return aside;
}

/** A new folder, beside the copies, for what restoring replaces or removes. Those of old runs are cleared. */
export function makeUndoneFolder(copies: string): string {
  const [parent, prefix] = [dirname(copies), `${basename(copies)}-undone-`];
  for (const name of readdirSync(parent).filter((each) => each.startsWith(prefix))) {
    const madeAt = Number.parseInt(name.slice(prefix.length), 10);
    if (Date.now() - madeAt > UNDONE_LIFETIME_MS) discardCopies(join(parent, name));
  }
  return mkdtempSync(join(parent, `${prefix}${Date.now()}-`));
}

/** The folder, if it holds anything; an empty one is removed. */
export function unlessEmpty(folder: string): string | undefined {
  if (readdirSync(folder).length > 0) return folder;
  discardCopies(folder);
  return undefined;
}
