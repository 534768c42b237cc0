// What an edit itself says about another file. History tells that two files often change together, and a ground that
// this edit is one of those times.
import type { PlaceReason } from '../model/reasons.js';
import type { Clue } from './clues.js';
import { isCommentLine } from './definitions.js';
import { type Edit, IMPORT, lineOf, type Word } from './edit.js';
import type { Whole } from './features.js';
import { isHeader } from './loose-ends.js';
import { type Name, ROLES } from './names.js';
import { definedShare, siblingFit } from './new-names.js';
import type { Scene } from './scene.js';
import { RARE, type Tie, type Ties } from './ties.js';
import { holds, wordHash } from './words.js';

/** How much history a ground needs besides, as the share of commits that also had the other file. */
const HABIT = { some: 0.1, usual: 0.25, strong: 0.4 };
/** In changed lines of code. A larger edit removes lines for reasons of its own. */
const FOCUSED_EDIT = 40;
const SHORTEST_LINE = 16;
/** The share of a new name's siblings that makes a file their list, or their home. */
const MOST_SIBLINGS = 0.6;

interface Pair {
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

function is({ role }: Name, ...roles: (typeof ROLES)[number][]): boolean {
  return roles.includes(ROLES[role]);
}

function inEdit(kind: PlaceReason['kind'], { ties }: Pair, word: Word): Clue {
  const line = lineOf(word);
  return { weight: 1, line, reason: { kind, path: ties.changed.file.path, line, text: word.text.trim() } };
}

function inOther(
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

function undeclaredName(pair: Pair): Clue | undefined {
  const { ties, tie, other, habit, whole } = pair;
  const found = whole.ends.undeclared.find((one) => one.ties === ties);
  return found && isHeader(other) && (tie.sameStem || habit > HABIT.some)
    ? inEdit('undeclared-name', pair, found.word)
    : undefined;
}

function undefinedName(pair: Pair): Clue | undefined {
  const { ties, tie, own, other, file, hashes, habit, whole } = pair;
  const isHome = ({ name }: (typeof whole.ends.ends)[number]): boolean =>
    name.owner === other.stem ||
    definedShare(name, hashes) >= MOST_SIBLINGS ||
    (habit > HABIT.some && siblingFit([name], file).share >= MOST_SIBLINGS) ||
    (tie.sameStem === 1 && isHeader(other)) ||
    whole.ends.retired.get(file)?.some(({ word }) => word.block === name.word.block) === true;
  const found = whole.ends.ends.find((end) => end.ties === ties && end.kind === 'undefined' && isHome(end));
  return found && other.role <= own.role ? inEdit('undefined-name', pair, found.name.word) : undefined;
}

function unusedName(pair: Pair): Clue | undefined {
  const { ties, own, other, file, habit, whole } = pair;
  const isUser = ({ name }: (typeof whole.ends.ends)[number]): boolean =>
    (isHeader(own) && habit > HABIT.some) || siblingFit([name], file).share >= MOST_SIBLINGS;
  const found = whole.ends.ends.find((end) => end.ties === ties && end.kind === 'unused' && isUser(end));
  return found && is(other, 'production') ? inEdit('unused-name', pair, found.name.word) : undefined;
}

/** The edit is mostly about lines or quoted texts that the other file has too. */
function sameText(pair: Pair): Clue | undefined {
  const { edit, tie, own, other, hashes, scene } = pair;
  if (edit.code > FOCUSED_EDIT || is(other, 'lockfile', 'changelog')) return undefined;
  const isImported = ({ text, block }: Pick<Word, 'text' | 'block'>): boolean =>
    block.removed.some((line) => line.includes(text) && IMPORT.test(line));
  const held = (lost: Edit['lost']) =>
    [...lost]
      .filter(
        ([hash, one]) => holds(hashes, hash) && (scene.holders.get(hash)?.length ?? 0) <= RARE && !isImported(one),
      )
      .map(([, one]) => one);
  const lines = held(edit.lost).filter(
    ({ text }) => text.trim().length >= SHORTEST_LINE && (is(own, 'docs') || !isCommentLine(text)),
  );
  const quoted = held(edit.lostQuoted);
  // Tests copy each other's lines, and prose quotes code, without the copies having to agree.
  const mustAgree =
    edit.added > 0 && !(is(own, 'test') && is(other, 'test')) && (!is(own, 'docs') || is(other, 'docs'));
  const fits = (count: number, all: number, share: number): boolean =>
    count > 0 && (tie.patchShare >= 0.75 || (mustAgree && count >= share * all));
  if (fits(lines.length, edit.lost.size, 0.3)) return inOther('shared-line', pair, lines[0]);
  return fits(quoted.length, edit.lostQuoted.size, 0.5) ? inOther('shared-text', pair, quoted[0]) : undefined;
}

/** A name leaves several files, or leaves the source while a test or a page keeps it. */
function retiredName(pair: Pair): Clue | undefined {
  const { ties, own, other, file, whole } = pair;
  const follows = is(own, 'production') && is(other, 'test', 'docs');
  const found = whole.ends.retired.get(file)?.find((one) => one.ties === ties && (follows || one.left > 1));
  return found && !is(other, 'changelog') ? inOther('retired-name', pair, found.word) : undefined;
}

function missingEntry(pair: Pair): Clue | undefined {
  const { ties, edit, file, hashes } = pair;
  const { name, share, count } = siblingFit(
    ties.newNames.filter(({ by }) => by === 'list'),
    file,
  );
  const isRewrite = edit.removed > Math.max(10, edit.added / 2);
  if (!name || share < MOST_SIBLINGS || count < 2 || isRewrite) return undefined;
  const sibling = name.siblings.find((one) => holds(hashes, wordHash(one))) as string;
  return inOther('missing-entry', pair, { text: sibling, block: name.word.block }, name.word.text);
}

/** The source behaves in a new way, and nothing in the change tests it or tells of it. */
function newBranch(pair: Pair): Clue | undefined {
  const { edit, tie, own, other, habit, whole } = pair;
  if (!is(own, 'production') || edit.branches <= 0 || edit.conditions.length === 0) return undefined;
  const isOwed = is(other, 'test')
    ? tie.sameStem || habit > HABIT.some
    : is(other, 'docs', 'changelog') && habit >= HABIT.usual;
  const isCovered = whole.change.some(({ changed }) => changed.name.role === other.role);
  return isOwed && !isCovered ? inEdit('new-branch', pair, edit.conditions[0]) : undefined;
}

function newVersion(pair: Pair): Clue | undefined {
  const { edit, own, other, habit } = pair;
  const isCode = [own, other].some((name) => is(name, 'production', 'test'));
  return edit.version && !isCode && habit >= HABIT.strong ? inEdit('new-version', pair, edit.version) : undefined;
}

function newSnapshot(pair: Pair): Clue | undefined {
  const { edit, tie } = pair;
  return edit.snapshot && tie.snapshot ? inEdit('new-snapshot', pair, edit.snapshot) : undefined;
}

const OF_ANY_FILE = [undeclaredName, undefinedName, retiredName];
/** A new file resembles others, and a deleted one takes all its lines along, without that saying anything. */
const OF_EDITED_FILE = [...OF_ANY_FILE, sameText, missingEntry, unusedName, newBranch, newVersion, newSnapshot];

/** `habit` is the weight of the best clue from history. */
export function groundOf(ties: Ties, file: number, habit: number, whole: Whole, scene: Scene): Clue | undefined {
  const {
    edit,
    name: own,
    file: { status },
  } = ties.changed;
  if (!edit) return undefined;
  const [other, hashes] = [scene.nameOf(file), scene.tree.hashesOf(file)];
  const pair: Pair = { ties, edit, tie: ties.to(file), own, other, file, hashes, habit, whole, scene };
  for (const find of status === 'added' || status === 'deleted' ? OF_ANY_FILE : OF_EDITED_FILE) {
    const ground = find(pair);
    if (ground) return ground;
  }
  return undefined;
}
