// Adopts workspace-miner in a repository: plan every file, mine, then write.
import { relative } from 'node:path';
import { CLIENTS, type ClientName } from '../agents/clients/index.js';
import { applyEdits, planInstall } from '../agents/install/install.js';
import { type Run, runGenerate } from '../generate/generate.js';
import type { GenerateOptions } from '../generate/options.js';
import { Git } from '../git/git.js';
import { locateWorkTree, mayBeSparse, type WorkTree } from '../git/locate.js';
import { MinerError } from '../model/errors.js';
import { ARTIFACT_PATH, SETTINGS_PATH } from '../model/path.js';
import { isMined } from '../workspace/format.js';
import { readOwnArtifact } from '../workspace/read.js';
import { ciSteps, type Host, type Sources } from './ci-jobs.js';
import { formatterSteps } from './formatters.js';
import { isChange, type Step } from './plan.js';
import { settingsSteps } from './settings.js';

export interface InitOptions extends Sources {
  repo: string;
  ci?: Host;
  agents: readonly ClientName[];
  dryRun: boolean;
  mining: GenerateOptions;
}

export interface Adoption {
  tree: WorkTree;
  steps: Step[];
  mined: Run;
  /** The artifact's path from the root, and what became of it, or in a dry run would. */
  artifact: { path: string; fate: 'create' | 'update' | 'keep' };
  /** The files to commit, and whether git ignores any of them. A dry run has none. */
  uncommitted: { paths: string[]; someIgnored: boolean };
}

async function agentSteps(tree: WorkTree, name: ClientName): Promise<Step[]> {
  const client = CLIENTS[name];
  const edits = await planInstall(tree, client, false);
  const steps = edits.map((edit): Step => ({ ...edit, purpose: `sets up ${client.title}` }));
  return steps.map((step) => (isChange(step) ? { ...step, todo: client.howToTrust } : step));
}

/** A file that a sparse checkout hides looks absent, and writing it would replace what is committed. */
async function refuseHidden(tree: WorkTree, steps: readonly Step[]): Promise<void> {
  const created = steps.filter(({ before }) => before === undefined).map(({ path }) => path);
  if (created.length === 0 || !mayBeSparse(tree)) return;
  const [hidden] = await new Git(tree.root).hiddenFiles(...created);
  if (hidden === undefined) return;
  const remedy = 'Nothing was changed. Add its folder with `git sparse-checkout add`, and try again.';
  throw new MinerError('BAD_FILE', `${hidden} is committed, but this sparse checkout hides it.`, remedy);
}

function hasOurArtifact(root: string): boolean {
  try {
    const workspace = readOwnArtifact(root);
    return workspace !== undefined && isMined(workspace);
  } catch {
    // Mining completes a file that has only `manual`, and names any other fault.
    return false;
  }
}

async function uncommittedOf(root: string, ours: string[], written: string[]): Promise<Adoption['uncommitted']> {
  const dirty = await new Git(root).dirtyFiles().catch((error) => {
    if (error instanceof MinerError && error.code === 'GIT_NEEDED') return written;
    throw error;
  });
  // A client's personal settings are ignored on purpose.
  const personal = Object.values(CLIENTS).map(({ personalHooksFile }) => personalHooksFile);
  const paths = ours.filter((path) => !personal.includes(path) && (written.includes(path) || dirty.includes(path)));
  return { paths, someIgnored: paths.some((path) => !dirty.includes(path)) };
}

export async function adopt(options: InitOptions): Promise<Adoption> {
  const { repo, ci, agents, dryRun, mining } = options;
  const tree = locateWorkTree(repo);
  const { root } = tree;
  const settings = settingsSteps(root);
  const hooks = (await Promise.all(agents.map((name) => agentSteps(tree, name)))).flat();
  const others = [...formatterSteps(root), ...(ci ? ciSteps(root, ci, options) : []), ...hooks].filter(
    ({ path }, index, all) => all.findIndex((other) => other.path === path) === index,
  );
  const steps = [...settings, ...others];
  await refuseHidden(tree, steps);

  // Every commit makes the artifact stale, so a second run would never be the last if it brought ours up to date.
  const isKept = settings.length === 0 && hasOurArtifact(root);
  const writing = dryRun ? ({ write: false, cache: false } as const) : { write: !isKept };
  const mined = await runGenerate({ ...mining, repo: root, ...writing });
  if (!dryRun) await applyEdits(tree, steps, false);

  const path = mined.file === undefined ? ARTIFACT_PATH : relative(root, mined.file).replaceAll('\\', '/');
  const changes = dryRun ? !isKept : mined.written;
  const fate = changes ? (mined.state === 'missing' ? 'create' : 'update') : 'keep';
  const written = [...(changes ? [path] : []), ...steps.filter(isChange).map((step) => step.path)];
  const uncommitted = dryRun
    ? { paths: [], someIgnored: false }
    : await uncommittedOf(root, [path, SETTINGS_PATH, ...others.map((step) => step.path)], written);
  return { tree, steps, mined, artifact: { path, fate }, uncommitted };
}
