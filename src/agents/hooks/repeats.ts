// A client that reads the hooks of several files starts us once for each, in turn or at once. Only the first speaks.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_NAME } from '../../files/package.js';
import { findRepository } from '../../git/locate.js';
import { systemCode } from '../../model/errors.js';
import type { HookEvent } from './event.js';

/** Longer than a few hooks take in turn. */
const LIFETIME_MS = 120_000;

/** FNV-1a, since node:crypto takes longer to load than an edit takes to judge. */
function nameOf(payload: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < payload.length; at++) hash = Math.imul(hash ^ payload[at], 0x01000193);
  return `${payload.length}-${hash >>> 0}`;
}

function forgetOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const time = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Math.abs(Date.now() - time) > LIFETIME_MS) rmSync(file, { force: true });
  }
}

/** Whether another process has taken this very event. Where that cannot be recorded, each one answers. */
export function isRepeat({ mayRepeat, cwd }: HookEvent, payload: Uint8Array): boolean {
  const gitDir = mayRepeat ? findRepository(cwd)?.gitDir : undefined;
  if (gitDir === undefined) return false;
  const folder = join(gitDir, PACKAGE_NAME, 'events');
  try {
    mkdirSync(folder, { recursive: true });
    forgetOld(folder);
    writeFileSync(join(folder, nameOf(payload)), '', { flag: 'wx' });
    return false;
  } catch (error) {
    return systemCode(error) === 'EEXIST' && (error as NodeJS.ErrnoException).syscall === 'open';
  }
}
