// A changed file and a file outside the change, as every kind of ground looks at them.
import type { PlaceReason } from '../../model/reasons.js';
import type { Clue } from '../clues.js';
import { type Edit, lineOf, type Word } from '../edit.js';
import type { Whole } from '../features.js';
import { type Name, ROLES } from '../names.js';
import type { Scene } from '../scene.js';
import type { Tie, Ties } from '../ties.js';

/** How much history a ground needs besides, as the share of commits that also had the other file. */
export const HABIT = { some: 0.1, usual: 0.25, strong: 0.4 };
/** The share of a new name's siblings that makes a file their list, or their home. */
export const MOST_SIBLINGS = 0.6;

export interface Pair {
  ties: Ties;
  edit: Edit;
  tie: Tie;
  own: Name;
  other: Name;
  /** The other file's number and hashes. */
  file: number;
  hashes: Int32Array;
  habit: number;
  whole: Whole;
  scene: Scene;
}

export function is({ role }: Name, ...roles: (typeof ROLES)[number][]): boolean {
  return roles.includes(ROLES[role]);
}

export function inEdit(kind: PlaceReason['kind'], { ties }: Pair, word: Word): Clue {
  const line = lineOf(word);
  return { weight: 1, line, reason: { kind, path: ties.changed.file.path, line, text: word.text.trim() } };
}

export function inOther(
  kind: PlaceReason['kind'],
  { other }: Pair,
  { text, block }: Pick<Word, 'text' | 'block'>,
  name?: string,
): Clue {
  return {
    weight: 1,
    line: block.line,
    reason: { kind, path: other.path, line: 0, text: text.trim(), ...(name && { name }) },
  };
}
