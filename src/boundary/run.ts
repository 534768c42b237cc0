import type { ChildProcess } from 'node:child_process';
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { childEnvironment } from '../git/environment.js';
import { systemCode } from '../model/errors.js';

const GRACE_MS = 2000;
const POLL_MS = 20;
const HAS_GROUPS = process.platform !== 'win32';
const STANDARD_ERROR = 2;

/** A shell line, or a program and its arguments. */
export type CommandLine = string | readonly string[];

export interface Ending {
  outcome: 'passed' | 'failed' | 'not-started' | 'interrupted';
  /** Such as "exited with status 3". */
  detail: string;
}

/** Whether anything was left to receive the signal. */
function signalAll(child: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  try {
    return HAS_GROUPS && child.pid !== undefined ? process.kill(-child.pid, signal) : child.kill(signal);
  } catch {
    return false;
  }
}

/** Ends the command and all that it started, so that none of it writes once we have cleaned up. */
async function stop(child: ChildProcess): Promise<void> {
  signalAll(child, 'SIGTERM');
  for (let waited = 0; waited < GRACE_MS && signalAll(child, 0); waited += POLL_MS) await sleep(POLL_MS);
  if (signalAll(child, 'SIGKILL')) await sleep(POLL_MS);
}

function endingOf(child: ChildProcess, program: string): Promise<Ending> {
  return new Promise((resolve) => {
    child.on('error', (error) => {
      const why = systemCode(error) === 'ENOENT' ? 'was not found' : `gave ${systemCode(error)}`;
      resolve({ outcome: 'not-started', detail: `could not start: ${program} ${why}` });
    });
    child.on('exit', (status, signal) => {
      const detail = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      resolve({ outcome: status === 0 ? 'passed' : 'failed', detail });
    });
  });
}

/** Runs someone's test or generator. All its output goes to standard error, which leaves ours for results. */
export async function runCommand(command: CommandLine, cwd: string, signal: AbortSignal): Promise<Ending> {
  const interrupted: Ending = { outcome: 'interrupted', detail: 'was interrupted' };
  if (signal.aborted) return interrupted;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    return { outcome: 'not-started', detail: `could not start: ${cwd} is not a folder` };
  }
  const [program, ...words] = typeof command === 'string' ? [command] : command;
  const child = spawn(program, words, {
    cwd,
    env: childEnvironment(),
    shell: typeof command === 'string',
    stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR],
    detached: HAS_GROUPS,
  });
  let stopping: Promise<void> | undefined;
  const onAbort = (): void => {
    stopping = stop(child);
  };
  signal.addEventListener('abort', onAbort);
  const ending = await endingOf(child, program);
  signal.removeEventListener('abort', onAbort);
  await (stopping ?? stop(child));
  return stopping ? interrupted : ending;
}
