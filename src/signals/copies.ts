// A change that was cherry-picked to a parallel branch is in the history twice once that branch is merged.
import { commitFinder, type History } from '../history/table.js';
import type { Note } from './messages/message.js';

/** Of two commits with one change, the later to land is the copy. */
export interface Copies {
  commits: Set<number>;
  /** For each change row of a copy, that of the original to the same file. */
  changes: Map<number, number>;
}

/** How many earlier commits in a slot are tried, which bounds the time when thousands look alike. */
const MAX_TRIED = 16;

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A function that files a commit under a key, and gives the latest one with that key that is not its ancestor. */
function parallelFinder({ size, ancestry }: History): (commit: number, key: number) => number {
  const mask = 2 ** Math.ceil(Math.log2(size + 1)) - 1;
  const [latest, earlier, keys] = [new Int32Array(mask + 1).fill(-1), new Int32Array(size), new Int32Array(size)];
  return (commit, key) => {
    keys[commit] = key;
    earlier[commit] = latest[key & mask];
    latest[key & mask] = commit;
    for (let other = earlier[commit], tried = 0; other >= 0 && tried < MAX_TRIED; other = earlier[other], tried++) {
      if (keys[other] !== key) continue;
      // The same change again on top of the first is a new one, as after a revert.
      const isParallel = !ancestry.contains(commit, other) && ancestry.root[commit] === ancestry.root[other];
      return isParallel ? other : -1;
    }
    return -1;
  };
}

/** The pairs that `git cherry-pick -x` recorded, as the earlier commit of each by the later. */
function recordedPicks(history: History<Note>): Map<number, number> {
  const picks = new Map<number, number>();
  for (const [commit, { pickedFrom }] of history.notes) {
    const source = pickedFrom === undefined ? -1 : commitFinder(history)(pickedFrom);
    const [earlier, later] = [Math.min(source, commit), Math.max(source, commit)];
    if (source >= 0 && !history.ancestry.contains(later, earlier)) picks.set(later, earlier);
  }
  return picks;
}

/** A copy names its original, makes the very same change, or has the same author, author's date and subject. */
export function findCopies(history: History<Note>): Copies {
  const { size, changeStart, file, before, after, people, author, authored, subjectKey } = history;
  const copies: Copies = { commits: new Set(), changes: new Map() };
  if (history.parents.length < size) return copies;
  const picks = recordedPicks(history);
  const [byContent, byHeader] = [parallelFinder(history), parallelFinder(history)];

  function pair(copy: number, original: number): boolean {
    const originals = new Map<number, number>();
    for (let change = changeStart[original]; change < changeStart[original + 1]; change++) {
      originals.set(file[change], copies.changes.get(change) ?? change);
    }
    for (let change = changeStart[copy]; change < changeStart[copy + 1]; change++) {
      const same = originals.get(file[change]);
      if (same === undefined) continue;
      copies.changes.set(change, same);
      copies.commits.add(copy);
    }
    return copies.commits.has(copy);
  }

  for (let commit = 0; commit < size; commit++) {
    if (changeStart[commit] === changeStart[commit + 1]) continue;
    let content = 0;
    for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
      content = (content + mixed(mixed(mixed(1, file[change]), before[change]), after[change])) | 0;
    }
    const sameContent = byContent(commit, content);
    const sameHeader = byHeader(commit, mixed(mixed(1, authored[commit]), subjectKey[commit]));
    const named = picks.get(commit);
    if (named !== undefined && pair(commit, named)) continue;
    if (sameContent >= 0 && pair(commit, sameContent)) continue;
    if (sameHeader >= 0 && people[author[commit]].email === people[author[sameHeader]].email) pair(commit, sameHeader);
  }
  return copies;
}
