// What action.yml runs: check a pull request, annotate its lines, and keep one comment up to date.
import { appendFileSync, readFileSync } from 'node:fs';
import { runCheck } from '../../../check/check.js';
import { sentence } from '../../../editor/markdown.js';
import { PACKAGE_NAME } from '../../../files/package.js';
import { compareActions, interrupts } from '../../../gate/findings.js';
import { MinerError, messageOf } from '../../../model/errors.js';
import { EXIT, type ExitCode, print } from '../../output.js';
import { annotation, githubLines } from '../github-format.js';
import { markdownPage } from '../markdown-format.js';
import { placesOf } from '../places.js';
import { viewOf } from '../view.js';
import { Conversation } from './comment.js';

const { env } = process;
const MAX_FAILURE = 2000;

interface PullRequest {
  number: number;
  base: { ref: string };
  head: { repo: { full_name: string } | null };
}

function pullRequest(): PullRequest | undefined {
  return env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')).pull_request : undefined;
}

function append(file: string | undefined, text: string): void {
  if (file) appendFileSync(file, text);
}

/** Only news starts a comment. Where none can be written, the page goes to the job summary; returns any warning. */
async function publish(request: PullRequest | undefined, page: string, isNews: boolean): Promise<string[]> {
  const { GITHUB_API_URL: api, GITHUB_REPOSITORY: repository, INPUT_TOKEN: token } = env;
  let isDue = isNews;
  let warnings: string[] = [];
  try {
    if (request && api && repository && token) {
      const conversation = new Conversation(api, token, repository, request.number);
      const earlier = await conversation.find();
      isDue ||= earlier !== undefined;
      if (isDue) await conversation.write(page, earlier);
      return [];
    }
  } catch (error) {
    // A fork's token cannot comment, and nobody can change that.
    const isFork = request?.head.repo?.full_name !== repository;
    const remedy = 'See the job summary, and give the job "pull-requests: write".';
    if (!isFork) warnings = [`The comment could not be brought up to date: ${messageOf(error)}. ${remedy}`];
  }
  if (isDue) append(env.GITHUB_STEP_SUMMARY, page);
  return warnings;
}

function inputs(request: PullRequest | undefined): { base: string; failOn: 'deny' | 'warn' | 'never' } {
  const failOn = env.INPUT_FAIL_ON || 'deny';
  if (failOn !== 'deny' && failOn !== 'warn' && failOn !== 'never')
    throw new MinerError('BAD_ARGUMENT', `fail-on is "${failOn}".`, 'Give deny, warn or never.');
  const base = env.INPUT_BASE || (request && `origin/${request.base.ref}`);
  if (base) return { base, failOn };
  throw new MinerError('BAD_ARGUMENT', 'This event has no pull request.', 'Run on pull_request, or give `base`.');
}

async function check(request: PullRequest | undefined): Promise<ExitCode> {
  const { base, failOn } = inputs(request);
  const checked = await runCheck({ base }).catch((error) => {
    if (error instanceof MinerError && error.code === 'ARTIFACT_MISSING') return runCheck({ base, mine: true });
    throw error;
  });
  const { result, gate } = checked;
  const view = viewOf(result, gate, { base, failOn: failOn === 'never' ? 'deny' : failOn });
  const places = await placesOf(checked);
  const page = await markdownPage(view, places, gate, 'the earlier findings are gone');
  const warnings = await publish(request, page, interrupts(result.action));
  for (const line of githubLines(view, places, warnings)) print(line);
  append(env.GITHUB_OUTPUT, `action=${result.action}\n`);
  return failOn !== 'never' && compareActions(result.action, failOn) <= 0 ? EXIT.finding : EXIT.nothingToReport;
}

/** A check that could not run says so in an earlier comment, which would otherwise pass for its answer. */
export async function run(): Promise<ExitCode> {
  const request = pullRequest();
  try {
    return await check(request);
  } catch (error) {
    const cause = messageOf(error).slice(0, MAX_FAILURE);
    print(annotation({ level: 'error', properties: {}, lines: [cause] }));
    await publish(request, `### ${PACKAGE_NAME}: the check could not run\n\n${sentence(cause)}\n`, false);
    return EXIT.couldNotRun;
  }
}
