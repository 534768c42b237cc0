// A branch, judged by the artifact and settings of its base, so that a change cannot disarm its own gate.
import { changesBetween, findCommit, mergeBase, requireCommit, workTreeChanges } from '../git/changes.js';
import { filesAt, isShallowClone, messagesBetween, readCommitted } from '../git/committed.js';
import { locateWorkTree } from '../git/locate.js';
import { MinerError } from '../model/errors.js';
import { ARTIFACT_PATH, ARTIFACT_PLACES, SETTINGS_PATH } from '../model/path.js';
import { counted } from '../model/text.js';
import { MAX_SETTINGS_BYTES, settingsFrom } from '../settings/settings.js';
import { MAX_ARTIFACT_BYTES, parseWorkspace } from '../workspace/read.js';
import { requireValid } from '../workspace/validate.js';
import type { Subject } from './subject.js';
import { waiversIn } from './waivers/trailers.js';

function shallowClone(problem: string): MinerError {
  return new MinerError(
    'SHALLOW_CLONE',
    `This clone is shallow, and ${problem}.`,
    'Check out with `fetch-depth: 0`, or run `git fetch --unshallow` and fetch the base branch.',
  );
}

async function findRange(root: string, ref: string, shallow: boolean) {
  if (shallow && !(await findCommit(root, ref))) throw shallowClone(`it does not have ${ref}`);
  const [base, head] = await Promise.all([requireCommit(root, ref), requireCommit(root, 'HEAD')]);
  const fork = await mergeBase(root, base, head);
  if (fork) return { base, fork, head };
  if (shallow) throw shallowClone(`it does not reach the commit where HEAD left ${ref}`);
  throw new MinerError('BAD_ARGUMENT', `HEAD and ${ref} share no history.`, 'Give the branch that this one will join.');
}

async function artifactAt(root: string, base: string, ref: string): Promise<Pick<Subject, 'workspace' | 'place'>> {
  for (const place of ARTIFACT_PLACES) {
    const bytes = await readCommitted(root, base, place, MAX_ARTIFACT_BYTES, 'ARTIFACT_INVALID');
    if (!bytes) continue;
    const workspace = parseWorkspace(bytes, `${ref}:${place}`);
    requireValid(workspace, `${ref}:${place}`);
    return { workspace, place };
  }
  throw new MinerError(
    'ARTIFACT_MISSING',
    `${ref} has no ${ARTIFACT_PATH}, and --base reads the artifact from the base alone.`,
    `Run \`workspace-miner generate\` and merge its result into ${ref} first.`,
  );
}

export async function branchSubject(cwd: string, ref: string): Promise<Subject> {
  if (ref.trim() === '')
    throw new MinerError('BAD_ARGUMENT', '--base is empty.', 'Give a branch, such as origin/main.');
  const tree = locateWorkTree(cwd);
  const { root } = tree;
  const shallow = await isShallowClone(root);
  const { base, fork, head } = await findRange(root, ref, shallow);
  const artifact = await artifactAt(root, base, ref);
  const [paths, files, messages, settingsBytes, uncommitted] = await Promise.all([
    changesBetween(root, fork, head),
    filesAt(root, head).then((names) => new Set(names)),
    messagesBetween(root, base, head),
    readCommitted(root, base, SETTINGS_PATH, MAX_SETTINGS_BYTES, 'BAD_SETTINGS'),
    workTreeChanges(root),
  ]);
  const { silence } = await settingsFrom(settingsBytes, `${ref}:${SETTINGS_PATH}`);
  const { waivers, warnings } = waiversIn(messages);
  if (shallow) warnings.push('This clone is shallow: trailers in the commits that it lacks were not read.');
  if (uncommitted.length > 0) {
    warnings.push(`--base checks commits only, so it left out ${counted(uncommitted.length, 'uncommitted file')}.`);
  }
  return { tree, ...artifact, paths, rules: { exists: (path) => files.has(path), silence, waivers }, warnings };
}
