// What `report` and `graph` add to the artifact where its repository is at hand.
import { findRepository } from '../../git/locate.js';
import { openRepository, type Repository } from '../../git/repository.js';
import { MinerError } from '../../model/errors.js';
import type { CoChangeGraph } from '../../report/co-change-graph.js';
import { markHidden } from '../../report/hidden.js';
import { isMined } from '../../workspace/format.js';
import type { Workspace } from '../../workspace/standard-model.js';

/** At the artifact's commit, so that both tell of the same files, or else at HEAD. Undefined without any commit. */
async function openAtArtifact(workspace: Workspace): Promise<Repository | undefined> {
  if (!findRepository('.')) return undefined;
  const rev = (isMined(workspace) && workspace.generated.history.commit) || undefined;
  const repository = await openRepository({ rev }).catch(() => openRepository({}));
  if (repository.tip !== undefined) return repository;
  repository.close();
  return undefined;
}

/** Marks the hidden pairs. Gives the commit whose files were read, or else the reason why none was. */
export async function markHiddenHere(
  graph: CoChangeGraph,
  workspace: Workspace,
): Promise<{ commit: string } | { reason: string }> {
  let repository: Repository | undefined;
  try {
    repository = await openAtArtifact(workspace);
    if (!repository) return { reason: 'There is no repository with commits here.' };
    await markHidden(graph, repository);
    return { commit: repository.tip as string };
  } catch (error) {
    if (error instanceof MinerError) return { reason: error.message };
    throw error;
  } finally {
    repository?.close();
  }
}
