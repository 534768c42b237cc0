// What the tree's index says of every file: which of the task's words it holds, defines or has word for word.
import { spellingsOf } from '../facts/terms.js';
import { asDefinition, hashesOfName } from '../facts/words.js';
import { type Column, columnsOf, rarity, saturated, weightOf } from './scores.js';
import type { Sources } from './sources.js';
import type { Task, TaskName } from './task.js';

/** A name or a line in more files than this points to none of them. */
const MAX_HOLDERS = 30;

export interface IndexMatches {
  columns: Record<
    | 'words'
    | 'titleWords'
    | 'rareWords'
    | 'rareInTitle'
    | 'joined'
    | 'defines'
    | 'definesInTitle'
    | 'definesInProse'
    | 'excerpts'
    | 'size',
    Column
  >;
  /** For each term of the task. */
  rarities: number[];
}

function weightOfName({ word, looksLikeCode }: TaskName): number {
  return looksLikeCode ? 1 : /^[A-Z]/.test(word) ? 0.6 : 0.3;
}

export function matchIndex(task: Task, { tree, paths, roles, placeOf }: Sources): IndexMatches {
  const columns = columnsOf(
    paths.length,
    'words',
    'titleWords',
    'rareWords',
    'rareInTitle',
    'joined',
    'defines',
    'definesInTitle',
    'definesInProse',
    'excerpts',
    'size',
  );
  const wanted = {
    terms: task.terms.map((term) => [...new Set(spellingsOf(term).flatMap(hashesOfName))]),
    joined: task.joined.map(hashesOfName),
    names: task.names.map(({ word }) => hashesOfName(word).map(asDefinition)),
    excerpts: task.excerpts.map((hash) => [hash]),
  };
  const holders = tree.base.holdersOf(Object.values(wanted).flat(2));
  const placesOf = (hashes: readonly number[]): number[] => {
    const places = new Set<number>();
    for (const hash of hashes) for (const path of holders.get(hash) ?? []) places.add(placeOf.get(path) as number);
    return [...places];
  };
  const fewOf = (hashes: readonly number[]): number[] => {
    const places = placesOf(hashes).filter((at) => roles[at] !== 'test');
    return places.length <= MAX_HOLDERS ? places : [];
  };

  const sizes = paths.map((path) => tree.base.hashesOf(path).length);
  const average = sizes.reduce((sum, size) => sum + size, 0) / paths.length || 1;
  columns.size.set(sizes);
  const rarities = task.terms.map((term, index) => {
    const places = placesOf(wanted.terms[index]);
    const worth = rarity(places.length, paths.length);
    for (const at of places) {
      const held = worth * saturated(1, sizes[at] / average, 0.3);
      columns.words[at] += weightOf(term) * held;
      if (term.isInTitle) columns.titleWords[at] += held;
    }
    const few = term.inProse > 0 ? fewOf(wanted.terms[index]) : [];
    for (const at of few)
      columns[term.isInTitle ? 'rareInTitle' : 'rareWords'][at] += (term.isCompound ? 1 : 0.5) / Math.sqrt(few.length);
    // The index has no short word, no number and no part of a name, so its silence does not make a term rare.
    return places.length === 0 ? worth / 2 : worth;
  });
  for (const places of wanted.joined.map(placesOf))
    for (const at of places) columns.joined[at] += rarity(places.length, paths.length);
  for (const places of wanted.excerpts.map(fewOf)) for (const at of places) columns.excerpts[at] += 1 / places.length;

  for (const [index, name] of task.names.entries()) {
    const places = fewOf(wanted.names[index]);
    const worth = weightOfName(name) / Math.sqrt(places.length);
    for (const at of places) {
      columns.defines[at] += worth;
      if (name.isInTitle) columns.definesInTitle[at] += worth;
      if (name.isInProse) columns.definesInProse[at] += worth;
    }
  }
  return { columns, rarities };
}
