// Points on the first-parent chain. In landing order, the ancestors of each are exactly the rows up to it.
import type { Repository } from '../git/repository.js';
import { type CommitTable, firstParent } from '../history/table.js';
import type { Signals } from '../signals/signals.js';
import type { MinedWorkspace } from '../workspace/mined-model.js';

const CHECKPOINTS = 11;
export const CHECKPOINT_GAP = 100;

/** Mines the ancestors of one commit, and nothing later. */
export type MineAt = (commit: number) => Promise<{ signals: Signals; workspace: MinedWorkspace }>;

export interface OpenHistory {
  repository: Repository;
  signals: Signals;
  mineAt: MineAt;
}

/** Newest first. */
export function* firstParentChain(table: CommitTable): Generator<number> {
  for (let commit = table.size - 1; commit >= 0; commit = firstParent(table, commit)) yield commit;
}

/** Oldest first and ending at the last commit, each with enough landed changes since the one before, or since the root. */
export function pickCheckpoints(table: CommitTable): number[] {
  const chain = [...firstParentChain(table)];
  return chain
    .filter((_, age) => age % CHECKPOINT_GAP === 0 && age + CHECKPOINT_GAP <= chain.length)
    .slice(0, CHECKPOINTS)
    .reverse();
}
