// Which artifact judges a change: one that the caller gives, one mined now, a commit's, or the work tree's.
import type { GenerateOptions } from '../generate/options.js';
import type { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import { MinerError } from '../model/errors.js';
import { ARTIFACT_PATH, SETTINGS_PATH } from '../model/path.js';
import { MAX_SETTINGS_BYTES, settingsFrom } from '../settings/settings.js';
import { type Artifact, findCheckedOut, firstArtifact } from '../workspace/checked-out.js';
import { isMined } from '../workspace/format.js';
import { loadWorkspace } from '../workspace/load.js';
import { checkedOutline } from '../workspace/read.js';
import type { Workspace } from '../workspace/standard-model.js';
import { requireValid } from '../workspace/validate.js';
import { openDigested } from './digest.js';
import { type Gate, openGate } from './open.js';
import type { Range } from './target.js';
import { waiversIn } from './waivers/trailers.js';

export interface EvidenceOptions extends Pick<GenerateOptions, 'signal' | 'onProgress'> {
  /** The artifact to judge by, or the path of its file. Default: the repository's own. */
  workspace?: Workspace | string;
  /** Mine an artifact in memory instead, keeping the `manual` of the repository's own if it has one. */
  mine?: boolean;
}

export type Origin = 'work-tree' | 'commit' | 'given' | 'mined';

interface Found extends Artifact {
  origin: Origin;
}

export interface Opened {
  gate: Gate;
  origin: Origin;
  warnings: string[];
}

async function given(supplied: Workspace | string): Promise<Found> {
  const workspace =
    typeof supplied === 'string' ? await loadWorkspace(supplied) : checkedOutline(supplied, '`workspace`');
  requireValid(workspace, '`workspace`');
  return { place: ARTIFACT_PATH, workspace, origin: 'given' };
}

async function mined(
  git: Git,
  range: Range | undefined,
  own: Artifact | undefined,
  { signal, onProgress }: EvidenceOptions,
): Promise<Found> {
  const { mineInMemory } = await import('../generate/generate.js');
  const tip = range ? range.base : ((await git.resolve('HEAD')) ?? null);
  // The result says when the history was partial.
  const sections = await mineInMemory(
    { repo: git.root, signal, onProgress, allowShallow: true },
    tip,
    range !== undefined,
  );
  return { place: ARTIFACT_PATH, workspace: { manual: own?.workspace.manual ?? {}, ...sections }, origin: 'mined' };
}

export async function openLocal(git: Git, tree: WorkTree, options: EvidenceOptions): Promise<Opened> {
  const { workspace, mine } = options;
  const found =
    workspace === undefined
      ? mine && (await mined(git, undefined, await findCheckedOut(tree), options))
      : await given(workspace);
  const gate = await (found ? openGate(tree.root, { artifact: found }) : openDigested(tree));
  return { gate, origin: found ? found.origin : 'work-tree', warnings: [] };
}

/** For a commit from before the artifact was committed. One mined later knows the answer, so the past is mined anew. */
async function standIn(git: Git, own: Artifact, range: Range, options: EvidenceOptions): Promise<Found> {
  requireValid(own.workspace, own.place);
  const commit = isMined(own.workspace) ? own.workspace.generated.history.commit : null;
  const isEarlier = commit === null || (range.base !== null && (await git.commitsSince(range.base, commit)) === 0);
  return isEarlier ? { ...own, origin: 'work-tree' } : mined(git, range, own, options);
}

async function artifactOf(
  git: Git,
  tree: WorkTree,
  range: Range,
  isBranch: boolean,
  options: EvidenceOptions,
): Promise<Found> {
  if (options.workspace !== undefined) return given(options.workspace);
  const { base, name } = range;
  const committed =
    base === null ? undefined : await firstArtifact((...file) => git.readFile(base, ...file), `${name}:`);
  if (options.mine) return mined(git, range, committed, options);
  if (committed) {
    requireValid(committed.workspace, `${name}:${committed.place}`);
    return { ...committed, origin: 'commit' };
  }
  const own = isBranch ? undefined : await findCheckedOut(tree);
  if (own) return standIn(git, own, range, options);
  throw new MinerError(
    'ARTIFACT_MISSING',
    `${name} has no ${ARTIFACT_PATH}, and the artifact is read from the base alone.`,
    `Pass --mine, or run \`workspace-miner generate\` and merge its result into ${name} first.`,
  );
}

/** The artifact and the settings are the base's, and the waivers are the trailers of the commits after it. */
export async function openAtBase(
  git: Git,
  tree: WorkTree,
  range: Range,
  isBranch: boolean,
  options: EvidenceOptions,
  squashed: readonly string[] = [],
): Promise<Opened> {
  const { base, tip, name } = range;
  const { origin, ...artifact } = await artifactOf(git, tree, range, isBranch, options);
  const [messages, bytes, shallow] = await Promise.all([
    git.messagesBetween(base, tip),
    base === null ? undefined : git.readFile(base, SETTINGS_PATH, MAX_SETTINGS_BYTES, 'BAD_SETTINGS'),
    isBranch && git.isShallow(),
  ]);
  const { waivers, warnings } = waiversIn([...messages, ...squashed]);
  if (shallow) warnings.push('This clone is shallow: trailers in the commits that it lacks were not read.');
  return {
    gate: { tree, ...artifact, settings: await settingsFrom(bytes, `${name}:${SETTINGS_PATH}`), waivers },
    origin,
    warnings,
  };
}
