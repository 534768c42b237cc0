// An edit as runs of removed and added lines, each with its place in the file.
import { diffArrays } from 'diff';
import type { ChangedFile, Hunk, Texts } from '../change/change-set.js';
import { definitionOn } from './definitions.js';

const CONTEXT_LINES = 2;
/** Past this many moved or repeated lines, only those that one side lacks altogether count as changed. */
const MAX_EDIT_LENGTH = 300;
const MAX_LINES_TO_PLACE = 600;

export interface Block {
  /** The first added line in the new text, or the line after the removed ones. */
  line: number;
  /** The same in the old text. */
  oldLine: number;
  removed: string[];
  added: string[];
  context: string[];
  /** The function, key or section that it lies in. */
  place?: string;
}

export function indentOf(line: string): number {
  return line.search(/\S/);
}

function placeOf(lines: readonly string[], start: number, first: string): string | undefined {
  let indent = indentOf(first);
  for (let at = start - 1; at >= 0 && at > start - MAX_LINES_TO_PLACE; at--) {
    const line = lines[at];
    const own = indentOf(line);
    if (own < 0 || (own >= indent && own > 0)) continue;
    const section = own === 0 ? /^(?:#{2,4} (.{1,60})|\[+([\w.-]{1,60})\]+$)/.exec(line) : null;
    if (section) return section[1] ?? section[2];
    if (own >= indent || !/[\w"']/.test(line[own])) continue;
    const definition = definitionOn(line);
    if (definition && definition.kind !== 'local' && !/^\w+:$/.test(line)) return definition.name;
    if (own > 0) indent = own;
  }
  return undefined;
}

/** The pairs of line numbers that stay. Lines that only one side has are left out first, which makes the diff quick. */
function keptLines(before: readonly string[], after: readonly string[]): [number, number][] {
  const sharedWith = (lines: readonly string[], other: ReadonlySet<string>): number[] => {
    const shared: number[] = [];
    for (let at = 0; at < lines.length; at++) if (other.has(lines[at])) shared.push(at);
    return shared;
  };
  const [old, next] = [sharedWith(before, new Set(after)), sharedWith(after, new Set(before))];
  const parts = diffArrays(
    old.map((at) => before[at]),
    next.map((at) => after[at]),
    { maxEditLength: MAX_EDIT_LENGTH },
  );
  if (!parts) return old.slice(0, next.length).map((at, index) => [at, next[index]]);
  const kept: [number, number][] = [];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts) {
    for (let step = 0; !added && !removed && step < count; step++) kept.push([old[i + step], next[j + step]]);
    if (!added) i += count;
    if (!removed) j += count;
  }
  return kept;
}

export function blocksBetween(texts: Texts): Block[] {
  const [before, after] = [texts.before, texts.after].map((text) => (text === '' ? [] : text.split('\n')));
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [old, next] = [before, after].map((lines) => lines.slice(head, lines.length - tail));
  const blocks: Block[] = [];
  let [i, j] = [0, 0];
  for (const [oldEnd, nextEnd] of [...keptLines(old, next), [old.length, next.length]]) {
    if (oldEnd > i || nextEnd > j) {
      const [removed, added] = [old.slice(i, oldEnd), next.slice(j, nextEnd)];
      const [start, end] = [head + i, head + oldEnd];
      const context = [
        ...before.slice(Math.max(0, start - CONTEXT_LINES), start),
        ...before.slice(end, end + CONTEXT_LINES),
      ];
      const first = removed.concat(added).find((line) => line.trim() !== '') ?? '';
      blocks.push({
        line: head + j + 1,
        oldLine: start + 1,
        removed,
        added,
        context,
        place: placeOf(before, start, first),
      });
    }
    [i, j] = [oldEnd + 1, nextEnd + 1];
  }
  return blocks;
}

function blockOf({ oldStart, newStart, lines }: Hunk): Block {
  const marked = (mark: string): string[] => lines.filter((line) => line[0] === mark).map((line) => line.slice(1));
  return {
    line:
      newStart +
      Math.max(
        0,
        lines.findIndex((line) => line[0] !== ' '),
      ),
    oldLine: oldStart,
    removed: marked('-'),
    added: marked('+'),
    context: marked(' '),
  };
}

/** Undefined where the edit is not known. */
export function blocksOf({ texts, hunks }: ChangedFile): Block[] | undefined {
  return texts ? blocksBetween(texts) : hunks?.map(blockOf);
}
