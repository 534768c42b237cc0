// Hands a task to Codex in a worktree of its own, and goes on with it.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { codexFailure, isInCodexSandbox } from '../agents/clients/codex/app-server.js';
import { sandboxFor } from '../boundary/scope/sandbox.js';
import { resolveScope, type Scope } from '../boundary/scope/scope.js';
import { suggestFiles } from '../boundary/scope/suggest.js';
import { type Gate, openGate } from '../check/open.js';
import { destinationOf } from '../files/destination.js';
import { Git } from '../git/git.js';
import { MinerError } from '../model/errors.js';
import { counted } from '../model/text.js';
import { briefOf } from './brief.js';
import { discard } from './remove.js';
import { RUNNING, type Run, RunFolder } from './run.js';
import { type Supervision, takeTurn } from './turn.js';
import { defaultPlace, mayWrite, recordBaseline, requireUnguarded, supply } from './worktree.js';

const MAX_SUGGESTED = 5;

export interface Request {
  cwd: string;
  task: string;
  name: string;
  /** As the caller gave it, from `cwd`. With nothing in it, the run is read-only. */
  scope: Scope;
  network: boolean;
  model?: string;
  worktree?: string;
}

function requireOutsideSandbox(): void {
  if (!isInCodexSandbox()) return;
  throw codexFailure("This is inside Codex's sandbox, where another Codex cannot run.", 'Run it outside the sandbox.');
}

async function warningsFor(gate: Gate, scope: Scope): Promise<string[]> {
  const dirty = await new Git(gate.tree.root).dirtyFiles();
  const needed = suggestFiles(gate, scope).suggestions.slice(0, MAX_SUGGESTED);
  return [
    ...(dirty.length > 0
      ? [`The run starts from HEAD, without your ${counted(dirty.length, 'uncommitted change')}.`]
      : []),
    ...(needed.length > 0
      ? [`The task may need files outside its scope: ${needed.map(({ path }) => path).join(', ')}.`]
      : []),
  ];
}

async function furnish(folder: RunFolder, run: Run, gate: Gate, scope: Scope): Promise<Run> {
  const supplied = supply(run.worktree, gate);
  const baseline = await recordBaseline(run.worktree, scope, folder.file('baseline.json'));
  const gaps = sandboxFor(baseline).gaps.map((gap) => `${gap} Only the scope check would find that.`);
  const brief = await briefOf(await openGate(run.worktree), run.task, baseline.scope, run.network);
  return { ...run, supplied, brief, warnings: [...run.warnings, ...gaps] };
}

/** A run that is refused leaves nothing behind. */
export async function startRun(request: Request, supervision: Supervision): Promise<RunFolder> {
  const { cwd, task, name, network, model } = request;
  requireOutsideSandbox();
  const gate = await openGate(cwd);
  const { tree } = gate;
  const isScoped = mayWrite(request.scope) || request.scope.protect.length > 0;
  const scope = isScoped ? resolveScope(request.scope, tree.root, cwd) : request.scope;
  requireUnguarded(scope);
  const git = new Git(tree.root);
  const [base, warnings] = await Promise.all([git.require('HEAD'), warningsFor(gate, scope)]);
  const folder = new RunFolder(tree, name);
  const worktree = destinationOf(resolve(cwd, request.worktree ?? defaultPlace(tree, name)));
  if (existsSync(worktree))
    throw new MinerError('BAD_ARGUMENT', `${worktree} exists.`, 'Choose another --name or --worktree.');
  folder.create();
  await folder.owning(async () => {
    const planned: Run = {
      name,
      task,
      brief: task,
      worktree,
      base,
      supplied: [],
      network,
      model,
      warnings,
      outcome: RUNNING,
    };
    await folder.write(planned);
    let isMade = false;
    try {
      await git.addWorktree(worktree, base);
      isMade = true;
      const run = await furnish(folder, planned, gate, scope);
      await folder.write(run);
      await takeTurn(folder, run, run.brief, supervision, () =>
        supervision.onActivity(`Started ${name} in ${worktree}.`),
      );
    } catch (error) {
      if (!isMade) folder.delete();
      else if (folder.read().thread === undefined) await discard(tree, folder, worktree);
      throw error;
    }
  });
  return folder;
}

/** Answers a question, or goes on with a run that ended in any other way. */
export async function answerRun(folder: RunFolder, text: string, supervision: Supervision): Promise<void> {
  requireOutsideSandbox();
  const { worktree } = folder.read();
  if (!existsSync(worktree))
    throw new MinerError('BAD_ARGUMENT', `${worktree} is gone.`, 'Remove the run, and start again.');
  await folder.owning(() => {
    const run = folder.read();
    return takeTurn(folder, run, run.thread === undefined ? `${run.brief}\n\n${text}` : text, supervision);
  });
}
