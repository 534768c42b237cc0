// The ground that an edit is mostly about lines or quoted texts that the other file has too.
import { baseName } from '../../model/path.js';
import type { Clue } from '../clues.js';
import { isCommentLine } from '../definitions.js';
import { type Edit, IMPORT, type Word } from '../edit.js';
import { RARE } from '../ties.js';
import { holds } from '../words.js';
import { HABIT, inOther, is, type Pair } from './pair.js';

/** In changed lines of code. A larger edit removes lines for reasons of its own. */
const FOCUSED_EDIT = 40;
/** In characters. A line under `telling` stands in unrelated files too. */
const LINE = { shortest: 16, telling: 26 };
const MAX_COMPARED = 40;
/** A variable or a parameter, which says nothing away from its function. */
const FRAGMENT = /^\s*(?:[\w.]+[ *&]+)+\w+(?:\[\w*\])?(?: = \w+)?[;,)]\s*$|^\s*[\w.]+,?$/;
/** Three words make a message, which a test has only because it expects it. */
const MESSAGE = /\w \w+ \w/;

type Lost = Pick<Word, 'text' | 'block'>;

/** Whether most of a line is still there. Otherwise it was taken out, or its place was written anew. */
function isTouchedUp({ text, block }: Lost): boolean {
  const words = text.match(/\w+/g) ?? [];
  return block.added
    .slice(0, MAX_COMPARED)
    .some((line) => 2 * words.filter((word) => line.includes(word)).length >= words.length);
}

export function sameText(pair: Pair): Clue | undefined {
  const { ties, edit, tie, own, other, hashes, habit, whole, scene } = pair;
  if (edit.code > FOCUSED_EDIT || is(own, 'lockfile') || is(other, 'lockfile', 'changelog')) return undefined;
  const isNamesake = baseName(own.path) === baseName(other.path) && habit >= HABIT.strong;
  const isCode = (line: string): boolean => is(own, 'docs') || !(isCommentLine(line) || IMPORT.test(line));
  // What the changed file keeps elsewhere, or the change moves to another, was not meant to go everywhere.
  const isGone = (text: string): boolean =>
    !ties.changed.file.texts?.after.includes(text) &&
    !whole.change.some(({ changed }) =>
      changed.edit?.blocks.some(({ added }) => added.some((one) => one.includes(text))),
    );
  const held = (lost: Edit['lost']): Lost[] =>
    [...lost]
      .filter(([hash]) => holds(hashes, hash) && (isNamesake || (scene.holders.get(hash)?.length ?? 0) <= RARE))
      .map(([, one]) => one)
      .filter(
        ({ text, block }) => block.removed.some((line) => line.includes(text) && isCode(line)) && isGone(text.trim()),
      );
  const isTelling = (one: Lost): boolean => {
    const { length } = one.text.trim();
    const isLong = length >= LINE.telling || (length >= LINE.shortest && (isNamesake || habit >= HABIT.strong));
    return isLong && !FRAGMENT.test(one.text) && (!is(own, 'production', 'test') || isTouchedUp(one));
  };
  const lines = held(edit.lost).filter(isTelling);
  // Between two apostrophes of a sentence lies no quotation.
  const quoted = held(edit.lostQuoted).filter(({ text }) => !/^(?:[std]|re|ll|ve)? /.test(text));
  // Tests copy each other's lines, and prose quotes code, without the copies having to agree.
  const mustAgree =
    edit.added > 0 && !(is(own, 'test') && is(other, 'test')) && (!is(own, 'docs') || is(other, 'docs'));
  const fits = (count: number, all: number, share: number): boolean =>
    count > 0 && (tie.patchShare >= 0.75 || (mustAgree && count >= share * all));
  if (fits(lines.length, edit.lost.size, 0.3)) return inOther('shared-line', pair, lines[0]);
  const expected = is(own, 'production') && is(other, 'test') && quoted.find(({ text }) => MESSAGE.test(text));
  // Code that is simply taken out takes its texts along, and they stay right elsewhere.
  const altered = quoted.filter(({ block }) => block.added.length > 0 || habit >= HABIT.strong);
  const text = fits(altered.length, edit.lostQuoted.size, 0.5) ? altered[0] : expected;
  return text ? inOther('shared-text', pair, text) : undefined;
}
