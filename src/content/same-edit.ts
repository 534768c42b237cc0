// Whether an edit would fit another file as well.
import { rememberedWeakly } from '../model/remembered.js';
import type { Block } from './blocks.js';
import { isCommentLine } from './definitions.js';
import { type Edit, IMPORT } from './edit.js';
import { holds, lineHash } from './words.js';

const MAX_BLOCKS = 40;

/** The lines that a block removes, or else those that it is put between. */
function anchorOf({ removed, context }: Block): number[] {
  const hashesOf = (lines: readonly string[]): number[] =>
    lines.flatMap((line) => (isCommentLine(line) || IMPORT.test(line) ? [] : (lineHash(line) ?? [])));
  return removed.length > 0 ? hashesOf(removed) : hashesOf(context);
}

const anchorsOf = rememberedWeakly(({ blocks }: Edit): number[][] =>
  blocks
    .slice(0, MAX_BLOCKS)
    .map(anchorOf)
    .filter(({ length }) => length > 0),
);

/** The share of an edit's blocks whose lines stand in a file with these hashes. */
export function patchShare(edit: Edit, hashes: Int32Array): number {
  const all = anchorsOf(edit);
  return all.filter((anchor) => anchor.every((hash) => holds(hashes, hash))).length / Math.max(1, all.length);
}
