import type { ChangedFile } from '../../change/change-set.js';
import type { PlaceReason } from '../../model/reasons.js';
import { compareText } from '../../model/text.js';
import { distanceOf, type Name, ROLES, tellsOfThePast } from '../names.js';
import type { Changed, Scene } from '../scene.js';

/** A name in more files than this is too common to tell one of its meanings from another. */
const MAX_HOLDERS = 150;
/** For all such names together, this many files are still read. */
const MAX_NEAREST = 600;
/** These tell of the past, or are written by tools. */
const UNREAD_ROLES = (['changelog', 'lockfile', 'generated'] as const).map((role) => ROLES.indexOf(role));

/** Something that a change takes away, and that still stands elsewhere. */
export interface Leftover {
  file: ChangedFile;
  /** The changed line that takes it away. */
  line: number;
  reason: PlaceReason;
}

export interface Holder {
  number: number;
  path: string;
  /** As it is after the change. */
  text: string;
  isChanged: boolean;
}

export function isProse({ name }: Changed): boolean {
  return ROLES[name.role] === 'docs' || UNREAD_ROLES.includes(name.role);
}

export function isCommon(hash: number, { holders }: Scene): boolean {
  return (holders.get(hash)?.length ?? 0) > MAX_HOLDERS;
}

/**
 * The files that hold each hash in the base and survive the change. Of a common hash there are none, or those nearest to
 * its file in `homes`, for a caller that can tell its meanings apart.
 */
export async function readHolders(
  hashes: readonly number[],
  change: readonly Changed[],
  scene: Scene,
  homes: ReadonlyMap<number, Name> = new Map(),
): Promise<Map<number, Holder[]>> {
  const changed = new Map(change.map(({ number, file }) => [number, file]));
  const isRead = (number: number): boolean => {
    const name = scene.nameOf(number);
    return !UNREAD_ROLES.includes(name.role) && !tellsOfThePast(name);
  };
  const share = MAX_NEAREST / [...homes.keys()].filter((hash) => isCommon(hash, scene)).length;
  const toRead = (hash: number): number[] => {
    const [all, home] = [scene.holders.get(hash) ?? [], homes.get(hash)];
    if (!isCommon(hash, scene)) return all.filter(isRead);
    if (!home) return [];
    return all
      .filter(isRead)
      .map((number) => ({ number, path: scene.nameOf(number).path, distance: distanceOf(home, scene.nameOf(number)) }))
      .sort((a, b) => a.distance - b.distance || compareText(a.path, b.path))
      .slice(0, share)
      .map(({ number }) => number);
  };
  const numbers = new Map(hashes.map((hash) => [hash, toRead(hash)]));
  const texts = await scene.textsOf([...numbers.values()].flat().filter((number) => !changed.has(number)));
  const holderOf = (number: number): Holder[] => {
    const file = changed.get(number);
    const text = file ? file.texts?.after : texts.get(number);
    return text ? [{ number, path: file?.path ?? scene.nameOf(number).path, text, isChanged: file !== undefined }] : [];
  };
  return new Map(
    [...numbers].map(([hash, all]) => [hash, all.flatMap(holderOf).sort((a, b) => (a.path < b.path ? -1 : 1))]),
  );
}

/** A text as a pattern that does not match inside a longer word. */
export function wholly(text: string): RegExp {
  const edge = text.includes('-') ? String.raw`[\w$-]` : String.raw`[\w$]`;
  const [start, end] = [/^\w/.test(text) ? String.raw`(?<![\w$]|\w-)` : '', /\w$/.test(text) ? `(?!${edge})` : ''];
  return new RegExp(start + text.replace(/[^\w\s]/g, '\\$&') + end);
}
