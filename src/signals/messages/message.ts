// Boils a commit message down to the few facts that the signals need.
import { MARK, type MessageFacts } from '../../history/table.js';
import { detached } from '../../model/text.js';
import type { AccountSettings } from './accounts.js';
import { CREDIT_KEYWORDS, creditReader } from './credits.js';
import { inWords } from './emoji.js';
import { FOREIGN_INCIDENT_KEYWORDS } from './foreign-incident-rules.js';
import { type Landing, landingOf } from './forges.js';
import { FAMILIES } from './incident-rules.js';
import { readIncident } from './incident-wording.js';
import { topicScanner } from './keywords.js';
import { type OwnPatterns, ownPatterns } from './own-patterns.js';
import { FOREIGN_REVERT_KEYWORDS, REVERT_KEYWORDS } from './revert-rules.js';
import { ownWords, type RevertWording, readRevert } from './revert-wording.js';
import { isBump, isFix, isRelease, pullOf, splitMessage, subjectKeyOf } from './subject.js';

export interface Note {
  revert?: RevertWording;
  /** The label of an incident. */
  incident?: string;
  /** The commit landed a branch named as a hotfix. */
  hotfix?: 'landed' | 'intoDevelop';
  /** The id that `git cherry-pick -x` recorded. */
  pickedFrom?: string;
}

export type MessageReader = ((message: string) => MessageFacts<Note>) & Pick<OwnPatterns, 'guard'>;

/** The keywords of the topics below, then those of each family of incident rules. */
const KEYWORDS = [REVERT_KEYWORDS, CREDIT_KEYWORDS, ['(cherry picked'], ...FAMILIES.map(({ keywords }) => keywords)];
const TOPIC = { revert: 1, credit: 2, pick: 4, foreignIncident: 1 << KEYWORDS.length };
const FIRST_FAMILY = KEYWORDS.length - FAMILIES.length;

const BEYOND_LATIN = /[\u0400-\uffff]/;
const HOTFIX_BRANCH = /(?:^|\/)hot-?fix(?:es)?(?![a-z])/i;
/** The title that a forge proposes for such a branch. */
const BRANCH_AS_TITLE = /^(?:merged? )?hot-?fix\//i;
const DEVELOP_BRANCH = /^(?:dev|develop(?:ment)?|next|staging)$/i;
const PICKED_FROM = /^\(cherry picked from commit ([0-9a-f]{7,64})\)/m;

function hotfixOf(title: string, landing: Landing | undefined): Note['hotfix'] {
  if (!HOTFIX_BRANCH.test(landing?.branch ?? '') && !BRANCH_AS_TITLE.test(title)) return undefined;
  return DEVELOP_BRANCH.test(landing?.into ?? '') ? 'intoDevelop' : 'landed';
}

/** The name of a branch can hold a ticket or an advisory. Its other words are too few to go by. */
function incidentInName(subject: string, { branch }: Landing): string | undefined {
  const name = branch === '' ? subject : branch;
  return /INC-|CVE-|GHSA-|from fork/.test(name) ? readIncident(name, '') : undefined;
}

export function messageReader(
  incidentPatterns: readonly string[],
  settings: AccountSettings & { revertPatterns?: readonly string[] } = {},
): MessageReader {
  const { labelIn, guard } = ownPatterns({ incidentPatterns, revertPatterns: settings.revertPatterns ?? [] });
  const creditsIn = creditReader(settings);
  // Most messages hold no keyword, and then their body is read by this and by nothing else.
  const scan = topicScanner(KEYWORDS);

  function topicsOf(message: string): number {
    if (!BEYOND_LATIN.test(message)) return scan(message);
    const revert = FOREIGN_REVERT_KEYWORDS.test(message) ? TOPIC.revert : 0;
    return scan(message) | revert | (FOREIGN_INCIDENT_KEYWORDS.test(message) ? TOPIC.foreignIncident : 0);
  }

  function read(written: string): MessageFacts<Note> {
    const message = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
    const { subject, body } = splitMessage(message);
    const landing = landingOf(subject, body);
    const ownTitle = landing?.title ?? subject;
    const title = inWords(ownTitle);
    const ownBody = landing && !landing.ownsBody ? '' : body;
    const topics = topicsOf(message) | (title === ownTitle ? 0 : scan(title));

    const isOwnRevert = labelIn('revertPatterns', message) !== undefined;
    const revert = topics & TOPIC.revert || isOwnRevert ? readRevert(title, ownBody, isOwnRevert) : undefined;
    const words = revert ? ownWords(title) : title;
    let incident = labelIn('incidentPatterns', message);
    let hotfix: Note['hotfix'];
    const families = topics >> FIRST_FAMILY;
    if (families !== 0) {
      hotfix = hotfixOf(words, landing);
      incident ??=
        readIncident(words.replace(BRANCH_AS_TITLE, ''), ownBody, families) ??
        (landing && incidentInName(subject, landing));
    }
    const pickedFrom = topics & TOPIC.pick ? PICKED_FROM.exec(body)?.[1] : undefined;

    let marks = (isFix(words) ? MARK.fix : 0) | (revert ? MARK.revert : 0);
    if (topics & TOPIC.credit) marks |= creditsIn(body) | (isBump(title) ? MARK.bump : 0);
    if (!revert && !incident && isRelease(subject)) marks |= MARK.release;
    const facts: MessageFacts<Note> = {
      subjectKey: subjectKeyOf(subject),
      pull: landing?.pull || pullOf(subject, body),
      marks,
    };
    if (revert || incident || hotfix || pickedFrom) {
      facts.note = {
        ...(revert && { revert }),
        ...(incident && { incident }),
        ...(hotfix && { hotfix }),
        ...(pickedFrom && { pickedFrom: detached(pickedFrom) }),
      };
    }
    return facts;
  }

  return Object.assign(read, { guard });
}
