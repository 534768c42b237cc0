import { MinerError } from '../../model/errors.js';
import { planChange, preparePlans } from '../../plan/plan.js';
import { planLines } from '../../plan/wording.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { givenTask } from './given-task.js';

interface Flags {
  rev?: string;
  prepare?: boolean;
  json?: boolean;
}

export async function run(words: string[], { rev, prepare, json }: Flags): Promise<ExitCode> {
  if (prepare) {
    if (words.length > 0) throw new MinerError('BAD_ARGUMENT', 'A task cannot go with --prepare.', 'Give one of them.');
    const problem = await withProgress((onProgress) => preparePlans({ rev, onProgress }));
    if (problem) throw new MinerError('WRITE_FAILED', problem, 'Plans still work, but each starts from nothing.');
    return EXIT.nothingToReport;
  }
  const task = await givenTask(words, 'plan');
  const plan = await withProgress((onProgress) => planChange({ task, rev, onProgress }));
  warn(...plan.notes.map((note) => `note: ${note}`));
  if (json) printJson(plan);
  else print(...planLines(plan));
  return EXIT.nothingToReport;
}
