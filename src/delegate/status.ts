// What a run has done, judged from its worktree and never from what Codex says of it.
import { existsSync } from 'node:fs';
import { readBaseline } from '../boundary/scope/baseline.js';
import { checkScope, type ScopeReport } from '../boundary/scope/check.js';
import type { Scope } from '../boundary/scope/scope.js';
import { workTreeChange } from '../change/from-git.js';
import { assessInRepository, type ReadingOptions, type RepositoryAssessment } from '../check/in-repository.js';
import { openGate } from '../check/open.js';
import { writeAtomically } from '../files/write.js';
import { Git } from '../git/git.js';
import { MinerError } from '../model/errors.js';
import { isWithin } from '../model/path.js';
import { counted } from '../model/text.js';
import type { Outcome, Run, RunFolder } from './run.js';
import { sweepMountPoints } from './worktree.js';

const MAX_DIFF_BYTES = 200_000;

export interface Status extends Pick<Run, 'name' | 'task' | 'worktree' | 'base' | 'thread' | 'warnings'>, Outcome {
  /** It finished, stayed in its scope, and no denial stands. That is not approval. */
  clean: boolean;
  diff: string;
  /** The whole diff as a file for `git apply`; null when there is none. */
  patch: string | null;
  scope: Scope & Pick<ScopeReport, 'findings' | 'changes' | 'unchecked'>;
  gate: RepositoryAssessment;
}

export async function scopeOf(folder: RunFolder): Promise<Status['scope']> {
  const baseline = readBaseline(folder.file('baseline.json'));
  if (folder.read().outcome.state !== 'running') sweepMountPoints(baseline);
  // A run's baseline has no test command, so there is nothing to interrupt.
  const { findings, changes, unchecked } = await checkScope({ ...baseline, test: null }, (work) =>
    work(AbortSignal.abort()),
  );
  return { ...baseline.scope, findings, changes, unchecked };
}

export function patchOf({ worktree, base, supplied }: Run): Promise<Buffer> {
  return new Git(worktree).wholePatch(base, supplied);
}

async function gateOn({ worktree, base, supplied }: Run, options: ReadingOptions): Promise<RepositoryAssessment> {
  const gate = await openGate(worktree);
  const change = await workTreeChange(new Git(worktree), gate.tree, { head: base, time: 0 });
  const files = change.files.filter(({ path }) => !supplied.some((ours) => isWithin(path, ours)));
  return assessInRepository(gate, { ...change, files }, options);
}

export async function statusOf(folder: RunFolder, options: ReadingOptions = {}): Promise<Status> {
  const run = folder.read();
  const { name, task, worktree, base, thread, outcome } = run;
  if (!existsSync(worktree))
    throw new MinerError('BAD_ARGUMENT', `${worktree} is gone.`, `Run \`delegate remove ${name}\`.`);
  const [scope, bytes, gate] = await Promise.all([scopeOf(folder), patchOf(run), gateOn(run, options)]);
  const patch = bytes.length > 0 ? folder.file('changes.patch') : null;
  if (patch) await writeAtomically(patch, bytes);
  const cut =
    bytes.length > MAX_DIFF_BYTES ? [`The diff is cut to ${counted(MAX_DIFF_BYTES, 'byte')}; the patch is whole.`] : [];
  const clean = outcome.state === 'done' && scope.findings.length === 0 && gate.action !== 'deny';
  const diff = bytes.toString('utf8', 0, MAX_DIFF_BYTES);
  return {
    name,
    ...outcome,
    clean,
    task,
    worktree,
    base,
    thread,
    warnings: [...run.warnings, ...cut],
    diff,
    patch,
    scope,
    gate,
  };
}
