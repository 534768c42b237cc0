import { join } from 'node:path';
import { GitExit } from './failures.js';
import type { WorkTree } from './locate.js';
import { gitUpTo } from './process.js';
import { entryAt } from './work-tree.js';

/** Configuration that would start a program, enter a submodule, or change what a recorded command prints. */
const NEUTRAL_CONFIG = [
  'log.showSignature=false',
  'format.pretty=medium',
  'log.date=default',
  'log.decorate=false',
  'log.follow=false',
  'diff.submodule=short',
  'submodule.recurse=false',
  'color.ui=false',
  'color.diff=false',
  'color.grep=false',
  'i18n.logOutputEncoding=UTF-8',
].flatMap((setting) => ['-c', setting]);

export interface RerunLimits {
  seconds: number;
  bytes: number;
}

export type Rerun = { output: string; cut: boolean } | { failure: string };

async function rerun(
  { root, gitDir }: WorkTree,
  folder: string,
  args: readonly string[],
  limits: RerunLimits,
): Promise<Rerun> {
  const cwd = entryAt(root, folder)?.isDirectory() ? join(root, folder) : root;
  // Committed files can make the folder look like a bare repository with its own configuration, so git may not search.
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: root };
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  try {
    const { bytes, cut } = await gitUpTo(limits.bytes, ['--no-pager', ...NEUTRAL_CONFIG, ...args], {
      cwd,
      env,
      signal,
    });
    return { output: bytes.toString(), cut };
  } catch (error) {
    if (signal.aborted) return { failure: `it ran for over ${limits.seconds} seconds` };
    if (!(error instanceof GitExit)) throw error;
    return { failure: `git said: ${error.stderr.trim().split('\n')[0] || `exit status ${error.status}`}` };
  }
}

/** Runs arguments that the allow-list has passed, from a folder of the work tree. */
export async function rerunGit(
  tree: WorkTree,
  folder: string,
  args: readonly string[],
  limits: RerunLimits,
): Promise<Rerun> {
  if (args[0] !== 'grep') return rerun(tree, folder, args, limits);
  // On disk, grep reads through a linked folder. Only git knows whether an operand is a path or a commit to search.
  const ofIndex = await rerun(tree, folder, args.toSpliced(1, 0, '--cached'), limits);
  const namesCommit = 'failure' in ofIndex && ofIndex.failure === 'git said: fatal: both --cached and trees are given';
  return namesCommit ? rerun(tree, folder, args, limits) : ofIndex;
}
