import type { Pair } from './types.js';

/** The commits that changed both files, in either of the standard's forms. */
export function sharedCommitsOf({ support, occurrences }: Pair): number {
  return support ?? occurrences;
}
