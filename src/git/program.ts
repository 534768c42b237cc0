// Windows looks for a bare program name in the working folder first, where a branch can put a git.exe of its own.
import { createRequire } from 'node:module';
import type * as Os from 'node:os';
import { dirname, isAbsolute, resolve } from 'node:path';
import type Which from 'which';
import { pathBelow, realPlace } from '../files/destination.js';
import { findRepository } from './locate.js';

const NO_PROGRAM = `${process.execPath}.missing`;

const found = new Map<string, string>();

/** Other systems load none of it. */
const load = (name: string): unknown => createRequire(import.meta.url)(name);

function isInCheckout(file: string, folder: string): boolean {
  const root = realPlace(findRepository(folder)?.root ?? resolve(folder));
  // Programs are installed below a home folder, which some people keep in git.
  const holdsHome = pathBelow(root, realPlace((load('node:os') as typeof Os).homedir())) !== undefined;
  const place = realPlace(dirname(file));
  return holdsHome ? [root, realPlace(resolve(folder))].includes(place) : pathBelow(root, place) !== undefined;
}

function search(name: string, cwd: string, pathExt: string | undefined): string {
  const which = load('which') as typeof Which;
  const files = which.sync(name, { all: true, nothrow: true, pathExt }) ?? [];
  return files.find((file) => isAbsolute(file) && !isInCheckout(file, cwd) && !isInCheckout(file, '.')) ?? NO_PROGRAM;
}

/**
 * What to start for an installed program, in the folder `cwd`. On Windows that is its full path outside the checkout,
 * or else one that does not exist. `endings` narrows PATHEXT.
 */
export function installedProgram(name: string, cwd: string, endings?: string): string {
  if (process.platform !== 'win32') return name;
  const key = [name, cwd, process.env.PATH].join('\0');
  const file = found.get(key) ?? search(name, cwd, endings);
  found.set(key, file);
  return file;
}
