import type { Block } from '../facts/blocks.js';
import { IMPORT, isCommentLine } from '../facts/definitions.js';
import type { EditedFile } from '../facts/facts.js';
import { distanceOf, type FileName, isRecord } from '../facts/file-names.js';
import type { Tree } from '../facts/tree.js';
import { holds, lineHash, wholly } from '../facts/words.js';
import { groupedBy } from '../model/grouped.js';
import { type Found, rule } from './rule.js';

const MAX_PAIRED_LINES = 20;
const MAX_REPLACEMENTS = 50;
const MAX_HOLDERS = 150;
const SMALL_FOLDER = 20;
/** Up one folder and down another. */
const MAX_DISTANCE = 2;
const TOKEN = /\w+(?:[.-]\w+)*|\s+|./g;

interface Replacement {
  changed: EditedFile;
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

function replacementsIn(changed: EditedFile): Replacement[] {
  return changed.edit.blocks.flatMap((block) => {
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

/** Files of one small folder, or of one name in sibling folders. Programs must have the same lines around too. */
function isTwin(other: FileName, { changed: { name }, block }: Replacement, tree: Tree): boolean {
  if (other.ending !== name.ending || other.role !== name.role) return false;
  const isNear =
    distanceOf(name, other) <= MAX_DISTANCE && other.folder.split('/').length === name.folder.split('/').length;
  // Each package of a workspace has a manifest, and its own needs.
  const isBeside =
    other.folder === name.folder
      ? tree.inFolder(name.folder).length <= SMALL_FOLDER
      : other.stem === name.stem && isNear && name.role !== 'manifest';
  const around = block.context.flatMap((line) => lineHash(line) ?? []);
  const shared = around.filter((hash) => holds(tree.base.hashesOf(other.path), hash)).length;
  return isBeside && (!name.language || (shared > 0 && shared === around.length));
}

async function missedBy(group: readonly Replacement[], tree: Tree): Promise<Found[]> {
  const [{ changed, block, line: whole, framed, old: text, next: replacement }] = group;
  const [old, next] = framed;
  const edited = new Set(group.map((one) => one.changed)).size;
  const holders = group.every(({ line }) => line.trim() === whole.trim())
    ? tree.holdingHashes([lineHash(whole) as number])
    : tree.holding(old);
  if (edited < 2 || holders.length > MAX_HOLDERS) return [];
  const pattern = wholly(old);
  const left = (await tree.readAll(holders)).flatMap((file) => {
    const line =
      file.text.split('\n').findIndex((one) => pattern.test(one) && !(next.includes(old) && one.includes(next))) + 1;
    return line === 0 || isRecord(file) || file.role === 'lockfile' ? [] : [{ ...file, line }];
  });
  // Where most files keep the old text, or one that was edited does, the replacement was not meant for all.
  if (left.length >= edited || left.some(({ path }) => tree.changeOf(path))) return [];
  return left
    .filter((file) => group.some((one) => isTwin(file, one, tree)))
    .map(({ path, line }) => ({
      path: changed.file.path,
      line: block.line,
      partner: path,
      places: [{ path, line, text, replacement }],
    }));
}

export const leftoverTwin = rule({
  code: 'leftover-twin',
  kind: 'missed-replacement',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change makes one replacement in some similar files, and not in another.',
  remedy: 'Make the same replacement there.',
  needs: ['edits', 'tree'],
  sentence: ({ text, replacement }) =>
    `still has ${text} that this change replaces in similar files${replacement ? ` with ${replacement}` : ''}`,
  async find({ edits, tree }) {
    const groups = groupedBy(edits.length < 2 ? [] : edits.flatMap(replacementsIn), ({ framed }) => framed.join('\n'));
    const found: Found[] = [];
    for (const group of [...groups.values()].filter(({ length }) => length > 1).slice(0, MAX_REPLACEMENTS))
      found.push(...(await missedBy(group, tree)));
    return found;
  },
});
