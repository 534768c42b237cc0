import type { ChangeSet } from '../change/change-set.js';
import { assessInRepository, type FactOptions, type RepositoryAssessment } from '../check/in-repository.js';
import { assessByArtifact, type Gate } from '../check/open.js';
import { PACKAGE_NAME } from '../files/package.js';
import { messageOf } from '../model/errors.js';

const TOO_SLOW = `That took too long. Run \`${PACKAGE_NAME} check\` once to build its cache.`;

/** A client gives up on a slow answer and says nothing, so by `deadline` the artifact's verdict has to do. */
export async function assessInTime(
  gate: Gate,
  change: ChangeSet,
  deadline: AbortSignal,
  options: Pick<FactOptions, 'historyOnly' | 'findingsOnly'> = {},
): Promise<RepositoryAssessment> {
  try {
    deadline.throwIfAborted();
    return await assessInRepository(gate, change, { ...options, signal: deadline });
  } catch (error) {
    const note = `The repository's content was not read. ${deadline.aborted ? TOO_SLOW : messageOf(error)}`;
    return { ...assessByArtifact(gate, change), level: 'artifact', notes: [note] };
  }
}
