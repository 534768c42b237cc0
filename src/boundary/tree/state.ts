import crypto from 'node:crypto';
import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs';
import { decodeName } from '../../files/names.js';
import { systemCode } from '../../model/errors.js';

/**
 * What is at a path, as `<mode in octal> <content>`. The content is a file's SHA-256, a symlink's target, nothing
 * for a folder, FIFO, socket or device, or `?` and a stamp for what could not be read.
 */
export type State = string;
/** States by path from the root. */
export type Inventory = Map<string, State>;
type Kind = 'file' | 'folder' | 'link' | 'special';

const KINDS: Record<number, Kind> = {
  [constants.S_IFREG]: 'file',
  [constants.S_IFDIR]: 'folder',
  [constants.S_IFLNK]: 'link',
};
// A file may have become a symlink or a FIFO since it was listed: neither follow it nor wait for a writer.
export const AS_IT_IS = constants.O_NOFOLLOW | constants.O_NONBLOCK;
const chunk = Buffer.allocUnsafe(256 * 1024);

export function kindOf(state: State): Kind {
  return KINDS[Number.parseInt(state, 8) & constants.S_IFMT] ?? 'special';
}

export function permissionsOf(state: State): number {
  return Number.parseInt(state, 8) & 0o7777;
}

export function contentOf(state: State): string {
  return state.slice(state.indexOf(' ') + 1);
}

export function isUnreadable(state: State): boolean {
  return state[state.indexOf(' ') + 1] === '?' && kindOf(state) !== 'link';
}

function hashOf(descriptor: number, size: number): string {
  let length = readSync(descriptor, chunk, 0, chunk.length, null);
  // Most files fit one read, and the one-shot hash (Node 20.12) saves a fifth of the whole scan.
  if (length >= size && crypto.hash) return crypto.hash('sha256', chunk.subarray(0, length), 'base64');
  const hash = crypto.createHash('sha256').update(chunk.subarray(0, length));
  for (let left = size - length; left > 0 && length > 0; left -= length) {
    length = readSync(descriptor, chunk, 0, chunk.length, null);
    hash.update(chunk.subarray(0, length));
  }
  return hash.digest('base64');
}

function isGone(error: unknown): boolean {
  return systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR';
}

/** The change time stands in for content that cannot be read: unlike the modification time, it cannot be set. */
export function unreadableState(place: string | Buffer): State | undefined {
  try {
    const { mode, size, ctimeNs } = lstatSync(place, { bigint: true });
    return `${mode.toString(8)} ?${size}:${ctimeNs}`;
  } catch (error) {
    return isGone(error) ? undefined : '0 ?';
  }
}

/** The state of what was listed as a regular file; undefined when it is gone. */
export function fileState(place: string | Buffer): State | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(place, constants.O_RDONLY | AS_IT_IS);
    const { mode, size } = fstatSync(descriptor);
    return `${mode.toString(8)} ${(mode & constants.S_IFMT) === constants.S_IFREG ? hashOf(descriptor, size) : ''}`;
  } catch {
    return unreadableState(place);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The state of anything; undefined when nothing is there. Only regular files are opened. */
export function stateAt(place: string | Buffer): State | undefined {
  try {
    const stats = lstatSync(place);
    if (stats.isFile()) return fileState(place);
    return `${stats.mode.toString(8)} ${stats.isSymbolicLink() ? decodeName(readlinkSync(place, 'buffer')) : ''}`;
  } catch {
    return unreadableState(place);
  }
}
