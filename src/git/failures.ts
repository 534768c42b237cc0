// The ways in which a run of git fails, as errors that name the remedy.
import { existsSync } from 'node:fs';
import { MinerError, systemCode } from '../model/errors.js';
import { plainText } from '../model/text.js';

/** Git ran and did not succeed. */
export class GitExit extends MinerError {
  readonly status: number | null;
  readonly stderr: string;

  constructor(args: readonly string[], status: number | null, stderr: string) {
    const command = args.find((word) => /^[a-z-]+$/.test(word) && !word.startsWith('-'));
    const said =
      plainText(
        stderr
          .trim()
          .replace(/\s*\n\s*/g, '; ')
          .replace(/\.$/, ''),
        500,
      ) || `exit status ${status}`;
    super('GIT_FAILED', `git ${command} failed: ${said}.`, 'Mend what git reports, then try again.');
    this.status = status;
    this.stderr = stderr;
  }
}

export function failureToStart(cause: Error, cwd: string): Error {
  if (systemCode(cause) !== 'ENOENT') return cause;
  return existsSync(cwd)
    ? new MinerError('GIT_NEEDED', 'git is not on the PATH.', 'Install it.', { cause })
    : new MinerError('NOT_A_REPOSITORY', `${cwd} does not exist.`, 'Give the path of a git repository.', { cause });
}

export function failureOf(args: readonly string[], cwd: string, status: number | null, stderr: string): MinerError {
  if (stderr.includes('dubious ownership')) {
    return new MinerError(
      'UNTRUSTED_REPOSITORY',
      `git reports dubious ownership of ${cwd}.`,
      'If you trust its owner, add the repository with `git config --global --add safe.directory <root>`.',
    );
  }
  return new GitExit(args, status, stderr);
}
