// What is checked: the change that the options name, and the commit whose evidence may judge it.
import { type ChangeSet, namesOf } from '../change/change-set.js';
import { changeOfPaths, committedChange, stagedChange, withAbsentAsNew, workTreeChange } from '../change/from-git.js';
import { withLinksMarked, withPatchedTexts } from '../change/texts.js';
import { parseCommit } from '../git/commit-object.js';
import { blobsIn, Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import { presenceIn } from '../git/sparse.js';
import { MinerError } from '../model/errors.js';
import { repositoryPath } from '../model/path.js';
import { counted } from '../model/text.js';
import { type GivenPath, PathResolver } from './given-paths.js';
import type { Gate } from './open.js';

const MAX_NAMED_SLIPS = 10;

/** Commits that are judged by what `base` holds, so that a change cannot disarm its own gate. */
export interface Range {
  /** What messages call the base. */
  name: string;
  /** Null before a root commit. */
  base: string | null;
  fork: string | null;
  tip: string;
}

export interface Target {
  change: ChangeSet;
  /** Given paths that could not be judged. */
  outside?: string[];
  unknown?: string[];
  warnings?: string[];
}

function shallowClone(problem: string): MinerError {
  const remedy = 'Check out with `fetch-depth: 0`, or run `git fetch --unshallow` and fetch the base branch.';
  return new MinerError('SHALLOW_CLONE', `This clone is shallow, and ${problem}.`, remedy);
}

export async function branchRange(git: Git, ref: string): Promise<Range> {
  const shallow = await git.isShallow();
  if (shallow && !(await git.resolve(ref))) throw shallowClone(`it does not have ${ref}`);
  const [base, tip] = await Promise.all([git.require(ref), git.require('HEAD')]);
  const fork = await git.mergeBase(base, tip);
  if (fork) return { name: ref, base, fork, tip };
  if (shallow) throw shallowClone(`it does not reach the commit where HEAD left ${ref}`);
  throw new MinerError('BAD_ARGUMENT', `HEAD and ${ref} share no history.`, 'Give the branch that this one will join.');
}

export async function commitRange(git: Git, rev: string): Promise<Range> {
  const tip = await git.require(rev);
  let base: string | null = null;
  await git.read([tip], (content) => {
    base = parseCommit(content as Buffer).parents[0] ?? null;
  });
  if (base !== null && !(await git.resolve(base))) throw shallowClone(`it lacks the parent of ${rev}`);
  return { name: `${tip.slice(0, 12)}^`, base, fork: base, tip };
}

export async function rangeTarget(git: Git, { fork, tip }: Range, isBranch: boolean): Promise<Target> {
  const [change, dirty] = await Promise.all([committedChange(git, fork, tip), isBranch ? git.dirtyFiles() : []]);
  const leftOut = `--base checks commits only, so it left out ${counted(dirty.length, 'uncommitted file')}.`;
  return { change, warnings: dirty.length > 0 ? [leftOut] : [] };
}

export async function uncommittedTarget(git: Git, tree: WorkTree, staged: boolean): Promise<Target> {
  return { change: await (staged ? stagedChange(git, tree) : workTreeChange(git, tree)) };
}

/** A patch's names start from the root. */
export async function patchTarget({ tree }: Gate, patch: string): Promise<Target> {
  const { filesInPatch } = await import('../change/patch.js');
  const files = filesInPatch(patch);
  if (files.length === 0 && patch.trim() !== '') {
    throw new MinerError('BAD_ARGUMENT', 'The input changes no file.', 'Give it as `git diff --no-color` prints it.');
  }
  const isOutside = (path: string): boolean => path.startsWith('/') || repositoryPath(`./${path}`) === undefined;
  const git = new Git(tree.root);
  const base = (await git.resolve('HEAD')) ?? null;
  const inside = files.filter((file) => !namesOf(file).some(isOutside));
  const listing = await git.filesAt(base);
  const isLink = (path: string): boolean => listing.irregular?.has(path) === true;
  const change = {
    files: withLinksMarked(await withPatchedTexts(git, inside, blobsIn(listing)), isLink),
    base,
    exists: await presenceIn(tree),
  };
  return { change, outside: files.flatMap(namesOf).filter(isOutside) };
}

/**
 * Each name is looked for from the first of the `starts` folders in which it names something. With `mayBeNew`, one
 * that names nothing is a file that is yet to be created.
 */
export async function namedTarget(
  git: Git,
  gate: Gate,
  names: readonly string[],
  starts: readonly string[],
  mayBeNew: boolean = false,
): Promise<Target> {
  const resolver = await PathResolver.open(gate);
  const given = names.map((name) => resolver.resolve(name, starts));
  const ofKind = (kind: GivenPath['kind']): GivenPath[] => given.filter((path) => path.kind === kind);
  const planned = mayBeNew ? ofKind('unknown').filter((one) => one.given.trim() !== '') : [];
  const unknown = ofKind('unknown').filter((one) => !planned.includes(one));
  const slips = [...ofKind('outside'), ...unknown];
  const warnings = slips.slice(0, MAX_NAMED_SLIPS).map((slip) => `Not checked: ${resolver.describeSlip(slip)}`);
  if (slips.length > MAX_NAMED_SLIPS)
    warnings.push(`Not checked: ${counted(slips.length - MAX_NAMED_SLIPS, 'more path')}.`);
  warnings.push(
    ...planned.slice(0, MAX_NAMED_SLIPS).map((one) => `Taken for a new file: ${resolver.describeSlip(one)}`),
  );
  const [files, folders] = [[...ofKind('file'), ...planned], ofKind('folder')].map((some) =>
    some.map(({ path }) => path),
  );
  const change = await changeOfPaths(git, gate.tree, files, folders);
  return {
    change: planned.length > 0 ? withAbsentAsNew(change) : change,
    outside: ofKind('outside').map((slip) => slip.given),
    unknown: unknown.map((slip) => slip.given),
    warnings,
  };
}
