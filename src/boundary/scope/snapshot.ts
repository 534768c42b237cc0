import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { destinationOf } from '../../files/destination.js';
import { Git } from '../../git/git.js';
import { locateWorkTree } from '../../git/locate.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import { type Baseline, requireOutOfReach, writeBaseline } from './baseline.js';
import { observe } from './observe.js';
import { argumentPath, resolveScope, type Scope } from './scope.js';

const MAX_NAMED = 5;

/** Paths are as the user gave them, from `cwd`. */
interface SnapshotRequest {
  cwd: string;
  file: string;
  scope: Scope;
  testCommand: string[];
  testCwd?: string;
  acceptExistingChanges?: boolean;
}

function newBaselineFile({ file: given, cwd }: SnapshotRequest): string {
  // Options that take many paths swallow a baseline written after them, and the test's first word takes its place.
  if (!/\.json$/i.test(given)) {
    throw new MinerError('BAD_ARGUMENT', `The baseline ${given} does not end in .json.`, 'Name it before the options.');
  }
  const file = destinationOf(resolve(cwd, given));
  if (!existsSync(file)) return file;
  throw new MinerError('BAD_ARGUMENT', `${file} exists, and a baseline is never overwritten.`, 'Choose another name.');
}

function testOf({ testCommand, testCwd, cwd }: SnapshotRequest, root: string): Baseline['test'] {
  if (testCommand.length === 0 && testCwd === undefined) return null;
  if (!testCommand[0]) throw new MinerError('BAD_ARGUMENT', 'The test command is missing.', 'Give it after `--`.');
  const isShellLine = testCommand.length === 1 && /\s/.test(testCommand[0]);
  return {
    command: isShellLine ? testCommand[0] : testCommand,
    cwd: argumentPath('--test-cwd', testCwd ?? '.', root, cwd),
  };
}

async function requireClean(root: string): Promise<void> {
  const changed = await new Git(root).dirtyFiles();
  if (changed.length === 0) return;
  const named = changed.slice(0, MAX_NAMED).join(', ') + (changed.length > MAX_NAMED ? ', …' : '');
  throw new MinerError(
    'BAD_ARGUMENT',
    `The work tree has ${counted(changed.length, 'uncommitted change')} (${named}).`,
    'Commit first, or pass --accept-existing-changes to make them part of the baseline.',
  );
}

function makeFolderOf(file: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (cause) {
    throw new MinerError('WRITE_FAILED', `Could not write ${file}: ${messageOf(cause)}.`, 'Choose another folder.');
  }
}

export async function takeSnapshot(request: SnapshotRequest): Promise<Baseline> {
  const { root } = locateWorkTree(request.cwd);
  const file = newBaselineFile(request);
  const scope = resolveScope(request.scope, root, request.cwd);
  const test = testOf(request, root);
  requireOutOfReach({ file, root, scope });
  if (!request.acceptExistingChanges) await requireClean(root);
  // First, so that a folder made for the baseline is not taken for the task's work.
  makeFolderOf(file);
  const baseline = { file, root, scope, test, ...(await observe(root, scope, file)) };
  writeBaseline(baseline);
  return baseline;
}
