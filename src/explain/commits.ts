// The commits that changed some files.
import { listAt } from '../signals/activity.js';
import type { Signals } from '../signals/signals.js';

/** For each file, every commit that counts as a change of it, ascending. */
export function changesByFile({ history, activity }: Signals, files: Iterable<number>): Map<number, number[]> {
  const { start, items } = activity.touched;
  const lists = new Array<number[] | undefined>(history.fileCount).fill(undefined);
  const changes = new Map(Array.from(files, (file) => [file, [] as number[]]));
  for (const [file, list] of changes) lists[file] = list;
  for (let commit = 0; commit < history.size; commit++) {
    for (let at = start[commit]; at < start[commit + 1]; at++) lists[items[at]]?.push(commit);
  }
  return changes;
}

/** Each commit once, ascending. */
export function merged(lists: Iterable<Iterable<number>>): number[] {
  const all = new Set<number>();
  for (const list of lists) for (const commit of list) all.add(commit);
  return [...all].sort((a, b) => a - b);
}

/** The commits of these files that pairs are counted over: none of a bot, no sweep and no copy. */
export function usedCommits({ coChange }: Signals, files: readonly number[]): number[] {
  return merged(files.map((file) => listAt(coChange.commits, file)));
}

/** Each item with the number of times that it occurs, the most frequent first. */
export function tally<Item>(items: Iterable<Item>, compare: (a: Item, b: Item) => number): [Item, number][] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || compare(a[0], b[0]));
}
