// The one reader of a work tree. A checkout is untrusted: no setting, artifact or link in it may lead us outside it,
// into git's own files, or to a file that git ignores.
import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathBelow, realPlace } from '../files/destination.js';
import { readBounded } from '../files/read.js';
import { type ErrorCode, MinerError } from '../model/errors.js';
import { folderOf } from '../model/path.js';
import { plainText } from '../model/text.js';
import { isNewFile, isTracked, tracksAny } from './tracking.js';

const IN_GIT_FOLDER = /(?:^|\/)\.git(?:\/|$)/i;

function statsOf(place: string): Stats | undefined {
  try {
    return lstatSync(place, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** What is at a path as git sees it: a link is a link, and nothing lies behind one. */
export function entryAt(root: string, path: string): Stats | undefined {
  if (IN_GIT_FOLDER.test(path) || path.split('/').includes('..')) return undefined;
  const stats = statsOf(join(root, path));
  for (let folder = folderOf(path); stats && folder !== ''; folder = folderOf(folder)) {
    if (!statsOf(join(root, folder))?.isDirectory()) return undefined;
  }
  return stats;
}

/** The content of a path that git or the user gave, as git would store it: for a link, its target's name. */
export function readEntry(root: string, path: string, limit: number): Buffer | 'too large' | undefined {
  const stats = entryAt(root, path);
  if (stats?.isSymbolicLink()) return readlinkSync(join(root, path), 'buffer');
  if (!stats?.isFile()) return undefined;
  return stats.size > limit ? 'too large' : readFileSync(join(root, path));
}

/** Where a path leads, and the work tree's links on the way. Both are from the root. */
function follow(root: string, path: string): { real: string | undefined; links: string[] } {
  const links: string[] = [];
  const place = realPlace(resolve(root, path), (link) => links.push(link));
  return { real: pathBelow(root, place), links: links.flatMap((link) => pathBelow(root, link) ?? []) };
}

/**
 * The real place of a file that is about to be read or written. `path` is one of our fixed names, unless `namedBy`
 * says which file of the checkout gave it. A file that is named, or reached by a link, must be one that git shows.
 * Only then is git started.
 */
export function placeInWorkTree(folder: string, path: string, namedBy?: string): string {
  const root = realPlace(folder);
  const refusal = (problem: string, remedy: string): MinerError =>
    new MinerError('UNSAFE_PATH', `${plainText(path, 300)} ${problem}.`, remedy);
  const { real, links } = follow(root, path);
  const mend =
    links.length > 0 ? 'Replace the symbolic link on its way with a real file or folder.' : 'Name a committed file.';
  if (real === undefined) throw refusal('leads outside the work tree', mend);
  if (IN_GIT_FOLDER.test(real)) throw refusal("leads to git's own files", mend);
  const place = join(root, real);
  const isChosen = namedBy !== undefined || links.length > 0;
  if (!isChosen || !statsOf(place)?.isFile() || isTracked(root, real)) return place;

  const subject = links.length > 0 ? `leads to ${plainText(real, 300)}, which is` : 'is';
  if (!isNewFile(root, real)) throw refusal(`${subject} ignored by git`, mend);
  // The branch that points at a private file can also take it out of .gitignore.
  const source = namedBy === undefined ? undefined : follow(root, namedBy);
  if (!tracksAny(root, [...links, ...(source?.links ?? []), ...(source?.real ? [source.real] : [])])) return place;
  throw refusal(`${subject} not tracked by git`, 'If it belongs in the repository, `git add` it.');
}

/** The bytes at `placeInWorkTree`, or undefined when there is no file. More than `limit` is refused with `code`. */
export function readInWorkTree(
  root: string,
  path: string,
  limit: number,
  code: ErrorCode,
  namedBy?: string,
): Buffer | undefined {
  return readBounded(placeInWorkTree(root, path, namedBy), limit, code);
}
