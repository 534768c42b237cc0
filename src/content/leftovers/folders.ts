// A folder that a change empties, and that is still named, as by a glob in a workflow.
import { withoutComments } from '../../change/comments.js';
import { baseName, isWithin } from '../../model/path.js';
import type { Changed, Scene } from '../scene.js';
import { wordHash } from '../words.js';
import { type Leftover, readHolders } from './leftover.js';
import { pathsIn } from './paths.js';

const MAX_FOLDERS = 20;

/** Each emptied folder, with one of the files that leave it. */
function emptiedBy(change: readonly Changed[], { tree, nameOf, inFolder }: Scene): [string, Changed][] {
  const leaving = change.filter(({ file }) => file.status === 'deleted' || file.status === 'renamed');
  const gone = new Set(leaving.map(({ number }) => number));
  const isEmptied = (folder: string): boolean =>
    folder !== '' &&
    inFolder(folder).every((file) => gone.has(file)) &&
    !change.some(({ file }) => file.status !== 'deleted' && isWithin(file.path, folder)) &&
    ![...tree.files.keys()].some((file) => !gone.has(file) && isWithin(nameOf(file).path, folder));
  const folders = new Map(leaving.map((one) => [one.name.folder, one]));
  return [...folders].slice(0, MAX_FOLDERS).filter(([folder]) => isEmptied(folder));
}

export async function leftoverFolders(change: readonly Changed[], scene: Scene): Promise<Leftover[]> {
  const emptied = emptiedBy(change, scene);
  const hashOf = (folder: string): number => wordHash(baseName(folder));
  const holders = await readHolders(
    emptied.map(([folder]) => hashOf(folder)),
    change,
    scene,
  );
  return emptied.flatMap(([folder, { file }]) => {
    // Only a path from the root counts, and a bare word is no path.
    const meansIt = (piece: string): boolean => piece.includes('/') && piece.replace(/^\/|\/$/g, '') === folder;
    return (holders.get(hashOf(folder)) ?? []).flatMap(({ path, text }): Leftover[] => {
      const lines = withoutComments(path, text).split('\n');
      const at = lines.findIndex((line) => line.includes(baseName(folder)) && pathsIn(line).some(meansIt));
      return at < 0
        ? []
        : [{ file, line: 1, reason: { kind: 'removed-path', path, line: at + 1, text: `${folder}/` } }];
    });
  });
}
