import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { MinerError } from '../model/errors.js';

export interface Location {
  /** The work tree, with symlinks resolved; undefined in a bare repository. */
  root: string | undefined;
  /** This work tree's own git folder. */
  gitDir: string;
  /** The git folder that linked worktrees share. */
  commonDir: string;
}

export type WorkTree = Location & { root: string };

function commonDirOf(gitDir: string): string {
  const pointer = join(gitDir, 'commondir');
  return existsSync(pointer) ? resolve(gitDir, readFileSync(pointer, 'utf8').trim()) : gitDir;
}

function locationOf(gitDir: string, root: string | undefined): Location | undefined {
  if (!existsSync(join(gitDir, 'HEAD'))) return undefined;
  const commonDir = commonDirOf(gitDir);
  return existsSync(join(commonDir, 'objects')) ? { root, gitDir, commonDir } : undefined;
}

function locationAt(folder: string): Location | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return locationOf(folder, undefined);
  if (!statSync(dotGit).isFile()) return locationOf(dotGit, folder);
  const target = /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1] ?? '';
  const location = locationOf(resolve(folder, target), folder);
  if (location) return location;
  throw new MinerError('NOT_A_REPOSITORY', `${dotGit} points to no repository.`, 'Run `git worktree repair`.');
}

/** The repository around a path, found as git finds it but without starting git. */
export function findRepository(start: string): Location | undefined {
  if (!existsSync(start)) return undefined;
  for (let folder = realpathSync(start); ; folder = dirname(folder)) {
    const location = locationAt(folder);
    if (location || folder === dirname(folder)) return location;
  }
}

export function locateRepository(start: string): Location {
  const location = findRepository(start);
  if (location) return location;
  const problem = existsSync(start) ? 'is not in a git repository' : 'does not exist';
  throw new MinerError(
    'NOT_A_REPOSITORY',
    `${resolve(start)} ${problem}.`,
    'Run this in one, or give the path of one.',
  );
}

/** Whether files of the index may be absent from the disk. */
export function mayBeSparse({ gitDir }: Location): boolean {
  return existsSync(join(gitDir, 'info/sparse-checkout'));
}

export function locateWorkTree(start: string): WorkTree {
  const { root, gitDir, commonDir } = locateRepository(start);
  if (root !== undefined) return { root, gitDir, commonDir };
  throw new MinerError('NOT_A_REPOSITORY', `${gitDir} has no work tree.`, 'Run this in a checkout.');
}
