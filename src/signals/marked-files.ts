// Which of a commit's files a revert or an incident is about, as against those that came along.
import type { History } from '../history/table.js';
import type { Role } from './roles.js';

/** What is known before reverts and incidents are looked for. `roles` is by file, and `authors` by commit. */
export interface Known {
  roles: readonly Role[];
  authors: Uint8Array;
  maxCommitFiles: number;
}

/** A revert is about its files of the first of these groups that it has any of. */
const PRECEDENCE: Role[][] = [
  ['production'],
  ['manifest'],
  ['config'],
  ['test'],
  ['docs'],
  ['changelog', 'lockfile', 'generated'],
];

/** A fix over more production files than this is a sweep, and says nothing about any one of them. */
const MAX_FIXED_FILES = 20;

export function revertedFiles({ file }: History, changes: number[], { roles, maxCommitFiles }: Known): number[] {
  if (changes.length > maxCommitFiles) return [];
  const groups = PRECEDENCE.map((group) => changes.filter((change) => group.includes(roles[file[change]])));
  return groups.find((group) => group.length > 0) ?? [];
}

export function fixedFiles({ file }: History, changes: number[], { roles, maxCommitFiles }: Known): number[] {
  const production = changes.filter((change) => roles[file[change]] === 'production');
  return production.length > Math.min(MAX_FIXED_FILES, maxCommitFiles) ? [] : production;
}
