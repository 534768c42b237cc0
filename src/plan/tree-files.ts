// What the path of each file of a tree says. For a large tree that takes as long to work out as the rest of a plan.
import { wordOf } from '../facts/file-names.js';
import { termIdsIn, termsIn } from '../facts/terms.js';
import { baseName, endingOf, folderOf } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import type { Role } from '../signals/roles.js';

/** Each list has one entry for each file. Terms go by their ids. */
export interface TreeFiles {
  roles: Role[];
  /** The same number for files with the same role and ending. */
  kinds: number[];
  /** The term of the whole name, then those of its parts. */
  names: number[][];
  /** Files of one folder share their list. */
  folders: number[][];
}

/** What lies between the first dot and the ending counts too, as in eslint.config.js. */
function termsOfName(path: string): number[] {
  const terms = termsIn([wordOf(path), ...baseName(path).slice(1).split('.').slice(1, -1)].join('_'));
  return [...terms.slice(0, 1), ...terms.filter(({ isCompound }) => !isCompound)].map(({ id }) => id);
}

export function describeFiles(paths: readonly string[], roleOf: (path: string) => Role): TreeFiles {
  let kinds = 0;
  const [roles, numberOf, termsOfFolder] = [
    paths.map(roleOf),
    remembered<string, number>(() => kinds++),
    remembered(termIdsIn),
  ];
  return {
    roles,
    kinds: paths.map((path, at) => numberOf(`${roles[at]} ${endingOf(baseName(path))}`)),
    names: paths.map(termsOfName),
    folders: paths.map(folderOf).map(termsOfFolder),
  };
}
