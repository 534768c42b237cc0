// Questions about commits that reverts and incidents share. Each reads only the rows up to the commit asked about.
import { firstParent, type History, isMerge } from '../history/table.js';

/** How many rows back a walk may go, which bounds its time on any history. */
export const HORIZON = 5000;

/** The change rows that a commit landed, the last for each file. For a merge they are those of the merged branch. */
export function changesOf(history: History, commit: number): number[] {
  return changesIn(history, commitsOf(history, commit));
}

/** The change rows of these ascending commits, the last for each file. */
export function changesIn({ changeStart, file }: History, commits: readonly number[]): number[] {
  const byFile = new Map<number, number>();
  for (const landed of commits) {
    for (let change = changeStart[landed]; change < changeStart[landed + 1]; change++) byFile.set(file[change], change);
  }
  return [...byFile.values()];
}

/** The commit itself, and for a merge the branch too, which lies just before it in landing order. */
export function commitsOf(history: History, commit: number): number[] {
  if (!isMerge(history, commit)) return [commit];
  const first = Math.max(firstParent(history, commit) + 1, commit - HORIZON);
  const rows = Array.from({ length: commit + 1 - first }, (_, offset) => first + offset);
  return rows.filter((row) => history.ancestry.contains(commit, row));
}

/** The commit that holds a change row, which is `latest` or one before it. */
export function commitOfChange({ changeStart }: History, change: number, latest: number): number {
  let [low, high] = [0, latest];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (changeStart[middle] <= change) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Drops all but the first of a change that was cherry-picked to parallel branches, which were then merged. */
export function withoutCopies<Event extends { commit: number; changes: number[] }>(
  history: History,
  events: Event[],
): Event[] {
  const latest = new Map<string, number>();
  return events.filter(({ commit, changes }) => {
    const files = changes.map((change) => history.file[change]).sort((a, b) => a - b);
    const key = `${history.subjectKey[commit]} ${files}`;
    const earlier = latest.get(key);
    latest.set(key, commit);
    return earlier === undefined || commit - earlier > HORIZON || history.ancestry.contains(commit, earlier);
  });
}
