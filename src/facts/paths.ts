// The paths that a line writes, and the files that they can mean.
import { posix } from 'node:path';
import { folderOf } from '../model/path.js';

const PATH_LIKE = /(?:\w{1,9}:\/\/)?[\w$@~./\xc0-\ud7ff-]{3,300}/g;
/** An import may leave out the ending and the index file, or give the ending that the build will. */
const IMPLIED = /(?:\/(?:index|__init__|mod))?(?:\.d)?\.(?:[cm]?[jt]sx?|py|rb|rs|vue)$/;
/** A link to a file as the main branch of a forge has it. Any other link is pinned, or another site's. */
const LIVE_LINK = /^\w+:\/\/.*?\/(?:blob|tree|raw)\/(?:main|master|HEAD)\//;

/** What may be paths on a line, with the separators of Windows turned round. */
export function pathsIn(line: string): string[] {
  const turned = line.replace(/(?<=[\w.])\\{1,2}(?=[\w.]{2})/g, '/');
  return (turned.match(PATH_LIKE) ?? [])
    .map((piece) => piece.replace(LIVE_LINK, '/').replace(/\.{1,9}$/, ''))
    .filter((piece) => !piece.includes('://') && !/^(?:~\/\.|\$)/.test(piece));
}

/** Whether a piece of text in the file at `from` can mean `path`. */
export function means(written: string, from: string, path: string): boolean {
  const bare = (name: string): string => name.replace(IMPLIED, '');
  if (/^\.\.?\//.test(written)) {
    const resolved = posix.join(folderOf(from), written).replace(/\/$/, '');
    return resolved === path || (IMPLIED.test(path) && bare(resolved) === bare(path)) || written.slice(2) === path;
  }
  const isModule = path.endsWith('.py') && written.includes('.') && !written.endsWith('.py');
  const tail = `/${(isModule ? written.replaceAll('.', '/') : written).replace(/^[@~]?\//, '')}`;
  if (!tail.slice(1).includes('/')) return tail.includes('.') && `/${path}`.endsWith(tail);
  return `/${path}`.endsWith(tail) || `/${bare(path)}`.endsWith(bare(tail));
}
