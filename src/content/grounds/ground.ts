// What an edit itself says about another file. History tells that two files often change together, and a ground that
// this edit is one of those times.
import type { Clue } from '../clues.js';
import type { Whole } from '../features.js';
import { isHeader } from '../loose-ends.js';
import { type Name, tellsOfThePast } from '../names.js';
import type { Scene } from '../scene.js';
import type { Ties } from '../ties.js';
import { sameText } from './copies.js';
import { missingEntry } from './entries.js';
import { newBranch, newDependency, newSnapshot, newVersion } from './followers.js';
import { promisedName, retiredName, undeclaredName, undefinedName, unimplementedName, unusedName } from './names.js';
import { HABIT, is, type Pair } from './pair.js';

const OF_ANY_FILE = [undeclaredName, undefinedName, retiredName];
/** A new file resembles others, and a deleted one takes all its lines along, without that saying anything. */
const OF_EDITED_FILE = [
  ...OF_ANY_FILE,
  newDependency,
  sameText,
  missingEntry,
  unusedName,
  unimplementedName,
  promisedName,
  newBranch,
  newVersion,
  newSnapshot,
];
/** One source file needs another without a ground only where it nearly always has. */
const NEARLY_ALWAYS = 0.7;

/** `habit` is the weight of the best clue from history. */
export function groundOf(ties: Ties, file: number, habit: number, whole: Whole, scene: Scene): Clue | undefined {
  const {
    edit,
    name: own,
    file: { status },
  } = ties.changed;
  const [other, hashes] = [scene.nameOf(file), scene.tree.hashesOf(file)];
  if (!edit || (tellsOfThePast(other) && habit < HABIT.usual)) return undefined;
  const pair: Pair = { ties, edit, tie: ties.to(file), own, other, file, hashes, habit, whole, scene };
  for (const find of status === 'added' || status === 'deleted' ? OF_ANY_FILE : OF_EDITED_FILE) {
    const ground = find(pair);
    if (ground) return ground;
  }
  return undefined;
}

/** Whether a habit makes a fair case by itself. Prose and lockfiles lead no code, tests lead no prose, and a header is needed only for a reason that shows. */
export function isFairHabit(own: Name, other: Name, habit: number): boolean {
  if (is(own, 'lockfile') || (is(other, 'lockfile') && !is(own, 'manifest'))) return false;
  if (is(own, 'docs', 'changelog') && !is(other, 'docs')) return false;
  if (is(own, 'test') && is(other, 'docs', 'changelog')) return false;
  if (!is(other, 'production')) return habit >= HABIT.strong;
  return habit >= NEARLY_ALWAYS && isHeader(own) === isHeader(other);
}
