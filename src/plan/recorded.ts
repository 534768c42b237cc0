// The artifact as a plan may know it: never one that was mined after the commit that the plan is for.
import { Lookup } from '../facts/lookup.js';
import { PACKAGE_NAME } from '../files/package.js';
import { Git } from '../git/git.js';
import { locateWorkTree } from '../git/locate.js';
import type { Repository } from '../git/repository.js';
import { MinerError } from '../model/errors.js';
import { type Artifact, findCheckedOut, firstArtifact } from '../workspace/checked-out.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import { requireValid } from '../workspace/validate.js';

const UNKNOWN = 'Which files are fragile is unknown';

async function artifactAt(
  { root, gitDir, signal }: Repository,
  tip: string,
  isHead: boolean,
): Promise<Artifact | undefined> {
  const git = new Git(root ?? gitDir, signal);
  const own =
    root !== undefined &&
    (isHead || (await git.resolve('HEAD')) === tip) &&
    (await findCheckedOut(locateWorkTree(root)));
  if (own) {
    const mined = isMined(own.workspace) ? own.workspace.generated.history?.commit : null;
    const isLater =
      mined !== null && mined !== tip && (await git.resolve(mined)) && (await git.mergeBase(mined, tip)) === tip;
    if (!isLater) return own;
  }
  return firstArtifact((...file) => git.readFile(tip, ...file), `${tip}:`);
}

/** Validating a whole artifact of ours takes as long as the rest of a plan, which needs a few of its records. */
function about(paths: readonly string[], workspace: Workspace): Workspace {
  if (!isMined(workspace)) return workspace;
  const records = Object.entries(workspace.generated.fileIndex ?? {}).filter(([path]) => paths.includes(path));
  const generated = { ...workspace.generated, fileIndex: Object.fromEntries(records), coChange: [], fragility: [] };
  return { ...workspace, generated };
}

/** What it records of `paths`. A plan needs no artifact, so a missing or broken one is a note. */
export async function recordedAt(
  repository: Repository,
  tip: string,
  isHead: boolean,
  paths: readonly string[],
): Promise<{ lookup?: Lookup; notes: string[] }> {
  try {
    const artifact = await artifactAt(repository, tip, isHead);
    if (!artifact)
      return { notes: [`${UNKNOWN}: this commit has no workspace.json. \`${PACKAGE_NAME} generate\` writes one.`] };
    const workspace = about(paths, artifact.workspace);
    requireValid(workspace, artifact.place);
    return { lookup: new Lookup(workspace), notes: [] };
  } catch (error) {
    if (!(error instanceof MinerError)) throw error;
    return { notes: [`${UNKNOWN}. ${error.message}`] };
  }
}
