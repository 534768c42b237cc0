import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { destinationOf, isSamePlace, pathBelow } from '../../files/destination.js';
import { existsIn, throughSymlinks } from '../../files/disk.js';
import { MinerError } from '../../model/errors.js';
import { isWithin, repositoryPath } from '../../model/path.js';

/** Paths from the repository root. */
export interface Scope {
  /** Folders in which anything may change. */
  allow: string[];
  /** Single files that may change. */
  allowFiles: string[];
  /** Files and folders that may not change, wherever they are. */
  protect: string[];
}

export function isProtected({ protect }: Scope, path: string): boolean {
  return protect.some((guarded) => isWithin(path, guarded));
}

export function isWritable(scope: Scope, path: string): boolean {
  if (isWithin(path, '.git') || isProtected(scope, path)) return false;
  return scope.allowFiles.includes(path) || scope.allow.some((folder) => isWithin(path, folder));
}

function statsOf(root: string, path: string): Stats | undefined {
  return existsIn(root, path) ? lstatSync(join(root, path)) : undefined;
}

/** The repository path of an argument, which starts from `cwd` as git's do. */
export function argumentPath(option: string, given: string, root: string, cwd: string): string {
  if (given === '') throw new MinerError('BAD_ARGUMENT', `${option} is empty.`, 'Give a path; `.` is this folder.');
  // Counted from the top of the disk, since an absolute path may reach the repository through a symlink.
  const fromTop = repositoryPath(given, { root: '/', cwd }, (path) => existsIn('/', path)) ?? '';
  const absolute = process.platform === 'win32' ? fromTop : `/${fromTop}`;
  const path = isSamePlace(destinationOf(absolute), root) ? '' : pathBelow(root, throughSymlinks(absolute));
  if (path !== undefined && !isWithin(path, '.git')) return path;
  throw new MinerError('UNSAFE_PATH', `${option} ${given} is outside the work tree.`, `Give a path in ${root}.`);
}

function allowedFolder(given: string, root: string, cwd: string): string {
  const path = argumentPath('--allow', given, root, cwd);
  const stats = statsOf(root, path);
  if (!stats && /[*?]/.test(given)) {
    throw new MinerError('BAD_ARGUMENT', `--allow ${given} is a pattern.`, 'Name each folder.');
  }
  if (!stats || stats.isDirectory()) return path;
  const [what, remedy] = stats.isSymbolicLink() ? ['a symlink', 'Name its target.'] : ['a file', 'Use --allow-file.'];
  throw new MinerError('BAD_ARGUMENT', `--allow ${given} is ${what}.`, remedy);
}

function allowedFile(given: string, root: string, cwd: string): string {
  const path = argumentPath('--allow-file', given, root, cwd);
  if (!statsOf(root, path)?.isDirectory()) return path;
  throw new MinerError('BAD_ARGUMENT', `--allow-file ${given} is a folder.`, 'Use --allow.');
}

/** Protecting a symlink protects what it leads to as well. */
function protectedPaths(given: string, root: string, cwd: string): string[] {
  const path = argumentPath('--protect', given, root, cwd);
  return [path, pathBelow(root, destinationOf(join(root, path))) ?? path];
}

export function resolveScope(given: Scope, root: string, cwd: string): Scope {
  if (given.allow.length + given.allowFiles.length === 0) {
    throw new MinerError('BAD_ARGUMENT', 'The scope is empty.', 'Give --allow <dir> or --allow-file <file>.');
  }
  const distinct = (paths: string[]): string[] => [...new Set(paths)].sort();
  return {
    allow: distinct(given.allow.map((path) => allowedFolder(path, root, cwd))),
    allowFiles: distinct(given.allowFiles.map((path) => allowedFile(path, root, cwd))),
    protect: distinct(given.protect.flatMap((path) => protectedPaths(path, root, cwd))),
  };
}

/** Paths of the scope where nothing is: yet to be made, or misspelt. */
export function absentPaths({ allow, allowFiles, protect }: Scope, root: string): string[] {
  return [...allow, ...allowFiles, ...protect].filter((path) => !existsIn(root, path));
}
