// The ground that an edit adds an entry to a list, and the other file has the entries beside it.
import type { Clue } from '../clues.js';
import { IMPORT } from '../edit.js';
import { type NewName, siblingFit } from '../new-names.js';
import { COMPOUND, holds, wordHash } from '../words.js';
import { HABIT, inOther, is, MOST_SIBLINGS, type Pair } from './pair.js';

/** Whether the other file is of a sort that keeps up with the changed one's lists. */
function mayFollow({ tie, own, other, habit }: Pair): boolean {
  if (is(other, 'changelog', 'lockfile') || is(own, 'changelog', 'lockfile')) return false;
  // Tests resemble each other without having to keep up.
  if (is(own, 'test') && is(other, 'test') && own.ending === other.ending) return false;
  if (is(other, 'production')) return is(own, 'production', 'config') && (tie.sameStem === 1 || habit > HABIT.some);
  return is(own, 'production') || tie.sameStem === 1 || habit >= HABIT.usual;
}

function isOwed({ hash, line, word: { block, defined, gain } }: NewName, { ties, other, whole }: Pair): boolean {
  const isRenamed = block.added.length <= block.removed.length;
  if (isRenamed || defined === 'local' || IMPORT.test(block.added[line - block.line])) return false;
  const isTaken = whole.change.some(
    (one) => one !== ties && one.changed.name.role === other.role && one.changed.edit?.changed.has(hash),
  );
  // Code uses some of what other code defines. Only what nothing uses yet is owed a user.
  return !(is(other, 'production') && defined && (gain > 1 || isTaken));
}

export function missingEntry(pair: Pair): Clue | undefined {
  const { ties, edit, tie, other, file, hashes, habit } = pair;
  if (edit.removed > Math.max(10, edit.added / 2) || !mayFollow(pair)) return undefined;
  const { name, share } = siblingFit(
    ties.newNames.filter((one) => one.by === 'list' && isOwed(one, pair)),
    file,
  );
  if (!name || share < MOST_SIBLINGS) return undefined;
  const held = name.siblings.filter((one) => holds(hashes, wordHash(one)));
  // Plain words stand in two files by chance, unless one is the other's test or page.
  const isFollower = is(other, 'test', 'docs') && (tie.sameStem === 1 || habit >= HABIT.strong);
  const telling = held.filter((one) => isFollower || COMPOUND.test(one));
  return telling.length < 2
    ? undefined
    : inOther('missing-entry', pair, { text: telling[0], block: name.word.block }, name.word.text);
}
