// All that links one changed file to the others, by its history and by its text.
import type { ChangedFile } from '../change/change-set.js';
import { type Edit, type EditSummary, type Piece, sizeLikeness } from '../facts/edit.js';
import type { EditedFile, History } from '../facts/facts.js';
import { distanceOf, type FileName, partsOf } from '../facts/file-names.js';
import type { Tree } from '../facts/tree.js';
import type { Holders } from '../facts/tree-index.js';
import { asDefinition, holds, isWord } from '../facts/words.js';
import { remembered } from '../model/remembered.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { type NewName, newNamesOf, siblingShare } from './new-names.js';
import { decay, Shares, type Sums } from './shares.js';

/** A word or a line in more files than this links none of them. */
export const RARE = 12;
/** A hash in this many files is common, and that is all there is to know. */
export const MOST_HOLDERS = 200;
const MAX_NEIGHBOURS = 40;

/** The repository before the change. `holders` knows the hashes that `hashesAsked` gives. */
export interface Repo extends History, Pick<Tree, 'base' | 'nameOf'> {
  holders: Holders;
}

export interface Changed extends Partial<EditedFile> {
  file: ChangedFile;
  name: FileName;
}

function neighbourHashes({ file, name }: Changed, { base, nameOf }: Pick<Repo, 'base' | 'nameOf'>): number[] {
  const paths = file.status === 'added' ? [...(base.byFolder.get(name.folder) ?? [])].sort() : [];
  return paths.slice(-MAX_NEIGHBOURS).map((path) => nameOf(path).hash);
}

export function hashesAsked(changed: Changed, repo: Pick<Repo, 'base' | 'nameOf'>): number[] {
  const { name, edit } = changed;
  const own = [name.hash, ...repo.base.hashesOf(name.path).filter(isWord), ...neighbourHashes(changed, repo)];
  if (!edit) return own;
  const words = [...edit.changedWords.keys(), ...edit.nearWords, ...edit.places];
  const lines = [edit.lostLines, edit.lostQuoted, edit.gainedLines].flatMap((pieces) => [...pieces.keys()]);
  return own.concat(words, words.map(asDefinition), lines, edit.nearLines);
}

export function placeLikeness(places: readonly number[], past: EditSummary): number {
  const shared = past.places.filter((place) => places.includes(place)).length;
  return shared && shared / Math.sqrt(places.length * past.places.length);
}

export class Links {
  readonly byHistory: ReturnType<typeof historyLinks>;
  readonly byText: ReturnType<typeof textLinks>;
  /** For a new file, by each kind that it belongs to. */
  readonly byKind: { glob: string; shares: Shares }[];
  /** How much each of the file's last edits is like this one, by the rare words that they share. */
  readonly likeness: number[];
  readonly newNames: NewName[];
  readonly to: (other: string) => PairFeatures = remembered((other: string) => pairFeatures(this, other));

  constructor(
    readonly changed: Changed,
    readonly repo: Repo,
  ) {
    const { name, edit, file } = changed;
    const kinds = file.status === 'added' ? kindsOf(name.path) : [];
    this.likeness = likenessTo(changed, 'words', repo);
    this.byHistory = historyLinks(changed, this.likeness, repo);
    this.byKind = kinds.map((glob) => ({
      glob,
      shares: new Shares(repo.past.adding(glob), (age) => decay(age, 12), 12),
    }));
    this.newNames = edit ? newNamesOf(changed as EditedFile, repo.base, repo.holders) : [];
    this.byText = textLinks(changed, this.newNames, repo);
  }
}

export function likenessTo(
  { name, edit }: Changed,
  part: 'words' | 'nearWords',
  { holders, base, editsOf }: Repo,
): number[] {
  const words = edit?.[part] ?? [];
  const rarityOf = (word: number): number =>
    Math.log((base.files.size + 1) / (1 + (holders.get(word)?.length ?? 0))) ** 2;
  const rarity = new Map(words.map((word) => [word, rarityOf(word)]));
  const whole = [...rarity.values()].reduce((sum, value) => sum + value, 0);
  return editsOf(name.path).map((past) => {
    const shared = past?.[part].reduce((sum, word) => sum + (rarity.get(word) ?? 0), 0) ?? 0;
    return shared && past ? Math.min(1, (shared / whole) * Math.sqrt(words.length / past[part].length)) : 0;
  });
}

function historyLinks(changed: Changed, likeness: readonly number[], repo: Repo) {
  const { name, edit, file } = changed;
  const [own, edits, spots] = [
    repo.past.of(name.path),
    repo.editsOf(name.path),
    likenessTo(changed, 'nearWords', repo),
  ];
  const alike = (weigh: (edit: Edit, past: EditSummary, age: number) => number): Shares =>
    new Shares(own.slice(0, edits.length), (age) => {
      const past = edits[age];
      return edit && past ? decay(age, 48) * weigh(edit, past, age) : 0;
    });
  const all = new Shares(own, (age) => decay(age, 24));
  const neighbours = repo.past.ofNeighbours(name.path, file.status === 'unchanged' ? 'modified' : file.status);
  return {
    all,
    lately: new Shares(own, (age) => decay(age, 4)),
    sameSize: edit ? alike(sizeLikeness) : all,
    samePlace: alike(({ places }, past) => placeLikeness(places, past)),
    sameWords: alike((_, __, age) => 4 * likeness[age] ** 1.5),
    sameLines: alike((_, __, age) => 4 * spots[age] ** 1.5),
    neighbours: new Shares(neighbours, (age) => decay(age, 24)),
  };
}

/** By file, the share of some words that it holds, the rarer ones counting for more. */
function byRarity(words: readonly number[], { holders, base }: Repo): Sums {
  const lists = [...new Set(words)]
    .map((word) => holders.get(word) ?? [])
    .filter(({ length }) => length > 1 && length < MOST_HOLDERS);
  const rarityOf = ({ length }: readonly string[]): number => Math.log((base.files.size + 1) / length) ** 2;
  const [sums, total] = [new Map() as Sums, lists.reduce((sum, list) => sum + rarityOf(list), 1)];
  for (const list of lists) {
    const weight = rarityOf(list) / total;
    for (const path of list) sums.set(path, (sums.get(path) ?? 0) + weight);
  }
  return sums;
}

/** Each rare hash gives its other holders one point between them. */
function textLinks(changed: Changed, newNames: readonly NewName[], repo: Repo) {
  const { name, edit, file, after } = changed;
  const holding = (hashes: Iterable<number> = [], limit: number = RARE, weight: number = 1): Sums => {
    const sums: Sums = new Map();
    for (const hash of hashes) {
      const holders = repo.holders.get(hash) ?? [];
      const others = holders.length > limit ? [] : holders.filter((path) => path !== name.path);
      for (const path of others) sums.set(path, (sums.get(path) ?? 0) + weight / others.length);
    }
    return sums;
  };
  const where = (test: (word: Piece, hash: number) => boolean): number[] =>
    [...(edit?.changedWords ?? [])].filter(([hash, word]) => test(word, hash)).map(([hash]) => hash);
  const isRare = (hash: number): boolean => (repo.holders.get(hash)?.length ?? 0) <= RARE;
  const neighbours = neighbourHashes(changed, repo);
  const unknown = newNames.filter(({ hash, word }) => !word.defined && repo.holders.get(hash)?.length === 0);
  return {
    droppedWords: holding(where(({ gain, text }, hash) => gain < 0 && isRare(hash) && !after?.includes(text))),
    editedWords: holding(where(({ gain }) => gain <= 0)),
    addedWords: holding(where(({ gain }) => gain > 0)),
    nearWords: holding(edit?.nearWords),
    editedDefinitions: holding(
      where(({ defined, gain }) => defined === 'declaration' && gain <= 0),
      3 * RARE,
    ),
    definesBesideUnknown: holding(
      where(({ block }) => unknown.some(({ word }) => word.block === block)).map(asDefinition),
      3,
    ),
    places: holding(edit?.places),
    lostLines: holding(edit?.lostLines.keys()),
    lostQuoted: holding(edit?.lostQuoted.keys()),
    nearLines: holding(edit?.nearLines),
    gainedLines: holding(edit?.gainedLines.keys()),
    listsNeighbours: holding(neighbours, RARE, 1 / (neighbours.length + 1)),
    mentions: holding(file.status === 'added' ? [] : [name.hash], 2 * RARE),
    topic: byRarity([...(edit?.changedWords.keys() ?? []), ...(edit?.places ?? [])], repo),
    functions: byRarity(
      [...(edit?.places ?? []), ...where(({ defined }) => defined === 'declaration'), name.hash],
      repo,
    ),
    vocabulary: holding(repo.base.hashesOf(name.path).filter(isWord), 6),
  };
}

export type PairFeatures = ReturnType<typeof pairFeatures>;

function pairFeatures({ changed, byHistory, byKind, byText, newNames, repo }: Omit<Links, 'to'>, other: string) {
  const { name, edit, file } = changed;
  const { all, lately, sameSize, samePlace, sameWords, sameLines, neighbours } = byHistory;
  const [otherName, hashes, ownHashes] = [repo.nameOf(other), repo.base.hashesOf(other), repo.base.hashesOf(name.path)];
  const sameStem = Number(otherName.stem === name.stem);
  const shared = all.sums.has(other) ? repo.past.of(name.path).filter((change) => change.has(other)).length : 0;
  const reverse = shared === 0 ? [] : repo.past.of(other).slice(0, 48);
  const heldShare = (some: readonly number[] = []): number =>
    some.filter((hash) => holds(hashes, hash)).length / (some.length + 1);
  const partShare = (parts: readonly string[]): number =>
    otherName.parts.filter((part) => parts.includes(part)).length / Math.max(1, otherName.parts.length);
  const text = Object.fromEntries(Object.entries(byText).map(([kind, sums]) => [kind, sums.get(other) ?? 0]));
  const unknown = newNames.filter(({ hash }) => repo.holders.get(hash)?.length === 0);
  return {
    strength: all.bound(other, sameStem),
    share: all.share(other),
    lately: lately.share(other),
    shared,
    reverse: reverse.filter((change) => change.has(name.path)).length / (reverse.length + 1),
    sameSize: sameSize.share(other),
    samePlace: samePlace.share(other),
    samePlaceBound: samePlace.bound(other),
    sameWords: sameWords.share(other),
    sameWordsBound: sameWords.bound(other),
    sameLines: sameLines.bound(other),
    folderShare: all.folderShare(otherName.folder),
    withNeighbours: neighbours.bound(other),
    withNewFiles: Math.max(0, ...byKind.map(({ shares }) => shares.bound(other))),
    ...(text as Record<keyof typeof byText, number>),
    vocabulary: text.vocabulary / Math.sqrt(1 + Math.min(hashes.length, ownHashes.length)),
    lostLineShare: heldShare(edit && [...edit.lostLines.keys()]),
    nearLineShare: heldShare(edit?.nearLines),
    entryShare: siblingShare(
      newNames.filter(({ by }) => by === 'list'),
      other,
    ),
    usedSiblings: siblingShare(
      unknown.filter(({ word }) => !word.defined),
      other,
    ),
    definedSiblings: siblingShare(
      unknown.filter(({ word }) => word.defined),
      other,
    ),
    mentionsGone: file.status === 'deleted' || file.status === 'renamed' ? text.mentions : 0,
    namedInEdit: Number(edit?.changedWords.has(otherName.hash) ?? false),
    namedInFile: Number(holds(ownHashes, otherName.hash)),
    sameStem,
    sameParts: partShare(name.parts) * Math.min(1, otherName.parts.length / Math.max(1, name.parts.length)),
    placeParts: partShare(edit?.blocks.slice(0, 20).flatMap(({ place = '' }) => partsOf(place)) ?? []),
    topicDensity: text.topic / Math.sqrt(50 + hashes.length),
    pathParts: name.parts.filter((part) => other.toLowerCase().includes(part)).length / (name.parts.length + 0.5),
    closeness: 1 / (1 + distanceOf(name, otherName)),
  };
}
