// The names that an edit brings into a file, each with its siblings: the names that the file already uses in the same way.
// A file that has the siblings is where the new name is defined, or keeps a list of the same things.
import { definitionOn, isCommentLine } from './definitions.js';
import type { Word } from './edit.js';
import { type Import, importsIn } from './imports.js';
import { stemOf } from './names.js';
import { isOwnModule } from './own-modules.js';
import type { Changed, Scene } from './scene.js';
import { asDefinition, COMPOUND, holds, wordHash } from './words.js';

const MAX_NAMES = 16;
/** A name in more files is not new to the repository in any sense. */
const MAX_HOLDERS = 12;
const MAX_SIBLINGS = 8;
/** A word in more files is a sibling by chance. Members are common words more often than entries are. */
const COMMON = { list: 40, other: 150 };
const LIST_REACH = 60;
const LONGEST_LEAD_IN = 60;
const QUALIFIER = /([A-Za-z_]\w*)(?:\(\))?(?:\??\.|->|::)$/;
/** The first of several qualifiers. */
const CHAIN = /(?<![\w.])(\w+)(?:\.\w+)*\.$/;

export interface NewName {
  hash: number;
  word: Word;
  line: number;
  /** How its siblings were found. */
  by: 'import' | 'qualifier' | 'list' | 'prefix';
  /** The nearest first. */
  siblings: string[];
  /** The module or the value that it is taken from, spelt like the stem of a file. */
  owner?: string;
  /** Whether no file of the repository need define it: it comes from outside, or stands for a whole module. */
  isForeign: boolean;
  /** By file that lacks the name, how many of the siblings it has. */
  held: Map<number, number>;
}

function escaped(text: string): string {
  return text.replace(/[^\w\s]/g, '\\$&');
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
  const next = escaped(lines[at][start + name.length] ?? '').replace(/^(?:\\[?:])$/, '[?:]');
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

export function newNamesOf({ file, edit, number, name: own }: Changed, scene: Scene): NewName[] {
  const { tree, holders } = scene;
  const holderCount = (hash: number): number => holders.get(hash)?.length ?? 0;
  const words = [...(edit?.changed ?? [])]
    .filter(([hash, { gain, text }]) => gain > 0 && holderCount(hash) <= MAX_HOLDERS && /^[A-Za-z_]/.test(text))
    .filter(([hash, { text }]) => (COMPOUND.test(text) || text.length > 4) && !holds(tree.hashesOf(number), hash))
    .map(([hash, word]) => ({
      hash,
      word,
      at: word.block.added.findIndex((line) => line.includes(word.text) && !isCommentLine(line)),
    }))
    .filter(({ at }) => at >= 0)
    .sort(
      (a, b) =>
        Number(COMPOUND.test(b.word.text)) - Number(COMPOUND.test(a.word.text)) ||
        holderCount(a.hash) - holderCount(b.hash),
    )
    .slice(0, MAX_NAMES);
  if (!file.texts || words.length === 0) return [];
  const { after } = file.texts;
  const lines = after.split('\n');
  const imports = importsIn(after);
  const importOf = (name: string): Import | undefined => imports.find(({ names }) => names.includes(name));
  /** Whether a name is imported from a library, or looks like a class of the language that needs no import. */
  const isBorrowed = (name: string): boolean => {
    const source = importOf(name);
    if (source) return !isOwnModule(source, name, own, scene);
    const isDefined = edit?.changed.get(wordHash(name))?.defined || holderCount(asDefinition(wordHash(name))) > 0;
    return /^[A-Z][a-z]/.test(name) && !isDefined && scene.withStem(stemOf(name)).length === 0;
  };

  return words.map(({ hash, word, at }): NewName => {
    const { text: name, block } = word;
    const line = block.line + at;
    const known = (found: readonly string[], limit: number): string[] =>
      [...new Set(found)]
        .filter((one) => one !== name && holderCount(wordHash(one)) > 0 && holderCount(wordHash(one)) <= limit)
        .slice(0, MAX_SIBLINGS);
    const made = (by: NewName['by'], siblings: string[], owner?: string, isForeign = false): NewName => {
      const held = new Map<number, number>();
      for (const holder of siblings.flatMap((one) => holders.get(wordHash(one)) ?? []))
        if (holder !== number && !holds(tree.hashesOf(holder), hash)) held.set(holder, (held.get(holder) ?? 0) + 1);
      return { hash, word, line, by, siblings, isForeign, held, ...(owner && { owner: stemOf(owner) }) };
    };
    const source = importOf(name);
    if (source)
      return made(
        'import',
        known(source.names, COMMON.other),
        source.module,
        source.aliases.includes(name) || isBorrowed(name),
      );
    const [text, position] = [block.added[at], after.indexOf(name)];
    const lead = text.slice(0, text.indexOf(name));
    const qualifier = QUALIFIER.exec(lead);
    if (qualifier) {
      const members = nearest(after, String.raw`\b${escaped(qualifier[0])}(\w{3,})`, position);
      return made(
        'qualifier',
        known(members, COMMON.other),
        qualifier[1],
        isBorrowed(CHAIN.exec(lead)?.[1] ?? qualifier[1]),
      );
    }
    const entries = lines[line - 1] === text ? known(entriesAround(lines, line - 1, name), COMMON.list) : [];
    if (entries.length > 1) return made('list', entries);
    for (const prefix of prefixesOf(name)) {
      const family = known(nearest(after, String.raw`\b(${escaped(prefix)}[\w-]*\w)`, position), COMMON.other);
      if (family.length > 1) return made('prefix', family);
    }
    return made('prefix', []);
  });
}

/** How well a file has the siblings of the name that suits it best: their share and count, and its lead over other files. */
export function siblingFit(
  names: readonly NewName[],
  file: number,
): { name?: NewName; share: number; count: number; ahead: number } {
  let best: ReturnType<typeof siblingFit> = { share: 0, count: 0, ahead: -1 };
  for (const name of names) {
    const count = name.held.get(file) ?? 0;
    const share = count / (name.siblings.length + 0.5);
    if (share <= best.share) continue;
    let rival = 0;
    for (const [other, held] of name.held) if (other !== file && held > rival) rival = held;
    best = { name, share, count, ahead: (count - rival) / name.siblings.length };
  }
  return best;
}

/** The share of a name's siblings that a file with these hashes defines. */
export function definedShare({ siblings }: NewName, hashes: Int32Array): number {
  return siblings.filter((one) => holds(hashes, asDefinition(wordHash(one)))).length / (siblings.length + 0.5);
}
