import { readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { MinerError } from '../model/errors.js';
import { decodeName, onDisk } from './names.js';

/** Where the kernel gives up on a chain of symlinks. */
const MAX_LINKS = 40;
const SEPARATOR = sep === '/' ? '/' : /[\\/]/;

function targetOf(folder: string, name: string): string | undefined {
  try {
    return decodeName(readlinkSync(onDisk(folder, name), 'buffer'));
  } catch {
    return undefined;
  }
}

/**
 * Where a write to an absolute path would land. Unlike `realpath`, it answers for dangling symlinks too. It calls
 * `onLink` with each link that it follows, and gives up on a loop of them.
 */
export function destinationOf(absolute: string, onLink?: (link: string) => void): string {
  let place = '';
  const ahead: string[] = [];
  const follow = (path: string): void => {
    const { root } = parse(path);
    place = root || place;
    ahead.unshift(...path.slice(root.length).split(SEPARATOR));
  };
  follow(absolute);
  for (let links = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const target = name === '' || name === '.' || links >= MAX_LINKS ? undefined : targetOf(place, name);
    if (target === undefined) {
      place = name === '..' ? dirname(place) : join(place, name);
    } else {
      links++;
      onLink?.(join(place, name));
      follow(target);
    }
  }
  return place;
}

/** The same for any path, but a loop of links is refused. */
export function realPlace(path: string, onLink?: (link: string) => void): string {
  let links = 0;
  return destinationOf(resolve(path), (link) => {
    if (++links === MAX_LINKS)
      throw new MinerError('UNSAFE_PATH', `${path} is a loop of symbolic links.`, 'Remove it.');
    onLink?.(link);
  });
}

/** The path from `root` of a place on disk, name for name; undefined when it lies elsewhere. */
export function pathBelow(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).replaceAll(sep, '/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** On Windows, git writes C:/folder, an editor c:\folder, and both are the same. */
export function isSamePlace(a: string, b: string): boolean {
  return relative(a, b) === '';
}
