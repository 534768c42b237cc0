import { isRecord } from '../../model/json.js';

/** A manifest before and after a change, and its lockfile after and before. */
export interface Texts {
  before: string;
  after: string;
  lock: string;
  oldLock: string;
  /** The manifest's folder, from the lockfile's. */
  member: string;
}

export interface Lockfile {
  name: string;
  manifest: string;
  /** Brings it up to date, and upgrades no more than it must. */
  command: string;
  /** The dependencies and keys that the change alters, and that the lockfile has otherwise. It may throw at broken text. */
  disagreements(texts: Texts): string[];
}

/** By table and name, as in `dependencies react`, what a manifest asks for. */
export type Requirements = Map<string, string>;

export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = keys.reduce(
    (inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
  return isRecord(found) ? found : {};
}

export function nameIn(key: string): string {
  return key.slice(key.lastIndexOf(' ') + 1);
}

/** The names of the requirements that change, and for which `isLocked` fails. What is removed is asked about as undefined. */
export function unlocked(
  { before, after }: Texts,
  read: (manifest: string) => Requirements,
  isLocked: (key: string, wanted: string | undefined, old: string | undefined) => boolean,
): string[] {
  const [old, next] = [read(before), read(after)];
  const changed = [...new Set([...next.keys(), ...old.keys()])].filter((key) => old.get(key) !== next.get(key));
  return [...new Set(changed.filter((key) => !isLocked(key, next.get(key), old.get(key))).map(nameIn))];
}

/** For a lockfile that holds a hash of the manifest's requirements. */
export function hasNewHash({ lock, oldLock }: Texts): boolean {
  const [hash, old] = [lock, oldLock].map((text) => /content-hash"? *[:=] *"(\w+)"/.exec(text)?.[1]);
  return hash === undefined || hash !== old;
}
