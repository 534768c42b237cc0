// Why a file is in a plan, in a form that can be checked: a word to search for, a line to open, or commits to show.
import { counted } from '../model/text.js';
import type { Candidate, Matches } from './candidates.js';
import type { TaskTerm } from './task.js';
import type { PlanReason } from './types.js';

const MAX_WORDS = 4;
const MAX_COMMITS = 2;
const SHORT_ID = 10;
/** So many of the changes that are worded most like the task are counted. */
const COUNTED = 10;

export function shortId(commit: string): string {
  return commit.slice(0, SHORT_ID);
}

/** A reason that counts commits names the first few. */
export function withCommits(reason: PlanReason, all: readonly string[] = []): PlanReason {
  const commits = all.slice(0, MAX_COMMITS);
  return commits.length > 0
    ? { ...reason, text: `${reason.text} (${commits.map(shortId).join(', ')})`, commits }
    : reason;
}

function listed(words: readonly string[]): string {
  return words
    .slice(0, MAX_WORDS)
    .map((word) => `"${word}"`)
    .join(', ');
}

/** The most telling first. A file without any does not match. */
export function reasonsFor(
  { file, at, features, text, pathWords }: Candidate,
  { paths, history }: Matches,
  telling: readonly TaskTerm[],
): PlanReason[] {
  const reasons: PlanReason[] = [];
  if (features.named > 0 || features.module > 0) reasons.push({ kind: 'named', text: 'the task names it' });
  const frame = paths.frames.get(at);
  if (frame) {
    const place = frame.name ? `, in ${frame.name}` : '';
    reasons.push({
      kind: 'stack-frame',
      text: `it is in the stack trace${place}`,
      ...(frame.name && { name: frame.name }),
    });
  }
  const [declared] = text.declared;
  if (declared)
    reasons.push({ kind: 'defines', text: `defines ${declared.name} on line ${declared.line}`, ...declared });
  const { standsOut } = text;
  if (standsOut && standsOut.name !== declared?.name)
    reasons.push({ kind: 'function', text: `matches best in ${standsOut.name}, line ${standsOut.line}`, ...standsOut });
  if (features.excerpts > 0) reasons.push({ kind: 'excerpt', text: 'has a line or a message that the task quotes' });

  const inText = text.words.filter((word) => !pathWords.includes(word));
  const worthTelling = inText.filter((word) => telling.some((term) => term.word === word));
  const words = worthTelling.length + pathWords.length > 0 ? worthTelling : inText;
  if (pathWords.length > 0) reasons.push({ kind: 'path', text: `its path has ${listed(pathWords)}` });
  if (words.length > 0) reasons.push({ kind: 'words', text: `its text has ${listed(words)}` });

  const alike = history.alike.slice(0, COUNTED);
  const commits = alike.filter(({ files }) => files.includes(file.path)).map(({ change }) => change.commit);
  const changed = `changed in ${commits.length} of the ${counted(alike.length, 'change')} worded most like the task`;
  if (commits.length > 0) reasons.push(withCommits({ kind: 'similar-changes', text: changed }, commits));
  return reasons;
}
