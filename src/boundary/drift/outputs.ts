// A generator's outputs: which paths they are, keeping a copy, and putting them back.
import { randomBytes } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { destinationOf } from '../../files/destination.js';
import { onDisk } from '../../files/names.js';
import { renamePatiently } from '../../files/rename.js';
import { MinerError, messageOf, systemCode } from '../../model/errors.js';
import { folderOf } from '../../model/path.js';
import { copyEntry } from '../tree/copy.js';
import { type Difference, differences, foldersAbove, isFolderMadeOrRemoved } from '../tree/differences.js';
import { scanTree } from '../tree/scan.js';
import { type Inventory, isUnreadable, kindOf, permissionsOf, type State, stateAt } from '../tree/state.js';

export interface KeptOutputs {
  root: string;
  isOutput(path: string): boolean;
  /** The outputs, and every folder of the work tree. */
  before: Inventory;
  /** The folder that holds the copies. */
  copies: string;
  /** The folder for what restoring replaces or removes: an edit made during the run looks like the generator's. */
  undone: string;
}

export interface Unrestored {
  path: string;
  reason: 'edited' | 'failed';
  detail?: string;
}

interface Restoration {
  /** What the generator changed among its outputs. */
  changed: Difference[];
  unrestored: Unrestored[];
  /** Whether any output existed, before or after. */
  foundAny: boolean;
}

function isFolder(state: State | undefined): boolean {
  return state !== undefined && kindOf(state) === 'folder';
}

export async function keepOutputs(
  root: string,
  isOutput: KeptOutputs['isOutput'],
  { copies, undone }: Pick<KeptOutputs, 'copies' | 'undone'>,
): Promise<KeptOutputs> {
  const before = await scanTree(root, isOutput);
  for (const [path, state] of before) {
    if (!isOutput(path)) continue;
    try {
      if (isUnreadable(state) || kindOf(state) === 'special') throw new Error('it is not a readable file');
      if (!isFolder(state)) copyEntry(root, copies, path);
    } catch (cause) {
      const problem = `Could not keep a copy of the output ${path}: ${messageOf(cause)}.`;
      throw new MinerError('BAD_FILE', problem, 'Its generator was not run; check permissions and free space.');
    }
  }
  return { root, isOutput, before, copies, undone };
}

/** A folder made or removed on the way to a changed output goes with it, unless something else took its place. */
function changedOutputs({ root, before, isOutput }: KeptOutputs, after: Inventory): Difference[] {
  const all = differences(before, after);
  const onTheWay = foldersAbove(all.map(({ path }) => path).filter(isOutput));
  const goesWithOutput = (each: Difference): boolean =>
    onTheWay.has(each.path) && isFolderMadeOrRemoved(each) && stateAt(onDisk(root, each.path)) === each.after;
  return all.filter((each) => isOutput(each.path) || goesWithOutput(each));
}

function wasEditedSince(root: string, { path, after }: Difference, time: number): boolean {
  if (after === undefined || isFolder(after)) return false;
  const stats = lstatSync(onDisk(root, path), { throwIfNoEntry: false });
  // File times have fractions of a millisecond, and the clock has none.
  return stats === undefined || Math.floor(stats.ctimeMs) > time;
}

function requireNoSymlinkAbove(root: string, path: string): void {
  const folder = join(root, folderOf(path));
  if (destinationOf(folder) !== folder) throw new Error('a folder above it has become a symlink');
}

function needsRemoval({ before, after }: Difference): boolean {
  return after !== undefined && (before === undefined || isFolder(before) !== isFolder(after));
}

/** Never recursive: a folder that holds anyone else's file stays. */
function remove(root: string, { path, after }: Difference): void {
  if (isFolder(after)) rmdirSync(onDisk(root, path));
  else unlinkSync(onDisk(root, path));
}

function putBack({ root, copies }: KeptOutputs, path: string, before: State): void {
  if (isFolder(before)) {
    mkdirSync(onDisk(root, path), { recursive: true });
    chmodSync(onDisk(root, path), permissionsOf(before));
    return;
  }
  const temporary = join(folderOf(path), `.${randomBytes(6).toString('hex')}.tmp`);
  try {
    copyEntry(copies, root, path, temporary);
    renamePatiently(onDisk(root, temporary), onDisk(root, path));
  } finally {
    rmSync(onDisk(root, temporary), { force: true });
  }
}

/** Undoes what the generator did to its outputs, except where someone has written since `finishedAt`. */
export async function restoreOutputs(kept: KeptOutputs, finishedAt: number): Promise<Restoration> {
  const { root, isOutput } = kept;
  const after = await scanTree(root, isOutput);
  const changed = changedOutputs(kept, after);
  const unrestored = new Map<string, Unrestored>();
  const leave = (path: string): void => void unrestored.set(path, { path, reason: 'edited' });
  const step = (path: string, expected: State | undefined, act: () => void): void => {
    if (unrestored.has(path)) return;
    try {
      requireNoSymlinkAbove(root, path);
      if (stateAt(onDisk(root, path)) !== expected) {
        leave(path);
        return;
      }
      if (expected !== undefined && !isFolder(expected)) copyEntry(root, kept.undone, path);
      act();
    } catch (error) {
      const isSharedFolder = systemCode(error) === 'ENOTEMPTY' && !kept.before.has(path);
      if (!isSharedFolder) unrestored.set(path, { path, reason: 'failed', detail: messageOf(error) });
    }
  };
  for (const each of changed) if (wasEditedSince(root, each, finishedAt)) leave(each.path);
  for (const each of changed.filter(needsRemoval).reverse()) step(each.path, each.after, () => remove(root, each));
  for (const each of changed) {
    const { path, before } = each;
    if (before !== undefined)
      step(path, needsRemoval(each) ? undefined : each.after, () => putBack(kept, path, before));
  }
  const foundAny = [kept.before, after].some((inventory) => [...inventory.keys()].some(isOutput));
  return { changed, unrestored: [...unrestored.values()], foundAny };
}
