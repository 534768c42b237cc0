// Grounds for a file that follows others: a test, a changelog, a snapshot, a lockfile.
import { lockedChange } from '../../change/locked.js';
import type { Clue } from '../clues.js';
import { HABIT, inEdit, is, type Pair } from './pair.js';

/** The source behaves in a new way, and nothing in the change tests it or tells of it. */
export function newBranch(pair: Pair): Clue | undefined {
  const { edit, tie, own, other, habit, whole } = pair;
  if (!is(own, 'production') || edit.branches <= 0 || edit.conditions.length === 0) return undefined;
  const isOwed = is(other, 'test')
    ? tie.sameStem || habit > HABIT.some
    : (is(other, 'changelog') && other.ending !== own.ending && habit >= HABIT.usual) ||
      (is(other, 'docs') && habit >= HABIT.strong);
  const isCovered = whole.change.some(({ changed }) => changed.name.role === other.role);
  return isOwed && !isCovered ? inEdit('new-branch', pair, edit.conditions[0]) : undefined;
}

export function newVersion(pair: Pair): Clue | undefined {
  const { edit, own, other, habit } = pair;
  return edit.version && !is(own, 'lockfile', 'docs') && !is(other, 'test') && habit >= HABIT.strong
    ? inEdit('new-version', pair, edit.version)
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
