// What an edit is about: its size, its places, and the words and lines that it touches.
import type { ChangedFile } from '../change/change-set.js';
import { withoutComments } from '../change/comments.js';
import { type Block, blocksOf } from './blocks.js';
import { definitionOn, isCommentLine } from './definitions.js';
import { LONGEST_LINE, lineHash, wordHash, wordsIn } from './words.js';

/** Of a larger edit, the rest is only counted. */
const MAX_LINES_READ = 2000;
const MAX_SKETCH_WORDS = 200;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** All that is kept of a past edit. Words and places are hashes. */
export interface Sketch {
  added: number;
  removed: number;
  /** Changed lines that are neither blank nor comments. */
  code: number;
  words: number[];
  places: number[];
}

export interface Word {
  text: string;
  /** How many more times it stands in the file afterwards. */
  gain: number;
  block: Block;
  /** On a changed line that defines it, or that could. */
  defined?: 'declaration' | 'other';
  /** In added code, outside strings and comments. */
  used?: 'called' | 'named';
}

export interface Edit extends Sketch {
  blocks: Block[];
  /** By hash, the words of the changed lines. */
  changed: Map<number, Word>;
  /** By hash, the lines that the file loses. */
  lost: Map<number, { text: string; block: Block }>;
  gained: number[];
  nearWords: number[];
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

function changedWords(blocks: readonly Block[]): Map<number, Word> {
  const words = new Map<number, Word>();
  for (const [line, gain, block] of changedLines(blocks)) {
    for (const text of wordsIn(line)) {
      const hash = wordHash(text);
      const word = words.get(hash);
      if (word) word.gain += gain;
      else words.set(hash, { text, gain, block });
    }
  }
  return words;
}

export function sketchOf(blocks: readonly Block[], words: ReadonlyMap<number, Word> = changedWords(blocks)): Sketch {
  const total = (count: (block: Block) => number): number => blocks.reduce((sum, block) => sum + count(block), 0);
  return {
    added: total(({ added }) => added.length),
    removed: total(({ removed }) => removed.length),
    code: total(({ added, removed }) => added.concat(removed).filter((line) => !isCommentLine(line)).length),
    words: [...words.keys()].slice(0, MAX_SKETCH_WORDS),
    places: [...new Set(blocks.flatMap(({ place }) => (place === undefined ? [] : [wordHash(place)])))],
  };
}

function markRoles(path: string, blocks: readonly Block[], words: ReadonlyMap<number, Word>): void {
  for (const [line, gain] of changedLines(blocks)) {
    if (line.length > LONGEST_LINE || isCommentLine(line)) continue;
    const definition = definitionOn(line);
    const defined = definition && words.get(wordHash(definition.name));
    if (defined && defined.defined !== 'declaration')
      defined.defined = definition.kind === 'declaration' ? 'declaration' : 'other';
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
  const lines = new Map<number, { text: string; gain: number; block: Block }>();
  for (const [text, gain, block] of changedLines(blocks)) {
    const hash = lineHash(text);
    if (hash !== undefined) lines.set(hash, { text, block, gain: (lines.get(hash)?.gain ?? 0) + gain });
  }
  const context = blocks.slice(0, MAX_LINES_READ / 10).flatMap((block) => block.context);
  return {
    ...sketchOf(blocks, changed),
    blocks,
    changed,
    lost: new Map([...lines].filter(([, { gain }]) => gain < 0)),
    gained: [...lines].flatMap(([hash, { gain }]) => (gain > 0 ? [hash] : [])),
    nearWords: [...new Set(context.flatMap(wordsIn).map(wordHash))],
    nearLines: [...new Set(context.flatMap((line) => lineHash(line) ?? []))],
    hasLongLine: blocks.some(({ added }) => added.some((line) => line.length > LONGEST_LINE)),
  };
}
