// All that ties one changed file to the others, by its history and by its text.
import { baseName } from '../model/path.js';
import { kindsOf } from '../signals/new-file-rules.js';
import type { Edit, Sketch, Word } from './edit.js';
import { distanceOf, partsOf } from './names.js';
import { type NewName, newNamesOf, siblingFit } from './new-names.js';
import { STATUS } from './recent-commits.js';
import { patchShare } from './same-edit.js';
import type { Changed, Scene } from './scene.js';
import { decay, Shares } from './shares.js';
import { asDefinition, holds, isWord, wordHash } from './words.js';

/** A word or a line in more files than this ties none of them together. */
export const RARE = 12;
const MAX_SIBLINGS = 40;

type Sums = Map<number, number>;

/** The hashes whose holders `Ties` will ask for. */
export function hashesAsked({ number, name, edit, file }: Changed, scene: Omit<Scene, 'holders'>): number[] {
  const own = [...scene.tree.hashesOf(number)].filter(isWord);
  const siblings = scene
    .inFolder(name.folder)
    .slice(-MAX_SIBLINGS)
    .map((sibling) => scene.nameOf(sibling).hash);
  const isLeaving = file.status === 'deleted' || file.status === 'renamed';
  const names = [name.hash, ...(isLeaving ? [wordHash(baseName(name.folder))] : [])];
  if (!edit) return [...names, ...own];
  const words = [...edit.changed.keys(), ...edit.nearWords, ...edit.places];
  return [
    ...names,
    ...own,
    ...siblings,
    ...words,
    ...words.map(asDefinition),
    ...edit.lost.keys(),
    ...edit.lostQuoted.keys(),
    ...edit.gained,
    ...edit.nearLines,
  ];
}

export function sizeLikeness(edit: Sketch, past: Sketch): number {
  const gap = (a: number, b: number): number => (Math.log1p(a) - Math.log1p(b)) ** 2;
  return (
    Math.exp(-(gap(edit.added, past.added) + gap(edit.removed, past.removed)) / 2) *
    (edit.code > 0 === past.code > 0 ? 1 : 0.1)
  );
}

export function placeLikeness(edit: Sketch, past: Sketch): number {
  const shared = past.places.filter((place) => edit.places.includes(place)).length;
  return shared && shared / Math.sqrt(edit.places.length * past.places.length);
}

export class Ties {
  readonly changed: Changed;
  readonly byHistory: Record<'all' | 'lately' | 'size' | 'branching' | 'place' | 'alike' | 'spot' | 'group', Shares>;
  /** For a new file, by each kind that it belongs to. */
  readonly byKind: { glob: string; shares: Shares }[];
  readonly byText: Record<
    | 'gone'
    | 'edited'
    | 'added'
    | 'near'
    | 'declared'
    | 'uses'
    | 'inPlace'
    | 'twin'
    | 'quoted'
    | 'twinNear'
    | 'twinAdded'
    | 'lists'
    | 'mentions'
    | 'kin',
    Sums
  >;
  /** How much each of the file's last edits is like this one, by the rare words that they share. */
  readonly likeness: number[];
  readonly newNames: NewName[];
  /** The hashes of the rare words that the edit takes out, and that stand nowhere in the file afterwards. */
  readonly gone: ReadonlySet<number>;
  readonly #scene: Scene;
  readonly #rows = new Map<number, Tie>();

  constructor(changed: Changed, scene: Scene) {
    const { number, name, edit, sketches, file } = changed;
    const { past } = scene;
    this.changed = changed;
    this.#scene = scene;
    this.likeness = edit ? this.#likenessTo(edit, 'words') : [];
    const spots = edit ? this.#likenessTo(edit, 'nearWords') : [];
    const own = past.of(number);
    const alike = (weigh: (edit: Edit, past: Sketch, age: number) => number): Shares =>
      new Shares(own.slice(0, sketches.length), (age) => {
        const sketch = sketches[age];
        return edit && sketch ? decay(age, 48) * weigh(edit, sketch, age) : 0;
      });
    const all = new Shares(own, (age) => decay(age, 24));
    this.byHistory = {
      all,
      lately: new Shares(own, (age) => decay(age, 4)),
      size: edit ? alike(sizeLikeness) : all,
      branching: alike((now, then) => Number(Math.sign(now.branches) === Math.sign(then.branches))),
      place: alike(placeLikeness),
      alike: alike((_, __, age) => 4 * this.likeness[age] ** 1.5),
      spot: alike((_, __, age) => 4 * spots[age] ** 1.5),
      group: new Shares(past.ofGroup(number, STATUS[file.status === 'unchanged' ? 'modified' : file.status]), (age) =>
        decay(age, 24),
      ),
    };
    const kinds = file.status === 'added' ? kindsOf(name.path) : [];
    this.byKind = kinds.map((glob) => ({ glob, shares: new Shares(past.adding(glob), (age) => decay(age, 12), 12) }));
    const isGone = ([hash, { gain, text }]: [number, Word]): boolean =>
      gain < 0 && (scene.holders.get(hash)?.length ?? 0) <= RARE && !file.texts?.after.includes(text);
    this.gone = new Set([...(edit?.changed ?? [])].filter(isGone).map(([hash]) => hash));
    this.newNames = newNamesOf(changed, scene);
    this.byText = this.#textTies();
  }

  /** Each rare hash gives its other holders one point between them. */
  holding(hashes: Iterable<number>, limit: number = RARE): Sums {
    const sums: Sums = new Map();
    for (const hash of hashes) {
      const holders = this.#scene.holders.get(hash) ?? [];
      if (holders.length > limit) continue;
      const others = holders.filter((file) => file !== this.changed.number);
      for (const file of others) sums.set(file, (sums.get(file) ?? 0) + 1 / others.length);
    }
    return sums;
  }

  to(other: number): Tie {
    const row = this.#rows.get(other) ?? tieOf(this, other, this.#scene);
    this.#rows.set(other, row);
    return row;
  }

  #likenessTo(edit: Edit, part: 'words' | 'nearWords'): number[] {
    const words = edit[part];
    const { holders, tree } = this.#scene;
    const rarity = new Map(
      words.map((word) => [word, Math.log((tree.files.size + 1) / (1 + (holders.get(word)?.length ?? 0))) ** 2]),
    );
    const whole = [...rarity.values()].reduce((sum, value) => sum + value, 0);
    return this.changed.sketches.map((sketch) => {
      const shared = sketch?.[part].reduce((sum, word) => sum + (rarity.get(word) ?? 0), 0) ?? 0;
      return shared && sketch ? Math.min(1, (shared / whole) * Math.sqrt(words.length / sketch[part].length)) : 0;
    });
  }

  #textTies(): Ties['byText'] {
    const { number, name, edit, file } = this.changed;
    const { tree, inFolder, nameOf } = this.#scene;
    const words = [...(edit?.changed ?? [])];
    const where = (test: (word: (typeof words)[number][1], hash: number) => boolean): number[] =>
      words.filter(([hash, word]) => test(word, hash)).map(([hash]) => hash);
    const siblings =
      file.status === 'added'
        ? inFolder(name.folder)
            .slice(-MAX_SIBLINGS)
            .map((sibling) => nameOf(sibling).hash)
        : [];
    const lists = this.holding(siblings);
    return {
      gone: this.holding(this.gone),
      edited: this.holding(where(({ gain }) => gain <= 0)),
      added: this.holding(where(({ gain }) => gain > 0)),
      near: this.holding(edit?.nearWords ?? []),
      declared: this.holding(
        where(({ defined, gain }) => defined === 'declaration' && gain <= 0),
        3 * RARE,
      ),
      uses: this.holding(where(({ gain }) => gain === 0).map(asDefinition), 3),
      inPlace: this.holding(edit?.places ?? []),
      twin: this.holding(edit?.lost.keys() ?? []),
      quoted: this.holding(edit?.lostQuoted.keys() ?? []),
      twinNear: this.holding(edit?.nearLines ?? []),
      twinAdded: this.holding(edit?.gained ?? []),
      lists: new Map([...lists].map(([other, sum]) => [other, sum / (siblings.length + 1)])),
      mentions: this.holding(file.status === 'added' ? [] : [name.hash], 2 * RARE),
      kin: this.holding(tree.hashesOf(number).filter(isWord), 6),
    };
  }
}

export type Tie = ReturnType<typeof tieOf>;

function tieOf({ changed, byHistory, byKind, byText, newNames }: Ties, other: number, { past, tree, nameOf }: Scene) {
  const { number, name, edit, file } = changed;
  const { all, lately, size, branching, place, alike, spot, group } = byHistory;
  const [otherName, hashes] = [nameOf(other), tree.hashesOf(other)];
  const sameStem = Number(otherName.stem === name.stem);
  const own = past.of(number);
  const isShared = ({ files }: { files: number[] }): boolean => files.includes(other);
  const [shared, last] = all.sums.has(other) ? [own.filter(isShared).length, own.findIndex(isShared)] : [0, 200];
  const reverse = shared === 0 ? undefined : past.of(other).slice(0, 48);
  const lost = [...(edit?.lost.keys() ?? [])];
  const text = (sums: Sums): number => sums.get(other) ?? 0;
  const placeParts = edit?.blocks.slice(0, 20).flatMap((block) => partsOf(block.place ?? '')) ?? [];
  const entry = siblingFit(
    newNames.filter(({ by }) => by === 'list'),
    other,
  );
  return {
    strength: all.bound(other, sameStem),
    share: all.share(other),
    lately: lately.share(other),
    shared,
    recency: 1 / (1 + last),
    reverse: reverse ? reverse.filter(({ files }) => files.includes(number)).length / (reverse.length + 1) : 0,
    size: size.bound(other),
    sizeShare: size.share(other),
    branching: branching.bound(other),
    snapshot: Number(edit?.snapshot !== undefined && sameStem === 1 && otherName.ending === 'snap'),
    place: place.bound(other),
    placeShare: place.share(other),
    alike: alike.bound(other),
    alikeShare: alike.share(other),
    spot: spot.bound(other),
    group: group.bound(other),
    groupNew: file.status === 'modified' ? 0 : group.bound(other),
    kind: Math.max(0, ...byKind.map(({ shares }) => shares.bound(other))),
    gone: text(byText.gone),
    edited: text(byText.edited),
    added: text(byText.added),
    near: text(byText.near),
    declared: text(byText.declared),
    uses: text(byText.uses),
    inPlace: text(byText.inPlace),
    twin: text(byText.twin),
    twinShare: lost.filter((hash) => holds(hashes, hash)).length / (lost.length + 1),
    quoted: text(byText.quoted),
    twinNear: text(byText.twinNear),
    twinNearShare: edit ? edit.nearLines.filter((hash) => holds(hashes, hash)).length / (edit.nearLines.length + 1) : 0,
    twinAdded: text(byText.twinAdded),
    lists: text(byText.lists),
    entryShare: entry.share,
    entryCount: entry.count,
    entryAhead: entry.ahead,
    lacksImport: Number(
      newNames.some(({ by, owner, hash }) => by === 'import' && owner === otherName.stem && !holds(hashes, hash)),
    ),
    patchShare:
      edit && (byText.twin.has(other) || byText.twinNear.has(other) || sameStem) ? patchShare(edit, hashes) : 0,
    mentions: text(byText.mentions),
    mentionsGone: file.status === 'deleted' || file.status === 'renamed' ? text(byText.mentions) : 0,
    kin: text(byText.kin) / Math.sqrt(1 + Math.min(hashes.length, tree.hashesOf(number).length)),
    namedInEdit: Number(edit?.changed.has(otherName.hash) ?? false),
    namedNearby: Number(edit?.nearWords.includes(otherName.hash) ?? false),
    namesIt: Number(holds(tree.hashesOf(number), otherName.hash)),
    namedByIt: Number(holds(hashes, name.hash)),
    sameStem,
    sameParts:
      otherName.parts.filter((part) => name.parts.includes(part)).length /
      Math.max(1, otherName.parts.length, name.parts.length),
    placeParts:
      otherName.parts.filter((part) => placeParts.includes(part)).length / Math.max(1, otherName.parts.length),
    closeness: 1 / (1 + distanceOf(name, otherName)),
    sameEnding: Number(name.ending === otherName.ending),
  };
}
