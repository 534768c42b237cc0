import { Git } from '../git/git.js';
import { MinerError } from '../model/errors.js';
import { counted } from '../model/text.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';

/** A warning when the artifact is behind the checkout at `root`, or may be. */
export async function stalenessOf(workspace: Workspace, root: string): Promise<string | undefined> {
  const commit = isMined(workspace) ? workspace.generated.history.commit : null;
  if (commit === null) return undefined;
  // The artifact alone is enough for a report, so it is written without git too.
  const behind = await new Git(root).commitsBehind(commit).catch((error) => {
    if (error instanceof MinerError) return undefined;
    throw error;
  });
  if (behind === 0) return undefined;
  return behind === undefined
    ? `Commit ${commit.slice(0, 10)} could not be compared with HEAD, so the artifact may be out of date.`
    : `The artifact is ${counted(behind, 'commit')} behind HEAD. Run \`workspace-miner generate\` to bring it up to date.`;
}
