// The names that an edit brings into a file, each with its siblings: the names that the file already uses in the same way.
// A file that has the siblings is where the new name is defined, or keeps a list of the same things.
import { definitionOn, isCommentLine } from '../facts/definitions.js';
import type { Piece } from '../facts/edit.js';
import type { EditedFile } from '../facts/facts.js';
import { importsIn } from '../facts/imports.js';
import type { Holders, TreeIndex } from '../facts/tree-index.js';
import { COMPOUND, escaped, holds, wordHash } from '../facts/words.js';

const MAX_NAMES = 16;
/** A name in more files is not new to the repository in any sense. */
const MAX_HOLDERS = 12;
const MAX_SIBLINGS = 8;
/** A word in more files is a sibling by chance. Members are common words more often than entries are. */
const COMMON = { list: 40, other: 150 };
const LIST_REACH = 60;
const LONGEST_LEAD_IN = 60;
const QUALIFIER = /([A-Za-z_]\w{0,60})(?:\(\))?(?:\??\.|->|::)$/;

export interface NewName {
  hash: number;
  word: Piece;
  line: number;
  /** How its siblings were found. */
  by: 'import' | 'qualifier' | 'list' | 'prefix';
  /** The nearest first. */
  siblings: string[];
  /** By file that lacks the name, how many of the siblings it has. */
  held: Map<string, number>;
}

/** What the pattern's group captures in a text, the nearest to `at` first. */
function nearest(text: string, pattern: string, at: number): string[] {
  return [...text.matchAll(new RegExp(pattern, 'gm'))]
    .sort((a, b) => Math.abs(a.index - at) - Math.abs(b.index - at))
    .map((match) => match[1]);
}

/** The words that stand at the same place in the lines around. */
function entriesAround(lines: readonly string[], at: number, name: string): string[] {
  const start = lines[at].indexOf(name);
  if (start > LONGEST_LEAD_IN || definitionOn(lines[at])?.kind === 'local') return [];
  const leadIn = escaped(lines[at].slice(0, start)).replace(/\d+/g, '\\d+');
  const next = escaped(lines[at][start + name.length] ?? '').replace(/^(?:\\\?|:)$/, '[?:]');
  const first = Math.max(0, at - LIST_REACH);
  const text = lines.slice(first, at + LIST_REACH).join('\n');
  return nearest(text, String.raw`^${leadIn}(\w[\w-]+\w)${next || '$'}`, lines.slice(first, at).join('\n').length);
}

/** The beginnings that a name may share with others of its family, the longest first. */
function prefixesOf(name: string): string[] {
  const ends = [...name.matchAll(/(?<=[_-])(?=\w)|(?<=[a-z])(?=[A-Z])/g)].map(({ index }) => index);
  return ends
    .filter((end) => end >= 4)
    .slice(0, 3)
    .reverse()
    .map((end) => name.slice(0, end));
}

/** `holders` must know the words of the edit and of the file. */
export function newNamesOf({ name: { path }, edit, after }: EditedFile, base: TreeIndex, holders: Holders): NewName[] {
  const holderCount = (name: string): number => holders.get(wordHash(name))?.length ?? 0;
  const rank = ({ text }: Piece): number => holderCount(text) + (COMPOUND.test(text) ? 0 : 100);
  const words = [...edit.changedWords.values()]
    .filter(({ gain, text }) => gain > 0 && holderCount(text) <= MAX_HOLDERS && /^[A-Za-z_]/.test(text))
    .filter(({ text }) => (COMPOUND.test(text) || text.length > 4) && !holds(base.hashesOf(path), wordHash(text)))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, 4 * MAX_NAMES)
    .map((word) => ({
      word,
      at: word.block.added.findIndex((line) => line.includes(word.text) && !isCommentLine(line)),
    }))
    .filter(({ at }) => at >= 0)
    .slice(0, MAX_NAMES);
  const [lines, imports] = words.length > 0 ? [after.split('\n'), importsIn(after)] : [[], []];

  return words.map(({ word, at }): NewName => {
    const { text: name, block } = word;
    const [hash, line, text] = [wordHash(name), block.line + at, block.added[at]];
    const known = (found: readonly string[], limit: number): string[] =>
      [...new Set(found)]
        .filter((one) => one !== name && holderCount(one) > 0 && holderCount(one) <= limit)
        .slice(0, MAX_SIBLINGS);
    const made = (by: NewName['by'], siblings: string[]): NewName => {
      const held = new Map<string, number>();
      for (const holder of siblings.flatMap((one) => holders.get(wordHash(one)) ?? []))
        if (holder !== path && !holds(base.hashesOf(holder), hash)) held.set(holder, (held.get(holder) ?? 0) + 1);
      return { hash, word, line, by, siblings, held };
    };
    const around = (pattern: string): string[] => known(nearest(after, pattern, after.indexOf(name)), COMMON.other);
    const source = imports.find(({ names }) => names.includes(name));
    if (source) return made('import', known(source.names, COMMON.other));
    const qualifier = QUALIFIER.exec(text.slice(0, text.indexOf(name)));
    if (qualifier) return made('qualifier', around(String.raw`\b${escaped(qualifier[0])}(\w{3,})`));
    const entries = lines[line - 1] === text ? known(entriesAround(lines, line - 1, name), COMMON.list) : [];
    if (entries.length > 1) return made('list', entries);
    for (const prefix of prefixesOf(name)) {
      const family = around(String.raw`\b(${escaped(prefix)}[\w-]*\w)`);
      if (family.length > 1) return made('prefix', family);
    }
    return made('prefix', []);
  });
}

/** The greatest share of one name's siblings that a file has. */
export function siblingShare(names: readonly NewName[], path: string): number {
  return Math.max(0, ...names.map(({ held, siblings }) => (held.get(path) ?? 0) / (siblings.length + 0.5)));
}
