// Points on the first-parent chain. In landing order, the ancestors of each are exactly the rows up to it.
import { type CommitTable, firstParent, isMerge } from '../history/table.js';
import type { Signals } from '../signals/signals.js';
import type { MinedWorkspace } from '../workspace/mined-model.js';

const CHECKPOINTS = 11;
export const CHECKPOINT_GAP = 100;

/** Mines the ancestors of one commit, and nothing later. */
export type MineAt = (commit: number) => Promise<{ signals: Signals; workspace: MinedWorkspace }>;

/** Newest first. */
export function* firstParentChain(table: CommitTable): Generator<number> {
  for (let commit = table.size - 1; commit >= 0; commit = firstParent(table, commit)) yield commit;
}

/** Oldest first and ending at the last commit, each with enough commits since the one before, or since the root. */
export function pickCheckpoints(table: CommitTable): number[] {
  const upTo = new Int32Array(table.size);
  for (let commit = 0, count = 0; commit < table.size; commit++) upTo[commit] = count += isMerge(table, commit) ? 0 : 1;
  const picked: number[] = [];
  for (const commit of firstParentChain(table)) {
    if (picked.length === CHECKPOINTS || upTo[commit] < CHECKPOINT_GAP) break;
    if (picked.length === 0 || upTo[picked[0]] - upTo[commit] >= CHECKPOINT_GAP) picked.unshift(commit);
  }
  return picked;
}
