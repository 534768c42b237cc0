import { resolve } from 'node:path';
import { MinerError } from '../model/errors.js';
import { destinationOf, pathBelow } from './destination.js';

/** The real place of a file that is about to be read or written. */
export function realPlace(path: string): string {
  return destinationOf(resolve(path), () => {
    throw new MinerError('UNSAFE_PATH', `${path} is a loop of symbolic links.`, 'Remove it.');
  });
}

/** The real place of a path given from the root. Refuses one that symlinks lead out of the work tree, or into .git. */
export function containedPath(root: string, path: string): string {
  const destination = realPlace(resolve(root, path));
  const within = pathBelow(realPlace(root), destination);
  if (within !== undefined && !within.toLowerCase().split('/').includes('.git')) return destination;
  throw new MinerError(
    'UNSAFE_PATH',
    `${path} leads to ${destination}, which is outside the work tree.`,
    'Replace the symbolic link on its way with a real file or folder.',
  );
}
