// What an edit is about: its size, its places, and the words and lines that it touches.
import type { ChangedFile } from '../change/change-set.js';
import { withoutComments } from '../change/comments.js';
import { type Block, blocksOf } from './blocks.js';
import { type Definition, definitionOn, isCommentLine } from './definitions.js';
import { LONGEST_LINE, lineHash, quotedIn, wordHash, wordsIn } from './words.js';

/** Of a larger edit, the rest is only counted. */
const MAX_LINES_READ = 2000;
const MAX_SKETCH_WORDS = 200;
const BRANCH = /\b(?:if|elif|unless)\b|^[\s}]*(?:case|when|except)\b|\bcatch ?[({]|&&|\|\||\?\?/g;
const LOGIC = /\b(?:return|throw|raise|await|for|while)\b|[=!]==?|\w\(/g;
export const IMPORT = /^\s*(?:import|use|from|#\s*include|require)\b|^\t(?:\w+ )?"[\w./-]+"$|\brequire\(['"]|^\} from /;
const SNAPSHOT = /^(?!.*inline)(?:to|assert)\w*snapshot$/i;
/** A version as the value of a key that is named so, or as a heading. That of a dependency has its name for a key. */
const OWN_VERSION =
  /^(?:[^'"\n]{0,40}?["']?version_*["']?[\s:=>]+["']?|(?!\w+[<>=]=)[#=\s<a-z>]{0,12}\[?)v?(\d+\.\d+(?:\.\d+)?(?:[-.][a-z][\w.]*)?)(?![\d.])/i;
/** In C, a function whose type stands on the line above. */
const BARE_FUNCTION = /^\w*[a-z]\w*\([^;]*$/;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** All that is kept of a past edit. Words and places are hashes. */
export interface Sketch {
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

export interface Word {
  text: string;
  /** How many more times it stands in the file afterwards. */
  gain: number;
  block: Block;
  /** On a changed line that defines it, or that could. */
  defined?: Definition['kind'];
  /** In added code, outside strings and comments. */
  used?: 'called' | 'named';
}

export interface Edit extends Sketch {
  blocks: Block[];
  /** By hash, the words of the changed lines. */
  changed: Map<number, Word>;
  /** By hash, the lines that the file loses. */
  lost: Map<number, { text: string; block: Block }>;
  /** The same for texts in quotes. */
  lostQuoted: Edit['lost'];
  gained: number[];
  /** How many more calls and comparisons there are afterwards, and the changed lines that only import. */
  logic: number;
  imports: number;
  /** The lines with a branch that the file did not have. */
  conditions: Word[];
  /** A version that it gives the project, or a part of it. */
  version: Word | undefined;
  /** A comparison with a stored snapshot that it adds. */
  snapshot: Word | undefined;
  nearLines: number[];
  hasLongLine: boolean;
}

function* changedLines(blocks: readonly Block[]): Generator<[text: string, gain: number, block: Block]> {
  let count = 0;
  for (const block of blocks) {
    for (const [lines, gain] of [
      [block.removed, -1],
      [block.added, 1],
    ] as const) {
      for (const line of lines) if (count++ < MAX_LINES_READ) yield [line, gain, block];
    }
  }
}

/** By hash, the pieces of the changed lines, each with how many more times it stands in the file afterwards. */
function netGains(
  blocks: readonly Block[],
  piecesOf: (line: string) => [hash: number, text: string][],
): Map<number, Word> {
  const pieces = new Map<number, Word>();
  for (const [line, gain, block] of changedLines(blocks)) {
    for (const [hash, text] of piecesOf(line)) {
      const piece = pieces.get(hash);
      if (piece) piece.gain += gain;
      else pieces.set(hash, { text, gain, block });
    }
  }
  return pieces;
}

function versionIn(line: string): [hash: number, text: string][] {
  const version = line.length > LONGEST_LINE ? undefined : OWN_VERSION.exec(line)?.[1];
  return version ? [[wordHash(version), version]] : [];
}

function changedWords(blocks: readonly Block[]): Map<number, Word> {
  return netGains(blocks, (line) => wordsIn(line).map((word) => [wordHash(word), word]));
}

export function sketchOf(blocks: readonly Block[], words: ReadonlyMap<number, Word> = changedWords(blocks)): Sketch {
  const total = (count: (block: Block) => number): number => blocks.reduce((sum, block) => sum + count(block), 0);
  return {
    added: total(({ added }) => added.length),
    removed: total(({ removed }) => removed.length),
    code: total(({ added, removed }) => added.concat(removed).filter((line) => !isCommentLine(line)).length),
    branches: gainOf(blocks, BRANCH),
    words: [...words.keys()].slice(0, MAX_SKETCH_WORDS),
    places: [...new Set(blocks.flatMap(({ place }) => (place === undefined ? [] : [wordHash(place)])))],
    nearWords: [
      ...new Set(
        blocks
          .slice(0, MAX_SKETCH_WORDS)
          .flatMap(({ context }) => context.flatMap(wordsIn))
          .map(wordHash),
      ),
    ].slice(0, MAX_SKETCH_WORDS),
  };
}

/** Outside strings. */
function countIn(line: string, pattern: RegExp): number {
  return line.search(pattern) < 0 ? 0 : (line.replace(STRING, '""').match(pattern)?.length ?? 0);
}

function gainOf(blocks: readonly Block[], pattern: RegExp): number {
  let sum = 0;
  for (const [line, gain] of changedLines(blocks)) {
    if (line.length <= LONGEST_LINE && !isCommentLine(line)) sum += gain * countIn(line, pattern);
  }
  return sum;
}

function markRoles(path: string, blocks: readonly Block[], words: ReadonlyMap<number, Word>): void {
  for (const [line, gain] of changedLines(blocks)) {
    if (line.length > LONGEST_LINE || isCommentLine(line)) continue;
    const definition = definitionOn(path.endsWith('.c') && BARE_FUNCTION.test(line) ? `int ${line}` : line);
    const defined = definition && words.get(wordHash(definition.name));
    if (defined && defined.defined !== 'declaration') defined.defined = definition.kind;
    if (gain < 0) continue;
    const code = withoutComments(path, line).replace(STRING, '""');
    for (const { 0: text, index } of code.matchAll(/\w{3,}/g)) {
      const word = words.get(wordHash(text));
      if (!word || text === definition?.name) continue;
      const isCalled =
        code[index + text.length] === '(' || /(?:\.|->|::)$/.test(code.slice(Math.max(0, index - 2), index));
      word.used = isCalled ? 'called' : (word.used ?? 'named');
    }
  }
}

/** Undefined where the edit is not known. */
export function editOf(file: ChangedFile): Edit | undefined {
  const blocks = blocksOf(file);
  if (!blocks) return undefined;
  const changed = changedWords(blocks);
  markRoles(file.path, blocks, changed);
  const lines = netGains(blocks, (line) => {
    const hash = lineHash(line);
    return hash === undefined ? [] : [[hash, line]];
  });
  const lost = (all: typeof lines): Edit['lost'] => new Map([...all].filter(([, { gain }]) => gain < 0));
  const gained = [...lines].filter(([, { gain }]) => gain > 0);
  const isNew = (version: string): boolean =>
    !file.texts?.before.split('\n').some((line) => line.includes(version) && versionIn(line)[0]?.[1] === version);
  const context = blocks.slice(0, MAX_LINES_READ / 10).flatMap((block) => block.context);
  return {
    ...sketchOf(blocks, changed),
    blocks,
    changed,
    lost: lost(lines),
    lostQuoted: lost(netGains(blocks, quotedIn)),
    gained: gained.map(([hash]) => hash),
    logic: gainOf(blocks, LOGIC),
    imports: [...changedLines(blocks)].filter(([line]) => IMPORT.test(line)).length,
    conditions: gained.map(([, line]) => line).filter(({ text }) => !isCommentLine(text) && countIn(text, BRANCH) > 0),
    version: [...netGains(blocks, versionIn).values()].find(({ text, gain }) => gain > 0 && isNew(text)),
    snapshot: [...changed.values()].find(({ text, gain }) => gain > 0 && SNAPSHOT.test(text)),
    nearLines: [...new Set(context.flatMap((line) => lineHash(line) ?? []))],
    hasLongLine: blocks.some(({ added }) => added.some((line) => line.length > LONGEST_LINE)),
  };
}

/** The line of the new text at which an added piece stands. */
export function lineOf({ text, block }: Word): number {
  return (
    block.line +
    Math.max(
      0,
      block.added.findIndex((line) => line.includes(text)),
    )
  );
}
