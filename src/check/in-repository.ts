// The gate with all that the repository knows: the artifact, and where it allows, the tree and the recent diffs.
import type { ChangeSet } from '../change/change-set.js';
import type { ChangeAssessment } from '../gate/findings.js';
import type { Progress } from '../history/read-table.js';
import { assessByArtifact, type Gate } from './open.js';

export interface RepositoryAssessment extends ChangeAssessment {
  /** What the gate could read: the artifact and the edit alone, or the repository's content too. */
  level: 'artifact' | 'repository';
  /** Sentences about what it left unread. */
  notes: string[];
}

export interface ReadingOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export async function assessInRepository(
  gate: Gate,
  change: ChangeSet,
  _options: ReadingOptions = {},
): Promise<RepositoryAssessment> {
  return { ...assessByArtifact(gate, change), level: 'artifact', notes: [] };
}
