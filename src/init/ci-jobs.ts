// The CI jobs are the examples that the package ships, with their placeholders filled in.
import { readFileSync } from 'node:fs';
import { readConfig } from '../agents/install/config-file.js';
import { packageFile } from '../files/package.js';
import { MinerError } from '../model/errors.js';
import { plainText } from '../model/text.js';
import { GITLAB_JOBS, includeStep, inOwnStage } from './gitlab.js';
import type { Step } from './plan.js';

export type Host = 'github' | 'gitlab';

/** Where the jobs get workspace-miner from. */
export interface Sources {
  /** Its repository on GitHub, as `owner/name@ref`. */
  action?: string;
  /** A URL for `npm install`. Default: the repository of `action`. */
  package?: string;
}

const CHECKS = 'checks each pull request';
const REGENERATES = 'regenerates the artifact on a schedule';

interface Job {
  example: string;
  path: string;
  purpose: string;
  needs: keyof Sources;
  /** What only the forge's settings can give it. */
  permission?: string;
}

const JOBS: Record<Host, Job[]> = {
  github: [
    { example: 'workspace-check.yml', path: '.github/workflows/workspace-check.yml', purpose: CHECKS, needs: 'action' },
    {
      example: 'workspace-regenerate.yml',
      path: '.github/workflows/workspace-regenerate.yml',
      purpose: REGENERATES,
      needs: 'package',
      permission:
        'Turn on "Allow GitHub Actions to create and approve pull requests" in the settings of the repository.',
    },
  ],
  gitlab: [
    {
      example: 'workspace-miner.yml',
      path: GITLAB_JOBS,
      purpose: `checks each merge request, and ${REGENERATES}`,
      needs: 'package',
      permission:
        'Add a pipeline schedule, and an access token with the api scope as the masked, protected variable WORKSPACE_MINER_TOKEN.',
    },
  ],
};

/** A comment that starts with EDIT, and the line below it, which ends in the placeholder. */
const PLACEHOLDER = /^ *# EDIT:.*\n(?: *#.*\n)*(.*: ).*/m;

/** Only SSH needs a user's name in the URL. Elsewhere, that place often holds a token. */
const HOLDS_SECRET = /\/\/[^/@]*:[^/@]*@|https?:\/\/[^/@]*@|[?&][\w-]*token=/i;

function checked({ action, package: url }: Sources): Sources {
  const refuse = (flag: string, value: string, remedy: string): never => {
    throw new MinerError('BAD_ARGUMENT', `${flag} is "${plainText(value, 200)}".`, remedy);
  };
  if (action !== undefined && !/^\w[\w-]*\/[\w.-]+@\w[\w./-]*$/.test(action))
    refuse('--action', action, 'Write it as <owner>/<repository>@<commit or tag>.');
  if (url !== undefined && !/^[a-z+]+:[\w%&+./:=?@#~-]*[\w/=]$/.test(url))
    refuse('--package', url, 'Give the URL of a tarball, or git+https://<host>/<path>.git#<commit>.');
  if (url !== undefined && HOLDS_SECRET.test(url))
    throw new MinerError(
      'BAD_ARGUMENT',
      '--package holds a password or a token.',
      'Leave it out: the file will be committed.',
    );
  return { action, package: url ?? (action && `git+https://github.com/${action.replace('@', '.git#')}`) };
}

function jobStep(root: string, host: Host, job: Job, source: string | undefined): Step {
  const { example, path, purpose, needs, permission } = job;
  const text = readFileSync(packageFile(`examples/ci/${host}/${example}`), 'utf8');
  const blank = (host === 'gitlab' ? inOwnStage(root, text) : text).replace(/^# Copy .*\n/m, '');
  const before = readConfig(root, path);
  const after = source === undefined ? blank : blank.replace(PLACEHOLDER, (_, key) => key + source);
  if (before !== undefined && before !== blank) return { path, before, after: before, purpose: 'it exists already' };
  const fill = `Fill in the line marked EDIT in ${path}, or run init again with --${needs}.`;
  return {
    path,
    before,
    after,
    purpose,
    todo: source === undefined ? [fill, permission].join(' ').trim() : permission,
  };
}

export function ciSteps(root: string, host: Host, given: Sources): Step[] {
  const sources = checked(given);
  const jobs = JOBS[host].map((job) => jobStep(root, host, job, sources[job.needs]));
  return host === 'gitlab' ? [...jobs, includeStep(root)] : jobs;
}
