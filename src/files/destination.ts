import { readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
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
 * Where a write to an absolute path would land. Unlike `realpath`, it answers for dangling symlinks too. In a loop of
 * links it calls `onLoop`, and follows no more.
 */
export function destinationOf(absolute: string, onLoop?: () => void): string {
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
      if (++links === MAX_LINKS) onLoop?.();
      follow(target);
    }
  }
  return place;
}

/** The path from `root` of a place on disk, name for name; undefined when it lies elsewhere. */
export function pathBelow(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).replaceAll(sep, '/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}
