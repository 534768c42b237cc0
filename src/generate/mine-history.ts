import { type Repository, shallowClone } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import { followFiles } from '../history/identity.js';
import { type Progress, readTable, type TableResult } from '../history/read-table.js';
import type { Snapshot } from '../history/snapshot.js';
import { type CommitTable, countMarked, MARK } from '../history/table.js';
import { messageReader, type Note } from '../signals/messages/message.js';
import { foldSignals, type Signals } from '../signals/signals.js';
import { contextOf, type Inputs, snapshotAt } from './inputs.js';

/** A history and what it taught, before any of it is chosen for the artifact. */
export interface MinedHistory {
  signals: Signals;
  snapshot: Snapshot;
  exportWarnings: string[];
}

interface MiningOptions {
  cache: Cache | undefined;
  allowShallow?: boolean;
  onProgress?(progress: Progress): void;
}

export function isComplete(table: CommitTable): boolean {
  return countMarked(table, MARK.boundary) === 0;
}

export function mineTable(table: CommitTable<Note>, snapshot: Snapshot, inputs: Inputs): MinedHistory {
  const signals = foldSignals(followFiles(table, snapshot.files), contextOf(inputs, snapshot));
  return { snapshot, signals, exportWarnings: inputs.exportWarnings ?? [] };
}

/** The one pass over history: stream the commits, follow the files, fold the signals. */
export async function mineHistory(
  repository: Repository,
  inputs: Inputs,
  { cache, allowShallow, onProgress }: MiningOptions,
): Promise<MinedHistory & Omit<TableResult<Note>, 'table'>> {
  const { incidentPatterns, revertPatterns, agents, bots, notBots } = inputs.settings;
  const wording = { revertPatterns, agents, bots, notBots };
  const readMessage = messageReader(incidentPatterns, wording);
  const [{ table, ...reading }, snapshot] = await Promise.all([
    readTable(repository, {
      readMessage,
      guard: readMessage.guard,
      cacheKey: [incidentPatterns, wording],
      cache,
      onProgress,
    }),
    snapshotAt(repository, repository.tip),
  ]);
  if (!allowShallow && !isComplete(table)) throw shallowClone();
  repository.signal.throwIfAborted();
  return { ...reading, ...mineTable(table, snapshot, inputs) };
}
