// What landed changes to some code came with: a test, a release note, or a new file in some folder.
import { baseName, folderOf } from '../model/path.js';
import type { EditSummary } from './edit.js';
import type { History } from './facts.js';
import { type FileName, isPage } from './file-names.js';
import type { LandedChange } from './past.js';

/** A habit is counted over this many of the last changes. */
export const COUNTED = 20;

type NameOf = (path: string) => FileName;

export function isSource({ role, language }: FileName): boolean {
  return role === 'production' && language !== undefined;
}

export function newestOf(changes: Iterable<LandedChange>): LandedChange[] {
  return [...new Set(changes)].sort((a, b) => a.age - b.age).slice(0, COUNTED);
}

/** The landed changes whose edit of a file passes a test. */
export function withEdit(path: string, history: History, test: (edit: EditSummary) => boolean): LandedChange[] {
  const edits = history.editsOf(path);
  return history.past.of(path).filter((_, age) => edits[age] !== undefined && test(edits[age]));
}

export function hasTest(paths: readonly string[], nameOf: NameOf): boolean {
  return paths.some((path) => nameOf(path).role === 'test');
}

/** Files that hold the version number have a changelog's role, and so does what sets up a folder of fragments. */
const NO_NOTE =
  /^(?:_*version_*(?:\.(?:txt|json|properties|mk))?|(?:.+-)?version-gen|.*manifest\.json|(?:config|pre)\.(?:json|ya?ml|toml)|readme(?:\.\w+)?)$/i;

/** A changelog or a fragment of one. */
export function isNote(name: FileName): boolean {
  return name.role === 'changelog' && !name.language && !NO_NOTE.test(baseName(name.path));
}

/** Where a change put its release notes: a changelog, or with a final slash the folder of a new fragment. */
export function notePlacesOf(change: LandedChange, nameOf: NameOf): string[] {
  const notes = (status: 'added' | 'modified'): FileName[] => change.filesThatWere(status).map(nameOf).filter(isNote);
  const folders = notes('added').flatMap(({ path }) =>
    nameOf(`${folderOf(path)}/_`).role === 'changelog' ? `${folderOf(path)}/` : [],
  );
  const pages = notes('modified').filter((name) => isPage(name) || name.ending === '');
  return folders.length > 0 ? [...new Set(folders)] : pages.map(({ path }) => path);
}

/** It uses the fragments up, and so says nothing of who writes them. */
export function isRelease(change: LandedChange, nameOf: NameOf): boolean {
  return change.filesThatWere('deleted').map(nameOf).some(isNote);
}

/** Of equally frequent ones, the first. */
export function commonest(items: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
