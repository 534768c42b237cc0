// One replacement that a change makes in several files, and not in a twin of theirs.
import type { Block } from '../blocks.js';
import { isCommentLine } from '../definitions.js';
import { IMPORT } from '../edit.js';
import { distanceOf } from '../names.js';
import type { Changed, Scene } from '../scene.js';
import { holds, lineHash, wordHash, wordsIn } from '../words.js';
import { type Leftover, readHolders, wholly } from './leftover.js';

const MAX_PAIRED_LINES = 20;
const MAX_REPLACEMENTS = 50;
const SMALL_FOLDER = 20;
/** Up one folder and down another. */
const MAX_DISTANCE = 2;
const TOKEN = /[\w.-]*\w|\s+|./g;

interface Replacement {
  changed: Changed;
  block: Block;
  line: string;
  /** What differs, and the same with a word on each side. */
  old: string;
  next: string;
  framed: [old: string, next: string];
}

function replacementOf(before: string, after: string): Pick<Replacement, 'old' | 'next' | 'framed'> | undefined {
  const [a, b] = [before, after].map((line): string[] => line.trim().match(TOKEN) ?? []);
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [old, next] = [a, b].map((tokens) => tokens.slice(head, tokens.length - tail).join(''));
  const isWord = (token: string): boolean => /\w/.test(token);
  const [start, end] = [
    Math.max(0, a.slice(0, head).findLastIndex(isWord)),
    Math.max(
      0,
      a
        .slice(a.length - tail)
        .reverse()
        .findLastIndex(isWord),
    ),
  ];
  const framed = [a, b].map((tokens) => tokens.slice(start, tokens.length - end).join('')) as [string, string];
  // Lines with nothing in common are no edit of each other.
  return old.replace(/\s/g, '') === next.replace(/\s/g, '') ||
    ![...a.slice(0, head), ...a.slice(a.length - tail)].some(isWord)
    ? undefined
    : { old, next, framed };
}

function replacementsIn(changed: Changed): Replacement[] {
  return (changed.edit?.blocks ?? []).flatMap((block) => {
    const { removed, added } = block;
    if (removed.length !== added.length || removed.length > MAX_PAIRED_LINES || changed.file.from) return [];
    return removed.flatMap((line, at) => {
      const found =
        isCommentLine(line) || IMPORT.test(line) || lineHash(line) === undefined
          ? undefined
          : replacementOf(line, added[at]);
      return found ? [{ changed, block, line, ...found }] : [];
    });
  });
}

/** The rarest thing by which to find the files that still have the old text. */
function hashOf({ line, old }: Replacement, same: readonly Replacement[], { holders }: Scene): number {
  const whole = lineHash(line) as number;
  if (same.every((other) => lineHash(other.line) === whole)) return whole;
  const count = (hash: number): number => holders.get(hash)?.length ?? Number.POSITIVE_INFINITY;
  return (
    wordsIn(old)
      .map(wordHash)
      .sort((a, b) => count(a) - count(b))[0] ?? whole
  );
}

/** In a large folder, being neighbours is not enough: the lines around must be alike too. */
function isTwin(number: number, { changed: { name }, block }: Replacement, { nameOf, inFolder, tree }: Scene): boolean {
  const other = nameOf(number);
  if (other.ending !== name.ending || other.role !== name.role) return false;
  const isNear =
    distanceOf(name, other) <= MAX_DISTANCE && other.folder.split('/').length === name.folder.split('/').length;
  if (other.stem === name.stem && isNear && other.folder !== '') return true;
  const around = block.context.flatMap((line) => lineHash(line) ?? []);
  const sharesContext = around.length > 1 && around.every((hash) => holds(tree.hashesOf(number), hash));
  return sharesContext || (other.folder === name.folder && inFolder(name.folder).length <= SMALL_FOLDER);
}

export async function leftoverTwins(change: readonly Changed[], scene: Scene): Promise<Leftover[]> {
  const groups = new Map<string, Replacement[]>();
  for (const replacement of change.length < 2 ? [] : change.flatMap(replacementsIn)) {
    const key = replacement.framed.join('\n');
    const group = groups.get(key) ?? [];
    if (!group.some(({ changed }) => changed === replacement.changed)) groups.set(key, [...group, replacement]);
  }
  const repeated = [...groups.values()].filter((group) => group.length > 1).slice(0, MAX_REPLACEMENTS);
  const hashes = repeated.map((group) => hashOf(group[0], group, scene));
  const holders = await readHolders(hashes, change, scene);
  return repeated.flatMap((group, index) => {
    const [
      {
        changed,
        block,
        framed: [old, next],
      },
    ] = group;
    const pattern = wholly(old);
    const left = (holders.get(hashes[index]) ?? []).flatMap(({ number, path, text, isChanged }) => {
      const line = text.includes(old)
        ? text.split('\n').findIndex((one) => pattern.test(one) && !(next.includes(old) && one.includes(next)))
        : -1;
      return line < 0 ? [] : [{ number, path, line: line + 1, isChanged }];
    });
    // Where most files keep the old text, or one that was edited does, the replacement was not meant for all.
    if (left.length > group.length || left.some(({ isChanged }) => isChanged)) return [];
    return left
      .filter(({ number }) => group.some((replacement) => isTwin(number, replacement, scene)))
      .map(
        ({ path, line }): Leftover => ({
          file: changed.file,
          line: block.line,
          reason: { kind: 'missed-replacement', path, line, text: old, replacement: next },
        }),
      );
  });
}
