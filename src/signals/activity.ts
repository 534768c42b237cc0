// Which commits count, for what, and which files they touched.
import { commitFinder, firstParent, type History, isMerge, MARK } from '../history/table.js';
import { AUTHOR } from './authorship.js';
import type { Copies } from './copies.js';
import { plausibleTimes } from './dates.js';

/**
 * Why a commit is left out of co-change. For the last three reasons it still counts as a change of its files,
 * and a copy does for those that its original did not change.
 */
const REASONS = [
  'merges',
  'empty',
  'excluded',
  'shallowBoundary',
  'beforeSince',
  'copies',
  'bots',
  'ignored',
  'oversized',
] as const;
export type Reason = (typeof REASONS)[number];

/** Lists in one array: list `n` is `items[start[n]]` up to `items[start[n + 1]]`. */
export interface Lists {
  start: Int32Array;
  items: Int32Array;
}

export interface Activity {
  /** For each commit, the mined files that it changed; none if it counts for nothing. */
  touched: Lists;
  /** The commits that co-change is counted over, ascending. */
  used: Int32Array;
  /** For each commit, a plausible date. */
  time: Float64Array;
  newest: number | undefined;
  total: number;
  leftOut: Partial<Record<Reason, number>>;
}

export interface Selection {
  /** By file. */
  isMined: readonly boolean[];
  /** By row of the table's paths. */
  isArtifact: readonly boolean[];
  authors: Uint8Array;
  copies: Copies;
  /** The text of .git-blame-ignore-revs. */
  ignoredRevs: string;
  maxCommitFiles: number;
  since: number | undefined;
}

export function listAt({ start, items }: Lists, row: number): Int32Array {
  return items.subarray(start[row], start[row + 1]);
}

export function lengthAt({ start }: Lists, row: number): number {
  return start[row + 1] - start[row];
}

/** Commits of the artifact alone and their merges are not even counted, so committing it does not make it stale. */
function visibleCommits(history: History, isArtifact: readonly boolean[]): Uint8Array {
  const { size, changeStart, path, parentStart, parents } = history;
  const visible = new Uint8Array(size);
  const parentsAreVisible = (merge: number): boolean =>
    parents.subarray(parentStart[merge], parentStart[merge + 1]).every((parent) => visible[parent]);
  let lastVisible = -1;
  for (let commit = 0; commit < size; commit++) {
    let shows = isMerge(history, commit)
      ? lastVisible > firstParent(history, commit) || parentsAreVisible(commit)
      : changeStart[commit] === changeStart[commit + 1];
    for (let change = changeStart[commit]; !shows && change < changeStart[commit + 1]; change++) {
      shows = !isArtifact[path[change]];
    }
    if (!shows) continue;
    visible[commit] = 1;
    lastVisible = commit;
  }
  return visible;
}

function ignoredCommits(history: History, ignoredRevs: string): Set<number> {
  const ids = ignoredRevs.toLowerCase().match(/(?<=^[ \t]*)[0-9a-f]{7,64}\b/gm);
  return new Set(ids?.map(commitFinder(history)));
}

export function selectActivity(history: History, selection: Selection): Activity {
  const { size, changeStart, file, marks } = history;
  const { isMined, authors, copies, maxCommitFiles, since = 0 } = selection;
  const visible = visibleCommits(history, selection.isArtifact);
  const { time, newest } = plausibleTimes(history.time, (commit) => visible[commit] === 1);
  const ignored = ignoredCommits(history, selection.ignoredRevs);
  const [start, items] = [new Int32Array(size + 1), new Int32Array(file.length)];
  const lastCommitOf = new Int32Array(history.fileCount).fill(-1);
  const used: number[] = [];
  const counts = new Map<Reason, number>();

  function select(commit: number): Reason | undefined {
    if (marks[commit] & MARK.boundary) return 'shallowBoundary';
    if (time[commit] < since) return 'beforeSince';
    if (changeStart[commit] === changeStart[commit + 1]) return isMerge(history, commit) ? 'merges' : 'empty';
    const isCopy = copies.commits.has(commit);
    for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
      if (!isMined[file[change]] || lastCommitOf[file[change]] === commit) continue;
      if (isCopy && copies.changes.has(change)) continue;
      lastCommitOf[file[change]] = commit;
      items[start[commit + 1]++] = file[change];
    }
    const files = start[commit + 1] - start[commit];
    if (isCopy) return 'copies';
    if (files === 0) return 'excluded';
    if (authors[commit] === AUTHOR.bot) return 'bots';
    if (ignored.has(commit)) return 'ignored';
    return files > maxCommitFiles ? 'oversized' : undefined;
  }

  let total = 0;
  for (let commit = 0; commit < size; commit++) {
    start[commit + 1] = start[commit];
    if (!visible[commit]) continue;
    total++;
    const reason = select(commit);
    if (reason) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    else used.push(commit);
  }
  const leftOut = Object.fromEntries(
    REASONS.filter((reason) => counts.has(reason)).map((reason) => [reason, counts.get(reason)]),
  );
  return { touched: { start, items }, used: Int32Array.from(used), time, newest, total, leftOut };
}
