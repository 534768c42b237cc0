// What action.yml runs: check a pull request, annotate its lines, and keep one comment up to date.
import { appendFileSync } from 'node:fs';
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
import { Api } from './api.js';
import { Conversation } from './comment.js';
import { type Proposal, proposalOfEvent, requireCheckedOut } from './event.js';

const { env } = process;
const MAX_FAILURE = 2000;

function append(file: string | undefined, text: string): void {
  if (file) appendFileSync(file, text);
}

/** Only news starts a comment. Where none can be written, the page goes to the job summary; returns any warning. */
async function publish({ request }: Proposal, page: string, isNews: boolean): Promise<string[]> {
  const api = Api.ofJob();
  let isDue = isNews;
  let warnings: string[] = [];
  try {
    if (request && api) {
      const conversation = new Conversation(api, request.number);
      const earlier = await conversation.find();
      isDue ||= earlier !== undefined;
      if (isDue) await conversation.write(page, earlier);
      return [];
    }
  } catch (error) {
    // A fork's token cannot comment, and nobody can change that.
    const remedy = 'See the job summary, and give the job "pull-requests: write".';
    if (!request?.isFork) warnings = [`The comment could not be brought up to date: ${messageOf(error)}. ${remedy}`];
  }
  if (isDue) append(env.GITHUB_STEP_SUMMARY, page);
  return warnings;
}

function inputs(proposal: Proposal): { base: string; failOn: 'deny' | 'warn' | 'never' } {
  const failOn = env.INPUT_FAIL_ON || 'deny';
  if (failOn !== 'deny' && failOn !== 'warn' && failOn !== 'never')
    throw new MinerError('BAD_ARGUMENT', `fail-on is "${failOn}".`, 'Give deny, warn or never.');
  const base = env.INPUT_BASE || proposal.base;
  if (base) return { base, failOn };
  throw new MinerError(
    'BAD_ARGUMENT',
    'This event has no pull request.',
    'Run on pull_request or merge_group, or give `base`.',
  );
}

/** A queue that squashes may drop the request's own messages, and the waivers in them. */
async function queuedMessages({ queued }: Proposal): Promise<{ squashed: string[]; warnings: string[] }> {
  const api = Api.ofJob();
  const squashed: string[] = [];
  if (!api || queued === undefined) return { squashed, warnings: [] };
  try {
    for await (const { commit } of api.list<{ commit: { message: string } }>(
      `${api.repository}/pulls/${queued}/commits`,
    ))
      squashed.push(commit.message);
    return { squashed, warnings: [] };
  } catch (error) {
    const remedy = 'Give the job "pull-requests: read".';
    return { squashed, warnings: [`The waivers of the request could not be read: ${messageOf(error)}. ${remedy}`] };
  }
}

async function check(proposal: Proposal): Promise<ExitCode> {
  const { base, failOn } = inputs(proposal);
  if (proposal.head) await requireCheckedOut(proposal.head);
  const { squashed, warnings } = await queuedMessages(proposal);
  const checked = await runCheck({ base, squashed }).catch((error) => {
    if (error instanceof MinerError && error.code === 'ARTIFACT_MISSING')
      return runCheck({ base, squashed, mine: true });
    throw error;
  });
  const { result, gate } = checked;
  const view = viewOf(result, gate, { base, failOn: failOn === 'never' ? 'deny' : failOn });
  const places = await placesOf(checked);
  const page = await markdownPage(view, places, gate, 'the earlier findings are gone');
  warnings.push(...(await publish(proposal, page, interrupts(result.action))));
  for (const line of githubLines(view, places, warnings)) print(line);
  append(env.GITHUB_OUTPUT, `action=${result.action}\n`);
  return failOn !== 'never' && compareActions(result.action, failOn) <= 0 ? EXIT.finding : EXIT.nothingToReport;
}

/** A check that could not run says so in an earlier comment, which would otherwise pass for its answer. */
export async function run(): Promise<ExitCode> {
  const proposal = proposalOfEvent();
  try {
    return await check(proposal);
  } catch (error) {
    const cause = messageOf(error).slice(0, MAX_FAILURE);
    print(annotation({ level: 'error', properties: {}, lines: [cause] }));
    await publish(proposal, `### ${PACKAGE_NAME}: the check could not run\n\n${sentence(cause)}\n`, false);
    return EXIT.couldNotRun;
  }
}
