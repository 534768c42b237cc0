// The family that a new file joins: the files beside it, or where each has a folder of its own, those next door.
import type { ChangedFile } from '../change/change-set.js';
import { groupedBy } from '../model/grouped.js';
import { baseName, folderOf } from '../model/path.js';
import { remembered, rememberedWeakly } from '../model/remembered.js';
import { inside } from './file-names.js';
import { MAX_SIBLINGS, type NewItem } from './new-items.js';
import type { Tree } from './tree.js';
import { wordsIn } from './words.js';

const INDEX = /^(?:index|mod|lib|main|__init__|_index|README)\./;

function firstPartOf(path: string): string {
  return /^.[^.]*/s.exec(baseName(path))?.[0] ?? '';
}

/** From the first dot on, so that `a.test.js` is not like `b.js`. */
function wholeEndingOf(path: string): string {
  return baseName(path).slice(firstPartOf(path).length);
}

/** Remembered, since a change may add thousands of files to one folder. */
const layoutOf = rememberedWeakly(({ base }: Tree) => ({
  foldersIn: groupedBy([...base.byFolder.keys()].filter(Boolean), folderOf),
  filesByEnding: remembered((folder: string) =>
    groupedBy([...(base.byFolder.get(folder) ?? [])].sort(), wholeEndingOf),
  ),
}));

function membersFor(path: string, isNewFolder: boolean, tree: Tree): string[] {
  const { foldersIn, filesByEnding } = layoutOf(tree);
  const alikeIn = (folder: string): string[] => filesByEnding(folder).get(wholeEndingOf(path)) ?? [];
  if (!isNewFolder) return alikeIn(folderOf(path)).filter((other) => !INDEX.test(baseName(other)));
  return (foldersIn.get(folderOf(folderOf(path))) ?? []).flatMap((folder) => {
    const namesake = inside(folder, baseName(path));
    return tree.base.files.has(namesake) ? namesake : alikeIn(folder).slice(0, 1);
  });
}

/** Its neighbours in the alphabet are where it would be listed. */
function nearestTo(name: string, names: string[]): string[] {
  const at = names.sort().filter((one) => one < name).length - 0.75;
  const nearest = [...names.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  return nearest.slice(0, MAX_SIBLINGS).map((one) => names[one]);
}

/** A file goes by its own name, or where each sibling has a folder, by that. */
export function newFileItem({ path }: ChangedFile, tree: Tree): NewItem[] {
  const { folder, role } = tree.nameOf(path);
  const isNewFolder = folder !== '' && !tree.base.byFolder.get(folder)?.size;
  const nameOf = (file: string): string => (isNewFolder ? baseName(folderOf(file)) : firstPartOf(file));
  const isWord = (name: string): boolean => wordsIn(name)[0] === name;
  const name = nameOf(path);
  if (!isWord(name) || name[0] === '_') return [];
  const members = membersFor(path, isNewFolder, tree).filter(
    (other) => tree.has(other) && tree.nameOf(other).role === role,
  );
  const siblings = nearestTo(name, members.map(nameOf).filter(isWord));
  return [{ kind: 'file', name, path, line: 1, siblings, members: new Set(members) }];
}
