import type { ChangedFile } from '../../change/change-set.js';
import type { PlaceReason } from '../../model/reasons.js';
import { ROLES, tellsOfThePast } from '../names.js';
import type { Changed, Scene } from '../scene.js';

/** A name in more files than this is too common to tell one of its meanings from another. */
const MAX_HOLDERS = 150;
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

/** The files that hold each hash in the base and survive the change. A hash that too many hold is left out. */
export async function readHolders(
  hashes: readonly number[],
  change: readonly Changed[],
  scene: Scene,
): Promise<Map<number, Holder[]>> {
  const changed = new Map(change.map(({ number, file }) => [number, file]));
  const isRead = (number: number): boolean => {
    const name = scene.nameOf(number);
    return !UNREAD_ROLES.includes(name.role) && !tellsOfThePast(name);
  };
  const numbers = new Map(
    hashes
      .map((hash) => [hash, scene.holders.get(hash) ?? []] as const)
      .filter(([, all]) => all.length <= MAX_HOLDERS)
      .map(([hash, all]) => [hash, all.filter(isRead)]),
  );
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
