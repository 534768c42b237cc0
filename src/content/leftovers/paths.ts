// A file that a change deletes or moves, and that is still named.
import { posix } from 'node:path';
import { withoutComments } from '../../change/comments.js';
import { baseName, folderOf } from '../../model/path.js';
import type { Changed, Scene } from '../scene.js';
import { familyOf } from '../signatures.js';
import { RARE } from '../ties.js';
import { type Holder, type Leftover, readHolders } from './leftover.js';

const MAX_SUSPECTS = 100;
const PATH_LIKE = /[\w@~./-]{3,300}/g;
/** An import may leave out the ending and the index file, or give the ending that the build will. */
const IMPLIED = /(?:\/(?:index|__init__|mod))?(?:\.d)?\.(?:[cm]?[jt]sx?|py|rb|rs|vue)$/;

/** What may be paths on a line, with the separators of Windows turned round. */
export function pathsIn(line: string): string[] {
  const turned = line.replace(/(?<=[\w.])\\{1,2}(?=[\w.]{2})/g, '/');
  return (turned.match(PATH_LIKE) ?? []).map((piece) => piece.replace(/\.+$/, ''));
}

/** Whether a piece of text in the file at `from` can mean `path`. */
export function means(written: string, from: string, path: string): boolean {
  const bare = (name: string): string => name.replace(IMPLIED, '');
  if (/^\.\.?\//.test(written)) {
    const resolved = posix.join(folderOf(from), written);
    return resolved === path || (IMPLIED.test(path) && bare(resolved) === bare(path)) || written.slice(2) === path;
  }
  const asModule =
    path.endsWith('.py') && written.includes('.') && !written.endsWith('.py') ? written.replaceAll('.', '/') : written;
  const tail = `/${asModule.replace(/^[@~]?\//, '')}`;
  if (!tail.slice(1).includes('/')) return tail.includes('.') && `/${path}`.endsWith(tail);
  return `/${path}`.endsWith(tail) || `/${bare(path)}`.endsWith(bare(tail));
}

function mentionIn({ path, text }: Holder, gone: Changed, others: readonly string[], isOwnWord: boolean): Leftover[] {
  const { file, name } = gone;
  if (!text.includes(name.word)) return [];
  for (const [at, line] of withoutComments(path, text).split('\n').entries()) {
    const pieces = line.includes(name.word) ? pathsIn(line) : [];
    const written = pieces.find(
      (piece) => means(piece, path, name.path) && !others.some((other) => means(piece, path, other)),
    );
    if (written === undefined) continue;
    // A bare name far from the file is as likely another's, such as one that a test writes.
    if (
      written === baseName(name.path) &&
      folderOf(path) !== name.folder &&
      !(isOwnWord && name.folder === '') &&
      !/[a-z\d][A-Z_-]|\d/.test(baseName(name.path))
    )
      continue;
    return [
      {
        file,
        line: 1,
        reason: {
          kind: 'removed-path',
          path,
          line: at + 1,
          text: written,
          ...(file.from && { replacement: file.path }),
        },
      },
    ];
  }
  return [];
}

export async function leftoverPaths(change: readonly Changed[], scene: Scene): Promise<Leftover[]> {
  const all = change.filter(({ file }) => file.status === 'deleted' || file.status === 'renamed');
  const gone = all.slice(0, MAX_SUSPECTS);
  // Data with a common name, such as settings.json, is mostly named as a file of the product's users.
  const homes = new Map(gone.filter(({ name }) => familyOf(name.path)).map(({ name }) => [name.hash, name]));
  const holders = await readHolders(
    gone.map(({ name }) => name.hash),
    change,
    scene,
    homes,
  );
  const arrivals = change
    .filter(({ file }) => file.status === 'added' || file.status === 'renamed')
    .map(({ file }) => file.path);
  return gone.flatMap((one) => {
    const survivors = scene.withStem(one.name.stem).filter((file) => !all.some(({ number }) => number === file));
    const others = [...survivors.map((file) => scene.nameOf(file).path), ...arrivals];
    const isOwnWord = (scene.holders.get(one.name.hash) ?? []).length <= RARE && /^[a-z]{8}/.test(one.name.word);
    return (holders.get(one.name.hash) ?? [])
      .filter(({ number }) => number !== one.number)
      .flatMap((holder) => mentionIn(holder, one, others, isOwnWord));
  });
}
