// Between an editor's addresses and a repository's paths. The editor may know a folder through a symbolic link.
import { join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { pathBelow, realPlace } from '../files/destination.js';
import { findRepository, type WorkTree } from '../git/locate.js';

export interface Address {
  tree: WorkTree;
  /** From the root; '' for the root itself. */
  path: string;
  /** The root as the editor spells it. */
  shownRoot: string;
}

/** Undefined for anything but a place in a work tree. */
export function addressOf(uri: string): Address | undefined {
  try {
    const given = join(fileURLToPath(uri), '.').replace(/(?<=.)[\\/]$/, '');
    const real = realPlace(given);
    // A deleted file, or one not saved yet, belongs to the nearest folder that exists.
    const parts = real.split(sep);
    let location = findRepository(real);
    while (!location && parts.pop() && parts.length > 1) location = findRepository(parts.join(sep));
    const path = location?.root === undefined ? undefined : pathBelow(location.root, real);
    if (!location?.root || path === undefined) return undefined;
    const tail = real.slice(location.root.length);
    const shownRoot = given.endsWith(tail) ? given.slice(0, given.length - tail.length) : location.root;
    return { tree: { ...location, root: location.root }, path, shownRoot };
  } catch {
    return undefined;
  }
}

export function uriIn(root: string, path: string): string {
  return pathToFileURL(join(root, path)).href;
}
