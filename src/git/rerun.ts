import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkTree } from './locate.js';
import { GitExit, gitUpTo } from './process.js';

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

/** Runs arguments that the allow-list has passed, from a folder of the work tree. */
export async function rerunGit(
  { root, gitDir }: WorkTree,
  folder: string,
  args: readonly string[],
  limits: RerunLimits,
): Promise<Rerun> {
  const cwd = existsSync(join(root, folder, '/')) ? join(root, folder) : root;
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
