// Boils a commit message down to the few facts that the signals need.
import { MARK, type MessageFacts } from '../../history/table.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { detached, plainText } from '../../model/text.js';
import type { AccountSettings } from './accounts.js';
import { CREDIT_KEYWORDS, creditReader } from './credits.js';
import { INCIDENT_KEYWORDS } from './incident-rules.js';
import { readIncident } from './incident-wording.js';
import { topicScanner } from './keywords.js';
import { ownWords, REVERT_KEYWORDS, type RevertWording, readRevert } from './revert-wording.js';
import { isBump, isFix, isRelease, pullOf, splitMessage, subjectKeyOf } from './subject.js';

/** `incident` is the label of one. */
export type Note = { revert?: RevertWording; incident?: string };

const MAX_LABEL = 40;

const TOPIC = { revert: 1, incident: 2, credit: 4 };

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'im');
  } catch (error) {
    const cause = `"incidentPatterns" holds a broken pattern: ${plainText(messageOf(error), 200)}.`;
    throw new MinerError('BAD_SETTINGS', cause, 'Write it as a JavaScript regular expression.', { cause: error });
  }
}

/** What the first of the user's own patterns matched. */
function ownLabel(patterns: readonly RegExp[], message: string): string | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(message);
    if (match) return detached(plainText(match[0].slice(0, 200).trim(), MAX_LABEL)) || 'incident';
  }
  return undefined;
}

export function messageReader(
  incidentPatterns: readonly string[],
  settings: AccountSettings = {},
): (message: string) => MessageFacts<Note> {
  const ownPatterns = incidentPatterns.map(compile);
  const creditsIn = creditReader(settings);
  // Most messages hold no keyword, and then their body is read by this and by nothing else.
  const topicsOf = topicScanner([REVERT_KEYWORDS, INCIDENT_KEYWORDS, CREDIT_KEYWORDS]);
  return (written) => {
    const message = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
    const { subject, body } = splitMessage(message);
    const topics = topicsOf(message);
    const revert = topics & TOPIC.revert ? readRevert(subject, body) : undefined;
    const words = revert ? ownWords(subject) : subject;
    const incident =
      ownLabel(ownPatterns, message) ?? (topics & TOPIC.incident ? readIncident(words, body) : undefined);
    const credits = topics & TOPIC.credit ? creditsIn(body) : 0;
    const marks = (isFix(words) ? MARK.fix : 0) | credits | (revert ? MARK.revert : 0);
    const facts: MessageFacts<Note> = { subjectKey: subjectKeyOf(subject), pull: pullOf(subject, body), marks };
    if (revert || incident) facts.note = { ...(revert && { revert }), ...(incident && { incident }) };
    else if (isRelease(subject)) facts.marks |= MARK.release;
    if (credits && isBump(subject)) facts.marks |= MARK.bump;
    return facts;
  };
}
