// Signs that a change is incomplete: names that it uses and nothing defines, defines and nothing uses, or all but retires.
import type { Word } from './edit.js';
import { partsOf } from './names.js';
import type { NewName } from './new-names.js';
import type { Scene } from './scene.js';
import type { Ties } from './ties.js';
import { asDefinition, COMPOUND, holds, wordHash, wordsIn } from './words.js';

const MAX_FOLLOWED = 20;
/** A name that stays in more files is not being retired. */
const MAX_REMAINING = 3;
const PROGRAM = /^(?:[cm]?[jt]sx?|[ch](?:pp)?|cc|hh|cs|go|rs|py|rb|php|java|kt|scala|swift|dart|vue|svelte)$/;
/** In these languages, to assign a field is to define it. */
const UNDECLARED_FIELDS = /^(?:[cm]?jsx?|py|rb|php)$/;

export interface LooseEnd {
  kind: 'undefined' | 'unused';
  ties: Ties;
  name: NewName;
}

export interface Retired {
  ties: Ties;
  word: Word;
  /** How many changed files lose it, and how many other files keep it. */
  left: number;
  remaining: number;
  /** Whether this one of those defines it. */
  isDefined: boolean;
}

export interface LooseEnds {
  ends: LooseEnd[];
  /** The functions of C that other files can now call, and that no header declares. */
  undeclared: Places;
  /** By file outside the change, the names that it keeps while every changed file loses them. */
  retired: Map<number, Retired[]>;
  /** The count of words that the tree does not have yet. */
  fresh: number;
  /** The files that hold, or define, the other words on the lines of undefined names. */
  holding: Map<number, number>;
  defining: Map<number, number>;
  /** The hashes of the words in the blocks that have them. */
  beside: Set<number>;
  /** The parts of all new words, in lower case. */
  parts: Set<string>;
}

type Places = { ties: Ties; word: Word }[];

export function isHeader({ ending }: { ending: string }): boolean {
  return /^h(?:h|pp)?$/.test(ending);
}

export function isProgram({ ending }: { ending: string }): boolean {
  return PROGRAM.test(ending);
}

function kindOf(ties: Ties, { word, isForeign, by }: NewName, places: Places): LooseEnd['kind'] | undefined {
  const { name } = ties.changed;
  // Prose and build scripts use words without defining them.
  if (name.role > 1 || isForeign || !isProgram(name)) return undefined;
  const defines = (place: Places[number]): boolean =>
    place.word.defined !== undefined || (isHeader(place.ties.changed.name) && places.length > 1);
  if (!places.some(defines)) {
    const isName = word.used === 'called' || by === 'import' || (word.used && /^[A-Z]/.test(word.text));
    const isAssigned =
      UNDECLARED_FIELDS.test(name.ending) && word.block.added.some((one) => one.includes(`${word.text} = `));
    // The environment and the compiler define names too.
    const isGiven = word.block.added.some((one) => one.includes(word.text) && /\benv\b|^\s*#\s*(?:el)?if/.test(one));
    return isName && !isAssigned && !isGiven ? 'undefined' : undefined;
  }
  const isAlone = places.length === 1 && word.gain === 1 && word.defined !== 'local';
  return isAlone && name.role === 0 && COMPOUND.test(word.text) ? 'unused' : undefined;
}

function undeclaredIn(change: readonly Ties[], { holders, nameOf }: Scene): Places {
  const headers = change.filter(({ changed }) => isHeader(changed.name));
  const isDeclared = (hash: number): boolean =>
    headers.some(({ changed }) => changed.edit?.changed.has(hash)) ||
    (holders.get(hash) ?? []).some((file) => isHeader(nameOf(file)));
  const exports = (lines: readonly string[], name: string): boolean =>
    lines.some(
      (line, at) =>
        line.includes(`${name}(`) && /^(?!static)\w[^;]*$/.test(line) && !/^static [^;()]*$/.test(lines[at - 1] ?? ''),
    );
  return change
    .filter(({ changed: { name } }) => name.ending === 'c' && name.role === 0)
    .flatMap((ties) => {
      const { changed: words = [], blocks = [] } = ties.changed.edit ?? {};
      return [...words]
        .filter(([hash, { defined, text }]) => defined === 'declaration' && COMPOUND.test(text) && !isDeclared(hash))
        .filter(([, { text }]) => blocks.some(({ added }) => exports(added, text)))
        .filter(([, { text }]) => !blocks.some(({ removed }) => exports(removed, text)))
        .map(([, word]) => ({ ties, word }));
    });
}

function retiredBy(change: readonly Ties[], { holders, tree }: Scene): LooseEnds['retired'] {
  const retired: LooseEnds['retired'] = new Map();
  const byNumber = new Map(change.map((ties) => [ties.changed.number, ties]));
  for (const ties of change) {
    for (const hash of ties.gone) {
      const all = holders.get(hash) ?? [];
      const outside = all.filter((file) => !byNumber.has(file));
      const isKept = ({ changed: { number, edit }, gone }: Ties): boolean =>
        !gone.has(hash) && (all.includes(number) || edit?.changed.has(hash) === true);
      const word = ties.changed.edit?.changed.get(hash) as Word;
      if (outside.length > MAX_REMAINING || !COMPOUND.test(word.text) || change.some(isKept)) continue;
      for (const file of outside) {
        const isDefined = holds(tree.hashesOf(file), asDefinition(hash));
        const one = { ties, word, left: all.length - outside.length, remaining: outside.length, isDefined };
        retired.set(file, [...(retired.get(file) ?? []), one]);
      }
    }
  }
  return retired;
}

export function looseEndsOf(change: readonly Ties[], scene: Scene): LooseEnds {
  const fresh = new Map<number, Places>();
  for (const ties of change) {
    for (const [hash, word] of ties.changed.edit?.changed ?? []) {
      if (word.gain > 0 && scene.holders.get(hash)?.length === 0)
        fresh.set(hash, [...(fresh.get(hash) ?? []), { ties, word }]);
    }
  }
  const ends = change.flatMap((ties) =>
    ties.newNames.flatMap((name) => {
      const places = fresh.get(name.hash);
      const kind = places && kindOf(ties, name, places);
      return kind ? [{ kind, ties, name }] : [];
    }),
  );
  const all: LooseEnds = {
    ends,
    undeclared: undeclaredIn(change, scene),
    retired: retiredBy(change, scene),
    fresh: fresh.size,
    holding: new Map(),
    defining: new Map(),
    beside: new Set(),
    parts: new Set([...fresh.values()].slice(0, 10 * MAX_FOLLOWED).flatMap(([{ word }]) => partsOf(word.text))),
  };
  for (const { ties, name } of ends.filter(({ kind }) => kind === 'undefined').slice(0, MAX_FOLLOWED)) {
    const { added, context, line } = name.word.block;
    const at = name.line - line;
    const onLine = wordsIn(added[at]).map(wordHash);
    const around = [...added.slice(Math.max(0, at - 2), at + 3), ...(added.length < 5 ? context : [])]
      .flatMap(wordsIn)
      .map(wordHash);
    for (const hash of around) all.beside.add(hash);
    for (const [file, sum] of ties.holding(onLine)) all.holding.set(file, (all.holding.get(file) ?? 0) + sum);
    for (const [file, sum] of ties.holding(new Set(around.map(asDefinition)), 3))
      all.defining.set(file, (all.defining.get(file) ?? 0) + sum);
  }
  return all;
}
