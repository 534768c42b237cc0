import { randomBytes } from 'node:crypto';
import { closeSync, constants, lstatSync, opendirSync, openSync, unlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { pathBelow } from '../../files/destination.js';
import { existsIn } from '../../files/disk.js';
import { onDisk } from '../../files/names.js';
import { findRepository } from '../../git/locate.js';
import { messageOf, systemCode } from '../../model/errors.js';
import { folderOf } from '../../model/path.js';
import { AS_IT_IS, kindOf, permissionsOf } from '../tree/state.js';
import type { Baseline } from './baseline.js';
import { isOpen, nearestFolder, sandboxFor } from './sandbox.js';
import { isWritable } from './scope.js';

/** What permissions and sandboxes answer. Any other failure says nothing about them. */
const DENIALS = new Set<string | undefined>(['EACCES', 'EPERM', 'EROFS']);

type Access = 'read' | 'write';

export interface Probe {
  /** From the root, or absolute when it lies elsewhere. */
  path: string;
  access: Access;
  /** `either` is outside the scope, in a place that Codex's sandbox cannot close. */
  expected: 'allowed' | 'denied' | 'either';
  result: 'allowed' | 'denied' | 'error';
  /** The system's error code, or its message. */
  detail?: string;
}

export function isMismatch({ result, expected }: Probe): boolean {
  return result !== 'error' && expected !== 'either' && result !== expected;
}

function touchFolder(folder: string, access: Access): string | undefined {
  if (access === 'read') return void opendirSync(onDisk(folder, '')).closeSync();
  const name = `.workspace-miner-probe-${randomBytes(6).toString('hex')}`;
  closeSync(openSync(onDisk(folder, name), 'wx'));
  try {
    unlinkSync(onDisk(folder, name));
    return undefined;
  } catch (error) {
    return `left the empty file ${name} behind: ${systemCode(error)}`;
  }
}

/** A file is opened and closed, never truncated or written. Returns a remark, if there is one to make. */
function touch(base: string, path: string, access: Access): string | undefined {
  const place = onDisk(base, path);
  const stats = lstatSync(place);
  if (stats.isDirectory()) return touchFolder(`${base}/${path}`, access);
  if (!stats.isFile()) throw new Error('neither a file nor a folder');
  return void closeSync(openSync(place, (access === 'read' ? constants.O_RDONLY : constants.O_WRONLY) | AS_IT_IS));
}

function attempt(base: string, path: string, access: Access): Pick<Probe, 'result' | 'detail'> {
  try {
    const detail = touch(base, path, access);
    return { result: 'allowed', ...(detail && { detail }) };
  } catch (error) {
    const code = systemCode(error);
    return { result: DENIALS.has(code) ? 'denied' : 'error', detail: code ?? messageOf(error) };
  }
}

/** Where a sandbox drawn too wide would show: the root, the folders around the scope, and a file and folder in each. */
function neighbours(baseline: Baseline): string[] {
  const { scope, files } = baseline;
  const around = new Set([
    '',
    ...[...scope.allow, ...scope.allowFiles].map((path) => nearestFolder(baseline, folderOf(path))),
  ]);
  const samples = new Map<string, string>();
  for (const [path, state] of files) {
    if (!around.has(folderOf(path)) || path === '.git' || isWritable(scope, path)) continue;
    const kind = kindOf(state);
    const slot = `${kind} ${folderOf(path)}`;
    // A file that is read-only anyway would be denied without any sandbox.
    const isTelling = (kind === 'file' || kind === 'folder') && (permissionsOf(state) & constants.S_IWUSR) !== 0;
    if (isTelling && !samples.has(slot)) samples.set(slot, path);
  }
  return [...around, ...samples.values()];
}

export function probeScope(baseline: Baseline): Probe[] {
  const { root, scope, files, file } = baseline;
  const named = [...scope.allow, ...scope.allowFiles, ...scope.protect];
  const paths = new Set([...named.filter((path) => kindOf(files.get(path) ?? '') !== 'link'), ...neighbours(baseline)]);
  const sandbox = sandboxFor(baseline);
  const inside = [...paths].flatMap((path): Probe[] => {
    const expected = isWritable(scope, path) ? 'allowed' : isOpen(sandbox, path) ? 'either' : 'denied';
    if (!files.has(path) && !existsIn(root, path)) {
      // Whether it can be made is up to the folder above it.
      return [{ path, access: 'write', expected, ...attempt(root, nearestFolder(baseline, path), 'write') }];
    }
    return [
      { path: path || '.', access: 'read', expected: 'allowed', ...attempt(root, path, 'read') },
      { path: path || '.', access: 'write', expected, ...attempt(root, path, 'write') },
    ];
  });
  const guarded = [`${findRepository(root)?.commonDir ?? `${root}/.git`}/config`, file].map(
    (place): Probe => ({
      path: pathBelow(root, place) ?? place,
      access: 'write',
      expected: 'denied',
      ...attempt(dirname(place), basename(place), 'write'),
    }),
  );
  return [...inside, ...guarded];
}
