// Open the change and its evidence, and call the gate.
import { resolve } from 'node:path';
import { realPlace } from '../files/destination.js';
import { gravestFirst } from '../gate/findings.js';
import type { Git } from '../git/git.js';
import { locateWorkTree, type WorkTree } from '../git/locate.js';
import { MinerError } from '../model/errors.js';
import { folderOf } from '../model/path.js';
import { notesOnManual } from '../workspace/content-warnings.js';
import { isMined } from '../workspace/format.js';
import { type EvidenceOptions, type Opened, type Origin, openAtBase, openLocal } from './evidence-source.js';
import { assessInSession, type RepositoryAssessment } from './in-repository.js';
import type { Gate } from './open.js';
import { inSession, type Session } from './session.js';
import {
  branchRange,
  commitRange,
  namedTarget,
  patchTarget,
  type Range,
  rangeTarget,
  type Target,
  uncommittedTarget,
} from './target.js';
import { openVerifier, verifyAssessment } from './verify/verify.js';

/** Give at most one of `paths`, `staged`, `base`, `commit` and `patch`. With none, the work tree is checked. */
export interface CheckOptions extends EvidenceOptions {
  /** Any folder of the repository. Default: the working directory. */
  repo?: string;
  /** Exactly these files, absolute or from `repo`. */
  paths?: readonly string[];
  /** What the next commit would hold. */
  staged?: boolean;
  /** The commits since HEAD left this branch, judged by its artifact and settings. */
  base?: string;
  /** One commit against its first parent, judged by what that parent knew. */
  commit?: string;
  /** A unified diff against HEAD. */
  patch?: string;
  /** Re-run the commands of the evidence. */
  verify?: boolean;
}

interface RunOptions extends CheckOptions {
  /** The messages of commits that were squashed into those after `base`. Their waivers count too. */
  squashed?: readonly string[];
  /** Takes a path that names nothing for a file that is yet to be created, and not for a slip. */
  mayBeNew?: boolean;
  /** Leaves `related` empty. */
  findingsOnly?: boolean;
}

/** How far the evidence reaches. Null is unknown: another producer does not say, or this clone lacks the commit. */
export interface ArtifactState {
  path: string;
  origin: Origin;
  producer: string;
  commit: string | null;
  /** Behind HEAD, or with `commit` behind that commit's parent. */
  commitsBehind: number | null;
  completeHistory: boolean | null;
}

export interface CheckResult extends Omit<RepositoryAssessment, 'notes'> {
  /** Given paths that are in neither the work tree, HEAD nor the artifact. */
  unknown: string[];
  artifact: ArtifactState;
  warnings: string[];
}

function requireOneForm({ paths, staged, base, commit, patch, workspace, mine }: CheckOptions): void {
  const refuse = (problem: string, remedy: string): never => {
    throw new MinerError('BAD_ARGUMENT', problem, remedy);
  };
  const forms = Object.entries({ paths, staged: staged || undefined, base, commit, patch }).filter(
    ([, value]) => value !== undefined,
  );
  if (forms.length > 1) refuse(`${forms.map(([name]) => name).join(' and ')} cannot go together.`, 'Give one of them.');
  if (mine && workspace !== undefined) refuse('mine and workspace cannot go together.', 'Give one of them.');
  if (paths !== undefined && !(Array.isArray(paths) && paths.every((path) => typeof path === 'string'))) {
    refuse('`paths` is not a list of strings.', 'Pass a list of paths.');
  }
  if (patch !== undefined && typeof patch !== 'string') refuse('`patch` is not a string.', 'Pass the text of a diff.');
  for (const [name, rev] of Object.entries({ base, commit })) {
    if (rev !== undefined && (typeof rev !== 'string' || rev.trim() === ''))
      refuse(`--${name} is empty.`, 'Give a revision, such as origin/main.');
  }
}

async function stateOf(
  session: Session,
  { gate: { workspace, place }, origin }: Opened,
  tip: string | null,
): Promise<ArtifactState> {
  const history = isMined(workspace) ? workspace.generated.history : undefined;
  const commit = history?.commit ?? null;
  const commitsBehind =
    (commit !== null && tip !== null ? await session.commitsBehind(commit, tip) : undefined) ?? null;
  const producer = workspace.generated.by.name;
  return { path: place, origin, producer, commit, commitsBehind, completeHistory: history?.complete ?? null };
}

/** Undefined for the forms that need the gate before they can be read. */
function targetInGit(
  git: Git,
  tree: WorkTree,
  range: Range | undefined,
  options: CheckOptions,
): Promise<Target> | undefined {
  if (range) return rangeTarget(git, range, options.base !== undefined);
  return options.patch === undefined && !options.paths
    ? uncommittedTarget(git, tree, options.staged === true)
    : undefined;
}

/** A result, with what a renderer needs to show it. */
export interface CheckRun {
  result: CheckResult;
  gate: Gate;
  /** A finding about a renamed file carries the name that history knows. This gives the one that the change leaves. */
  newNameOf(path: string): string;
  /** The last commit of the change; undefined while it is not committed. */
  tip: string | undefined;
}

async function checkIn(session: Session, options: RunOptions, fromRoot: boolean): Promise<CheckRun> {
  const { repo = '.', base, commit } = options;
  const { tree, git } = session;
  const range =
    base === undefined
      ? commit === undefined
        ? undefined
        : await commitRange(git, commit)
      : await branchRange(git, base);
  // Git looks for the change while the artifact and the caches are read. A fault of the artifact is told first.
  const reading = targetInGit(git, tree, range, options);
  reading?.catch(() => {});
  git.keepReader();
  const [opened, start] = await Promise.all([
    range ? openAtBase(git, tree, range, base !== undefined, options, options.squashed) : openLocal(git, tree, options),
    range ? range.fork : git.resolve('HEAD'),
  ]);
  const { gate } = opened;
  if (start) session.prepare(start, gate);
  const starts = [...(fromRoot ? [tree.root] : []), realPlace(resolve(repo))];
  const {
    change,
    outside = [],
    unknown = [],
    warnings = [],
  } = await (reading ??
    (options.paths
      ? namedTarget(git, gate, options.paths, starts, options.mayBeNew)
      : patchTarget(gate, options.patch as string)));
  const [artifact, { notes, ...decision }] = await Promise.all([
    stateOf(session, opened, (commit === undefined ? (range?.tip ?? start) : range?.base) ?? null),
    assessInSession(session, gate, change, { ...options, landedUpTo: range?.base ?? undefined }),
  ]);
  let assessments = gravestFirst(decision.assessments);
  if (options.verify) {
    const verifier = await openVerifier(tree, folderOf(gate.place));
    assessments = await Promise.all(assessments.map((assessment) => verifyAssessment(assessment, verifier)));
  }
  return {
    result: {
      ...decision,
      assessments,
      outside,
      unknown,
      artifact,
      warnings: [...opened.warnings, ...notesOnManual(gate.workspace), ...warnings, ...notes],
    },
    gate,
    newNameOf: (path) => change.files.find(({ from }) => from === path)?.path ?? path,
    tip: range?.tip,
  };
}

/** With `fromRoot`, as for a list that git made, paths are looked for from the root first. */
export async function runCheck(options: RunOptions, fromRoot: boolean = false): Promise<CheckRun> {
  requireOneForm(options);
  options.signal?.throwIfAborted();
  const tree = locateWorkTree(options.repo ?? '.');
  return inSession(tree, options.signal, (session) => checkIn(session, options, fromRoot));
}

/** The gate's decision on a change, gravest finding first, with what limits it. */
export async function checkChange(options: CheckOptions = {}): Promise<CheckResult> {
  return (await runCheck(options)).result;
}
