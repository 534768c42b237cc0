// The lines of a page or a script that state something as true today.
import type { Place } from '../model/reasons.js';
import { withoutComments } from '../syntax/comments.js';
import { editOf } from './edit.js';
import { isPage } from './file-names.js';
import type { TextFile, Tree } from './tree.js';
import { LONGEST_LINE } from './words.js';

const PAST =
  /\b(?:deprecated|removed|renamed|replace[sd]|formerly|previously|legacy|obsolete|no longer|used to|instead of|version(?:changed|added)|prior to|old|was|were)\b/i;
/** So many lines around a mention may say that it is of the past. */
const REACH = 2;

/** A sentence that the change itself writes, or that speaks of the past, is right to name what is gone. */
export function linesInPage(file: TextFile, pattern: Pick<RegExp, 'test'>, tree: Tree): Place[] {
  const isMatch = (line: string): boolean => line.length <= LONGEST_LINE && pattern.test(line);
  const all = file.text.split('\n');
  const matching = all.flatMap((line, at) => (isMatch(line) ? at : []));
  if (matching.length === 0) return [];
  const change = isPage(file) && tree.changeOf(file.path);
  const written = new Set(
    change ? editOf(change)?.blocks.flatMap(({ removed, added }) => (removed.length > 0 ? [] : added)) : [],
  );
  const code = withoutComments(file.path, file.text).split('\n');
  const isPast = (at: number): boolean =>
    isPage(file) && all.slice(Math.max(0, at - REACH), at + REACH + 1).some((line) => PAST.test(line));
  return matching
    .filter((at) => isMatch(code[at]) && !written.has(all[at]) && !isPast(at))
    .map((at) => ({ path: file.path, line: at + 1 }));
}
