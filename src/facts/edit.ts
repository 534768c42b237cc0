// What an edit is about: its size, its places, and the words and lines that it touches.
import type { ChangedFile } from '../change/change-set.js';
import { rememberedWeakly } from '../model/remembered.js';
import { type Block, blocksOf } from './blocks.js';
import { type Definition, definitionOn, IMPORT, isCommentLine } from './definitions.js';
import { LONGEST_LINE, lineHash, quotedIn, wordHash, wordsIn } from './words.js';

/** Of a larger edit, the rest is only counted. */
const MAX_LINES_READ = 2000;
const MAX_SUMMARY_WORDS = 200;
const BRANCH =
  /\b(?:if|elif|unless)\b(?! (?:\w+\.)?TYPE_CHECKING| __name__)|^[\s}]*(?:case|when|except)\b|\bcatch ?[({]|&&|\|\||\?\?/g;
const LOGIC = /\b(?:return|throw|raise|await|for|while)\b|[=!]==?|\w\(/g;
const OPERATOR = /[=!]==?|(?<= )[<>]=?|!|&&|\|\||\b(?:not|and|or|is|in)\b/g;
const SKELETON =
  /[-+*/%=!<>&?]|\w\(|\b(?:\d+|true|false|null|nil|none|not|and|or|return|raise|throw|await|break|continue)\b/gi;
const STRING = /\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** All that is kept of a past edit. Words and places are hashes. */
export interface EditSummary {
  added: number;
  removed: number;
  /** Changed lines that are neither blank nor comments. */
  code: number;
  /** How many more branches there are afterwards. */
  branches: number;
  words: number[];
  places: number[];
  nearWords: number[];
}

/** A word, a line or a quoted text of the changed lines. */
export interface Piece {
  text: string;
  /** How many more times it stands in the file afterwards. */
  gain: number;
  block: Block;
  /** On a changed line that defines it, or that could. */
  defined?: Definition['kind'];
}

export interface Edit extends EditSummary {
  blocks: Block[];
  /** By hash: the words of the changed lines, and the lines and quoted texts that the file loses. */
  changedWords: Map<number, Piece>;
  lostLines: Map<number, Piece>;
  lostQuoted: Map<number, Piece>;
  gainedLines: Map<number, Piece>;
  nearLines: number[];
  /** How many more calls and comparisons there are afterwards. */
  logic: number;
  /** Whether a condition changes in more than its names. */
  altersCondition: boolean;
  /** Whether only names, strings, imports or the layout change. */
  isRewording: boolean;
}

type ChangedLine = [text: string, gain: number, block: Block];

function changedLines(blocks: readonly Block[]): ChangedLine[] {
  const lines: ChangedLine[] = [];
  for (const block of blocks) {
    for (const line of block.removed) if (lines.length < MAX_LINES_READ) lines.push([line, -1, block]);
    for (const line of block.added) if (lines.length < MAX_LINES_READ) lines.push([line, 1, block]);
  }
  return lines.filter(([line]) => line.length <= LONGEST_LINE);
}

function piecesOf(lines: readonly ChangedLine[], split: (line: string) => [number, string][]): Map<number, Piece> {
  const pieces = new Map<number, Piece>();
  for (const [line, gain, block] of lines) {
    for (const [hash, text] of split(line)) {
      const piece = pieces.get(hash);
      if (piece) piece.gain += gain;
      else pieces.set(hash, { text, gain, block });
    }
  }
  return pieces;
}

function wordsOf(lines: readonly ChangedLine[]): Map<number, Piece> {
  return piecesOf(lines, (line) => wordsIn(line).map((word) => [wordHash(word), word]));
}

/** How many more matches there are afterwards, outside strings and comments. */
function gainOf(lines: readonly ChangedLine[], pattern: RegExp): number {
  const count = (line: string): number =>
    line.search(pattern) < 0 || isCommentLine(line) ? 0 : (line.replace(STRING, '""').match(pattern)?.length ?? 0);
  return lines.reduce((sum, [line, gain]) => sum + gain * count(line), 0);
}

function altersCondition({ removed, added }: Block): boolean {
  const isCode = (line: string): boolean =>
    line.length <= LONGEST_LINE && !isCommentLine(line) && /[=(]|^\s*(?:el)?if /.test(line);
  const operators = (line: string): string => line.replace(STRING, '').match(OPERATOR)?.join() ?? '';
  return (
    removed.length === 1 &&
    added.length === 1 &&
    [...removed, ...added].every(isCode) &&
    operators(removed[0]) !== operators(added[0])
  );
}

/** The operators, numbers and keywords of the removed or the added lines, in no order. */
function skeletonOf(lines: readonly ChangedLine[], side: number): string {
  const code = lines.filter(([line, gain]) => gain === side && !isCommentLine(line) && !IMPORT.test(line));
  return code
    .flatMap(([line]) => line.replace(STRING, '').replace(/\w\(/g, ' f(').match(SKELETON) ?? [])
    .sort()
    .join();
}

export function summaryOf(blocks: readonly Block[]): EditSummary {
  const lines = changedLines(blocks);
  const total = (count: (block: Block) => number): number => blocks.reduce((sum, block) => sum + count(block), 0);
  const near = blocks.slice(0, MAX_SUMMARY_WORDS).flatMap(({ context }) => context.flatMap(wordsIn));
  return {
    added: total(({ added }) => added.length),
    removed: total(({ removed }) => removed.length),
    code: total(({ added, removed }) => added.concat(removed).filter((line) => !isCommentLine(line)).length),
    branches: gainOf(lines, BRANCH),
    words: [...wordsOf(lines).keys()].slice(0, MAX_SUMMARY_WORDS),
    places: [...new Set(blocks.flatMap(({ place }) => (place === undefined ? [] : [wordHash(place)])))],
    nearWords: [...new Set(near.map(wordHash))].slice(0, MAX_SUMMARY_WORDS),
  };
}

/** Undefined where the edit is not known. */
export const editOf = rememberedWeakly((file: ChangedFile): Edit | undefined => {
  const blocks = blocksOf(file);
  if (!blocks) return undefined;
  const lines = changedLines(blocks);
  const changedWords = wordsOf(lines);
  for (const [line] of lines) {
    const definition = isCommentLine(line) ? undefined : definitionOn(line);
    const word = definition && changedWords.get(wordHash(definition.name));
    if (word && word.defined !== 'declaration') word.defined = definition.kind;
  }
  const whole = piecesOf(lines, (line) => (lineHash(line) === undefined ? [] : [[lineHash(line) as number, line]]));
  const only = (sign: number, all: Map<number, Piece>) => new Map([...all].filter(([, { gain }]) => gain * sign > 0));
  const context = blocks.slice(0, MAX_SUMMARY_WORDS).flatMap((block) => block.context);
  return {
    ...summaryOf(blocks),
    blocks,
    changedWords,
    lostLines: only(-1, whole),
    lostQuoted: only(-1, piecesOf(lines, quotedIn)),
    gainedLines: only(1, whole),
    nearLines: [...new Set(context.flatMap((line) => lineHash(line) ?? []))],
    logic: gainOf(lines, LOGIC),
    altersCondition: blocks.some(altersCondition),
    isRewording: skeletonOf(lines, -1) === skeletonOf(lines, 1),
  };
});

/** From 0 to 1: how alike two edits are in size. */
export function sizeLikeness(edit: EditSummary, past: EditSummary): number {
  const gap = (a: number, b: number): number => (Math.log1p(a) - Math.log1p(b)) ** 2;
  const likeness = Math.exp(-(gap(edit.added, past.added) + gap(edit.removed, past.removed)) / 2);
  return edit.code > 0 === past.code > 0 ? likeness : likeness / 10;
}
