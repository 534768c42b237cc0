// Reverts that need no words: a commit that puts every file of a recent commit back to its earlier blob.
import type { History } from '../history/table.js';
import { commitOfChange, HORIZON } from './changes.js';

const RECENT_SECONDS = 30 * 86_400;
/** How many of a file's latest changes may be the one undone. */
const LOOK_BACK = 4;

/** The earlier change to the same file whose starting point this change returns to, or -1. */
function changeUndoneBy({ before, after }: History, previous: Int32Array, change: number): number {
  if (before[change] === after[change]) return -1;
  let earlier = previous[change];
  for (let step = 0; step < LOOK_BACK && earlier >= 0; step++, earlier = previous[earlier]) {
    if (before[earlier] !== after[change] || after[earlier] === after[change]) continue;
    // Any deletion returns to "absent", so only the deletion of the very blob that was added undoes it.
    return after[change] !== 0 || after[earlier] === before[change] ? earlier : -1;
  }
  return -1;
}

function putsBack(history: History, blobs: Map<number, number>, target: number): boolean {
  const { changeStart, file, before } = history;
  for (let change = changeStart[target]; change < changeStart[target + 1]; change++) {
    if (blobs.get(file[change]) !== before[change]) return false;
  }
  return true;
}

function inverseAmong(history: History, commit: number, undone: number[]): number | undefined {
  const { changeStart, file, after, time } = history;
  const blobs = new Map<number, number>();
  for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++)
    blobs.set(file[change], after[change]);
  const isRecent = (target: number) => commit - target <= HORIZON && !(time[commit] - time[target] > RECENT_SECONDS);
  return [...new Set(undone.map((change) => commitOfChange(history, change, commit)))]
    .sort((a, b) => b - a)
    .find(
      (target) =>
        target < commit &&
        isRecent(target) &&
        putsBack(history, blobs, target) &&
        history.ancestry.contains(commit, target),
    );
}

/** For each commit that exactly undoes a recent ancestor, that ancestor. */
export function findInverses(history: History): Map<number, number> {
  const { size, changeStart, file, fileCount } = history;
  const latest = new Int32Array(fileCount).fill(-1);
  const previous = new Int32Array(changeStart[size]);
  const inverses = new Map<number, number>();
  for (let commit = 0; commit < size; commit++) {
    let undone: number[] | undefined;
    for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
      previous[change] = latest[file[change]];
      latest[file[change]] = change;
      const earlier = changeUndoneBy(history, previous, change);
      if (earlier < 0) continue;
      undone ??= [];
      undone.push(earlier);
    }
    const target = undone && inverseAmong(history, commit, undone);
    if (target !== undefined) inverses.set(commit, target);
  }
  return inverses;
}
