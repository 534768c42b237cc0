// Grounds for a file that follows others: a test, a changelog, a snapshot, a lockfile.
import { lockedChange } from '../../change/locked.js';
import type { Clue } from '../clues.js';
import { holds, lineHash, wordHash } from '../words.js';
import { HABIT, inEdit, is, type Pair } from './pair.js';

/** The source behaves in a new way, and nothing in the change tests it or tells of it. */
export function newBranch(pair: Pair): Clue | undefined {
  const { ties, edit, tie, own, other, habit, whole } = pair;
  if (!is(own, 'production') || edit.branches <= 0) return undefined;
  // A page tells of options, and not of every case that a fix handles.
  const isOwed = is(other, 'test')
    ? tie.sameStem || habit > HABIT.some
    : (is(other, 'changelog') && other.ending !== own.ending && habit >= HABIT.usual) ||
      (is(other, 'docs') && habit >= HABIT.strong && ties.newNames.some(({ word }) => word.defined === 'key'));
  if (!isOwed || whole.change.some(({ changed }) => changed.name.role === other.role)) return undefined;
  const isMoved = (line: string): boolean =>
    whole.change.some(({ changed }) => changed.edit?.lost.has(lineHash(line) ?? 0));
  const condition = edit.conditions.find(({ text }) => !isMoved(text));
  return condition && inEdit('new-branch', pair, condition);
}

export function newVersion(pair: Pair): Clue | undefined {
  const { edit, own, other, hashes, habit } = pair;
  const { version } = edit;
  if (!version || is(own, 'lockfile', 'docs') || is(other, 'test') || habit < HABIT.strong) return undefined;
  // The version of a part, as in ZLIB_VERSION, concerns only a file that knows the part.
  const part = version.block.added
    .find((line) => line.includes(version.text))
    ?.match(/[a-z][\w-]{0,40}version\b/i)?.[0];
  return part === undefined || is(other, 'changelog') || holds(hashes, wordHash(part))
    ? inEdit('new-version', pair, version)
    : undefined;
}

export function newSnapshot(pair: Pair): Clue | undefined {
  const { edit, tie } = pair;
  return edit.snapshot && tie.snapshot ? inEdit('new-snapshot', pair, edit.snapshot) : undefined;
}

export function newDependency({ ties: { changed }, other, habit }: Pair): Clue | undefined {
  return is(other, 'lockfile') && habit > HABIT.some && lockedChange(changed.file) === 'dependency'
    ? { weight: 1, reason: { kind: 'dependency', path: changed.file.path } }
    : undefined;
}
