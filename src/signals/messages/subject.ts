// The first line of a message: its key, its pull request and its kind.
import { wording } from './references.js';

/** Longer subjects are cut, which bounds the work of every pattern that reads one. */
const MAX_SUBJECT = 300;

const OWN_PULL = / ?\((?:[#!]|pull request #)(\d{1,9})\)$/;
const PULL_TRAILER = /^PR-URL: \S{1,200}\/pull\/(\d{1,9})/m;

export function splitMessage(message: string): { subject: string; body: string } {
  const text = message.trimStart();
  const lineEnd = text.indexOf('\n');
  const end = Math.min(lineEnd < 0 ? text.length : lineEnd, MAX_SUBJECT);
  return { subject: text.slice(0, end).trimEnd(), body: text.slice(end) };
}

/** The pull request that a squashed or rebased commit says it landed, or 0. */
export function pullOf(subject: string, body: string): number {
  const match =
    (subject.endsWith(')') ? OWN_PULL.exec(subject) : null) ??
    (body.includes('PR-URL') ? PULL_TRAILER.exec(body) : null);
  return match ? Number(match[1]) : 0;
}

export function withoutOwnPull(subject: string): string {
  return subject.endsWith(')') ? subject.replace(OWN_PULL, '') : subject;
}

/** FNV-1a, blind to what changes when a subject is quoted: letter case, spaces, punctuation, emoji, the pull request. */
export function subjectKeyOf(subject: string): number {
  const text = withoutOwnPull(subject.startsWith('Merged PR ') ? subject.replace(/^Merged PR \d+/, '') : subject);
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const lower = code | 32;
    const isForeignLetter = code > 127 && (code < 0x2000 || (code > 0x303f && code < 0xd800));
    if (isForeignLetter || (code >= 48 && code <= 57)) hash = Math.imul(hash ^ code, 0x01000193);
    else if (lower >= 97 && lower <= 122) hash = Math.imul(hash ^ lower, 0x01000193);
  }
  return hash;
}

const FIX = wording`\b(?:
  (?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|segfaults?|panics?|leaks?|deadlock|race|overflow|use-after-free|
  unbreak|repair(?:ed)?|correct(?:ed|ly)?|incorrect(?:ly)?|wrong|broken
)\b|修[复復正]`;
const OTHER_TYPE = /^(?:feat|feature|new|chore|refactor|release)(?:\([^)]*\))?!?:/i;

const TIDIED = wording`(?:docs?|documentation|docstrings?|readme|changelog|comments?|lint(?:ing|er)?|
  whitespace|indentation|formatting|(?:code |coding )?style)`.source;
/** "Fix comment parsing" is a real fix, so the words of `TIDIED` count only where they are all that was fixed. */
const HOUSEKEEPING = wording`
  \b(?:typos?|typofix(?:es)?|spelling|misspel\w+|grammar|wording|
    (?:compiler?|compilation|build|clang|gcc|lint|sparse|avoid|silence|fix(?:e[sd])?) warnings?)\b|
  ^(?:docs?|documentation|style|lint|tests?|ci|l10n)(?:\([^)]*\))?!?:|^\w+\((?:docs?|lint|tests?|ci|e2e|evals?)\)|
  \b(?:fix\w*:?|in) (?:(?:an?|the|some|broken|minor) ){0,2}${TIDIED}
    (?: (?:error|issue|warning|violation|link)s?\b|\W*$| \(#| (?:in|for|of) )|
  \b${TIDIED} fix(?:es)?\b`;

/** Whether the subject is about typos, docs, tests or lint. */
export function isHousekeeping(subject: string): boolean {
  return HOUSEKEEPING.test(subject);
}

export function isFix(subject: string): boolean {
  return FIX.test(subject) && !OTHER_TYPE.test(subject) && !isHousekeeping(subject);
}

/** Several times quicker than the pattern below, and true of all that it matches. */
const MAY_BE_RELEASE = /\d|version/i;
const RELEASE = wording`^v?\d+\.\d|\d[.-]?(?:dev|snapshot)\b|
  \b(?:bump\w*|next|development|set) (?:the )?version|\bversion bump|
  \b(?:release[sd]?|version(?: number)?|back to):? (?:to )?v?\d+\.\d`;

export function isRelease(subject: string): boolean {
  return MAY_BE_RELEASE.test(subject) && RELEASE.test(subject);
}

const BUMP = wording`^(?:[^:]{1,30}: |\[security\] )?
  (?:(?:bump|upgrade)s?(?::| .*(?:\d\.\d|\bto\b))|update dependenc)|^\w+\(deps(?:-dev)?\)`;

/** Whether the subject updates a dependency. */
export function isBump(subject: string): boolean {
  return BUMP.test(subject);
}
