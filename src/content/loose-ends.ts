// Names that a change brings in without defining them, or defines without using them: signs that it is incomplete.
import type { Word } from './edit.js';
import { partsOf } from './names.js';
import type { Scene } from './scene.js';
import type { Ties } from './ties.js';
import { asDefinition, wordHash, wordsIn } from './words.js';

const MAX_FOLLOWED = 20;

export interface LooseEnds {
  /** Counts of words that the tree does not have yet. */
  fresh: number;
  undefinedInSource: number;
  unusedDeclarations: number;
  /** The changed source files that have undefined names. */
  users: Set<Ties>;
  /** The files that hold, or define, the other words on the lines of undefined names. */
  holding: Map<number, number>;
  defining: Map<number, number>;
  /** The hashes of the words in the blocks that have them. */
  beside: Set<number>;
  /** The parts of all new words, in lower case. */
  parts: Set<string>;
}

export function looseEndsOf(change: readonly Ties[], { holders }: Scene): LooseEnds {
  const fresh = new Map<number, { ties: Ties; word: Word }[]>();
  for (const ties of change) {
    for (const [hash, word] of ties.changed.edit?.changed ?? []) {
      if (word.gain > 0 && holders.get(hash)?.length === 0)
        fresh.set(hash, [...(fresh.get(hash) ?? []), { ties, word }]);
    }
  }
  const all = [...fresh.values()];
  const isUsed = (places: (typeof all)[number]): boolean => places.some(({ word }) => word.used);
  // Prose uses words without defining them.
  const dangling = all
    .filter((places) => !places.some(({ word }) => word.defined))
    .flatMap((places) => places.find(({ ties, word }) => word.used && ties.changed.name.role <= 1) ?? []);
  const unused = all
    .filter((places) => !isUsed(places) && places.length === 1 && places[0].ties.changed.name.role === 0)
    .map(([{ word }]) => word);
  const inSource = dangling.filter(
    ({ ties, word }) => ties.changed.name.role === 0 && (word.used === 'called' || /^[A-Z]/.test(word.text)),
  );
  const ends: LooseEnds = {
    fresh: all.length,
    undefinedInSource: inSource.length,
    unusedDeclarations: unused.filter(({ defined }) => defined === 'declaration').length,
    users: new Set(inSource.map(({ ties }) => ties)),
    holding: new Map(),
    defining: new Map(),
    beside: new Set(),
    parts: new Set(all.slice(0, 10 * MAX_FOLLOWED).flatMap(([{ word }]) => partsOf(word.text))),
  };
  for (const { ties, word } of dangling.slice(0, MAX_FOLLOWED)) {
    const { added, context } = word.block;
    const at = added.findIndex((line) => line.includes(word.text));
    const onLine = wordsIn(added[at] ?? '').map(wordHash);
    const around = [...added.slice(Math.max(0, at - 2), at + 3), ...(added.length < 5 ? context : [])]
      .flatMap(wordsIn)
      .map(wordHash);
    for (const hash of around) ends.beside.add(hash);
    for (const [file, sum] of ties.holding(onLine)) ends.holding.set(file, (ends.holding.get(file) ?? 0) + sum);
    for (const [file, sum] of ties.holding(new Set(around.map(asDefinition)), 3))
      ends.defining.set(file, (ends.defining.get(file) ?? 0) + sum);
  }
  return ends;
}
