// What is said when an agent stops: to the agent once, and after that to the person.
import { PACKAGE_NAME } from '../../files/package.js';
import type { Assessment, Finding } from '../../gate/findings.js';
import { describeFinding } from '../../gate/wording.js';
import { counted, plainText } from '../../model/text.js';
import { DATA_NOTE, findingText, listWithin, WAY_FORWARD } from '../advice.js';
import { MAX_LIST_BYTES, type Reply } from './reply.js';
import { isNews, type Session, topicsOf } from './session.js';

export const STOP_HEADING = `${PACKAGE_NAME}: before you finish`;
const WARNINGS_SHOWN = 5;
const MAX_LINE = 600;
const NO_START = 'The start of this session was not recorded, so this covers all uncommitted changes, yours or not.';
const ASKED_ONCE = 'Change each place that needs it, and tell the person about any that you leave. This is asked once.';

export interface Review {
  /** Of the agent's own files, gravest first. */
  assessments: Assessment[];
  /** Warnings that say what this very change lacks. */
  questions: Finding[];
  notes: string[];
}

export const NOTHING_FOUND: Review = { assessments: [], questions: [], notes: [] };

interface Setting {
  mayBlock: boolean;
  knowsStart: boolean;
  /** The work tree's root, unless the agent stands in it. */
  elsewhere: string | undefined;
}

const askedTopic = ({ path, partner }: Finding): string => `stop asked ${path}\n${partner}`;

function denialLines(denied: readonly Assessment[], session: Session): string[] {
  session.markTold(denied.flatMap((finding) => topicsOf('stop blocked', finding)));
  return [listWithin(denied.map(findingText), MAX_LIST_BYTES).text, WAY_FORWARD];
}

function questionLines(questions: readonly Finding[], session: Session): string[] {
  session.markTold(questions.map(askedTopic));
  const lines = questions.map((one) => `- [warn] ${plainText(`${one.path}: ${describeFinding(one, null)}`, MAX_LINE)}`);
  return [listWithin(lines, MAX_LIST_BYTES / 2).text, ASKED_ONCE];
}

function noticeOf({ action, message }: Assessment): string {
  if (action !== 'deny') return message;
  return `the agent stopped with a denial standing. ${message} See \`${PACKAGE_NAME} check\`.`;
}

/** Waived findings are among these, so a waiver that the agent made for itself does not go unseen. */
function leftForPerson({ assessments, notes }: Review, session: Session): string[] {
  const news = assessments.filter((one) => one.omissions.length > 0 && isNews(session, 'stop noted', one));
  const cautions = notes.filter((note) => !session.wasTold(`stop caution ${note}`));
  session.markTold([
    ...news.flatMap((finding) => topicsOf('stop noted', finding)),
    ...cautions.map((note) => `stop caution ${note}`),
  ]);
  const warned = news.filter(({ action }) => action === 'warn');
  const shown = [...news.filter(({ action }) => action !== 'warn'), ...warned.slice(0, WARNINGS_SHOWN)];
  const rest = news.length - shown.length;
  return [...shown.map(noticeOf), ...(rest > 0 ? [`and ${counted(rest, 'more warning')}.`] : []), ...cautions];
}

export function verdictOn(review: Review, session: Session, { mayBlock, knowsStart, elsewhere }: Setting): Reply {
  const denied = review.assessments.filter(({ action }) => action === 'deny');
  if (denied.length === 0) session.forget('stop blocked');
  const denies = denied.some((finding) => isNews(session, 'stop blocked', finding));
  const questions = review.questions.filter((finding) => !session.wasTold(askedTopic(finding)));
  const where = elsewhere === undefined ? '' : `in the work tree ${plainText(elsewhere, MAX_LINE)}`;
  if (!mayBlock || (!denies && questions.length === 0)) {
    return { forPerson: leftForPerson(review, session).map((notice) => (where ? `${where}, ${notice}` : notice)) };
  }
  const matter = denies
    ? 'a fragile file has changed without its partners'
    : 'look at what your change may have missed';
  const lines = [
    `${STOP_HEADING}, ${matter}${where && `, ${where}`}.`,
    ...(knowsStart ? [] : [NO_START]),
    DATA_NOTE,
    ...(denies ? denialLines(denied, session) : []),
    ...(questions.length > 0 ? questionLines(questions, session) : []),
    ...review.notes.slice(0, 2).map((note) => plainText(note, MAX_LINE / 2)),
  ];
  return { refusal: lines.join('\n') };
}
