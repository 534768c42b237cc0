import { PACKAGE_NAME } from '../../files/package.js';
import { type ErrorCode, MinerError, messageOf } from '../../model/errors.js';
import { plainText } from '../../model/text.js';
import { listWithin } from '../advice.js';
import type { Words } from '../clients/client.js';
import { type HookEvent, isStop } from './event.js';

/** The clients take about 2,500 tokens, or 10,000 characters, from a hook. */
const MAX_REPLY_BYTES = 9000;
/** The share of that for one list of findings, which leaves room for the frame. */
export const MAX_LIST_BYTES = 4000;
const MAX_NOTICE = 1200;

export interface Reply {
  /** Why the edit is denied, or the stop is blocked. */
  refusal?: string;
  forAgent?: string[];
  forPerson?: string[];
}

export function combined(...replies: Reply[]): Reply {
  return {
    refusal: joined(replies.flatMap((reply) => reply.refusal ?? [])),
    forAgent: replies.flatMap((reply) => reply.forAgent ?? []),
    forPerson: replies.flatMap((reply) => reply.forPerson ?? []),
  };
}

const CAUSES: Partial<Record<ErrorCode, string>> = {
  ARTIFACT_MISSING: 'the repository has no workspace.json',
  ARTIFACT_INVALID: 'workspace.json is damaged',
  NEWER_FORMAT: 'workspace.json is newer than the installed tool',
  BAD_SETTINGS: 'its settings are invalid',
  BAD_ARGUMENT: 'the event could not be read',
  NOT_A_REPOSITORY: 'this is not a git work tree',
};

/** The remedy goes to the person alone, since an agent should not rewrite what checks it. */
function noDetermination(error: unknown): Reply {
  const cause = (error instanceof MinerError && CAUSES[error.code]) || 'the check failed';
  return {
    forAgent: [`${PACKAGE_NAME}: no determination was made, because ${cause}. That is not approval.`],
    forPerson: [`no determination was made. ${messageOf(error)}`],
  };
}

export async function orNoDetermination(work: () => Promise<Reply>): Promise<Reply> {
  try {
    return await work();
  } catch (error) {
    return noDetermination(error);
  }
}

function joined(parts: readonly string[]): string | undefined {
  return listWithin([...new Set(parts)], MAX_REPLY_BYTES).text || undefined;
}

export function wordsOf(event: Pick<HookEvent, 'moment'>, { refusal, forAgent = [], forPerson = [] }: Reply): Words {
  return {
    refusal,
    context: isStop(event) ? undefined : joined(forAgent),
    notice: joined(forPerson.map((notice) => `${PACKAGE_NAME}: ${plainText(notice, MAX_NOTICE)}`)),
  };
}
