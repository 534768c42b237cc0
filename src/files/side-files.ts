// Temporary files and locks beside a file. Each is named after its process, so the next run can clear a killed one's.
import { createHash, randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { systemCode } from '../model/errors.js';

type Kind = 'tmp' | 'lock';

/** Past this age a side file is abandoned, though its process id may be in use again or belong to another machine. */
export const LIFETIME_MS: Record<Kind, number> = { lock: 10_000, tmp: 600_000 };
const SUFFIX = /^\.([0-9a-f]{8})-(\d+)-[0-9a-f]{8}\.(tmp|lock)$/;

function machine(): string {
  return createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
}

export function sideFile(file: string, kind: Kind): string {
  return `${file}.${machine()}-${process.pid}-${randomBytes(4).toString('hex')}.${kind}`;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** Tidying is never worth a failure: what cannot be listed, read or removed counts as absent. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Removes the abandoned side files of `file`, and returns those still in use. */
export function sweepSideFiles(file: string): string[] {
  const name = basename(file);
  return (quietly(() => readdirSync(dirname(file))) ?? []).flatMap((entry) => {
    const [, owner, pid, kind] = (entry.startsWith(name) && SUFFIX.exec(entry.slice(name.length))) || [];
    if (!kind) return [];
    const path = join(dirname(file), entry);
    const age = Math.abs(Date.now() - (quietly(() => lstatSync(path).mtimeMs) ?? 0));
    if (age < LIFETIME_MS[kind as Kind] && !(owner === machine() && hasEnded(Number(pid)))) return [path];
    quietly(() => rmSync(path));
    return [];
  });
}
