// Where history does not apply.
import type { ChangedFile } from '../change/change-set.js';
import { isCosmetic, textsOf } from '../change/edit.js';
import { lockedChange } from '../change/locked.js';
import { baseName } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import { mayBeTest, roleFinder } from '../signals/roles.js';

/** Its patterns take milliseconds to compile, which a hook can seldom spare. So it is asked last, and once. */
const roleOf = remembered(roleFinder());
const isTest = remembered((path: string) => mayBeTest(path) && roleOf(path) === 'test');

/** An edit of only comments or white space. */
export function isSilent(file: ChangedFile): boolean {
  return file.status === 'modified' && isCosmetic(file);
}

/** Whether mined evidence may ask for a partner of this file. A test follows its source, and never the reverse. */
export function mayDemand(file: ChangedFile, partner: string): boolean {
  if (isSilent(file) || (lockedChange(file) === 'nothing' && roleOf(partner) === 'lockfile')) return false;
  return !(isTest(file.path) && roleOf(partner) === 'production');
}

export function needsLockfile(file: ChangedFile, partner: string): boolean {
  return lockedChange(file) === 'dependency' && roleOf(file.path) === 'manifest' && roleOf(partner) === 'lockfile';
}

/** Whether a partner's edit is one for show. A move is not, if the file moves with it or its edit follows the move. */
export function isTokenEdit(partner: ChangedFile, file: ChangedFile): boolean {
  if (partner.from === undefined || !isCosmetic(partner)) return isCosmetic(partner);
  const stem = baseName(partner.path).replace(/(?<=.)\..*/, '');
  const { before = '', after = stem } = textsOf(file) ?? {};
  return file.status !== 'renamed' && !after.split('\n').some((line) => line.includes(stem) && !before.includes(line));
}
