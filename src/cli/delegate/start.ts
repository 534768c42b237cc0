import { randomBytes } from 'node:crypto';
import { startRun } from '../../delegate/delegate.js';
import type { ExitCode } from '../output.js';
import { report } from './status.js';
import { supervised, type TurnOptions, wordsFrom } from './turn.js';

interface Options extends TurnOptions {
  name?: string;
  allow?: string[];
  allowFile?: string[];
  protect?: string[];
  network?: boolean;
  model?: string;
  worktree?: string;
}

function nameFor(task: string): string {
  const words = task.toLowerCase().match(/[a-z0-9]{1,12}/g) ?? [];
  return [...words.slice(0, 3), randomBytes(2).toString('hex')].join('-');
}

export async function run(argument: string, options: Options): Promise<ExitCode> {
  const task = await wordsFrom(argument, 'task');
  const { name = nameFor(task), allow = [], allowFile = [], protect = [], network = false, model, worktree } = options;
  const request = {
    cwd: process.cwd(),
    task,
    name,
    scope: { allow, allowFiles: allowFile, protect },
    network,
    model,
    worktree,
  };
  return report(await supervised(options, (supervision) => startRun(request, supervision)), options);
}
