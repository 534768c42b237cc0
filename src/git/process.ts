import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { gitEnvironment, NEUTRAL_OPTIONS } from './environment.js';
import { failureOf, failureToStart, GitExit } from './failures.js';
import { installedProgram } from './program.js';

const MAX_STDERR = 4000;

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  /** Added to the cleaned environment. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

interface RunningGit {
  child: ChildProcessWithoutNullStreams;
  /** Waits for git to end, and throws unless it succeeded. */
  finished(): Promise<void>;
}

/** Starts git, which ends when `signal` aborts. The caller writes its input and reads its output. */
export function startGit(args: readonly string[], { cwd, env, signal }: GitOptions): RunningGit {
  signal?.throwIfAborted();
  const child = spawn(installedProgram('git', cwd, '.EXE'), [...NEUTRAL_OPTIONS, ...args], {
    cwd,
    env: { ...gitEnvironment(), ...env },
    windowsHide: true,
  });
  const stop = (): void => void child.kill();
  signal?.addEventListener('abort', stop);
  let stderr = '';
  const ended = new Promise<Error | number | null>((resolve) => child.on('error', resolve).on('close', resolve));
  ended.then(() => signal?.removeEventListener('abort', stop));
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MAX_STDERR);
  });
  // When git stops reading early, its exit status says why.
  child.stdin?.on('error', () => undefined);
  async function finished(): Promise<void> {
    const outcome = await ended;
    signal?.throwIfAborted();
    if (outcome instanceof Error) throw failureToStart(outcome, cwd);
    if (outcome !== 0) throw failureOf(args, cwd, outcome, stderr);
  }
  return { child, finished };
}

/** Git's output, read only as fast as it is consumed. A failure is thrown after the output; leaving early ends git. */
export async function* streamGit(args: readonly string[], options: GitOptions): AsyncGenerator<Buffer> {
  const { child, finished } = startGit(args, options);
  child.stdin?.end(options.input);
  try {
    if (child.pid !== undefined) yield* child.stdout;
    await finished();
  } finally {
    child.kill();
  }
}

export async function runGit(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(args, options)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Output as text, without its last newline. */
export async function gitText(args: readonly string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).toString().replace(/\n$/, '');
}

/** For commands that answer "no" with exit status 1: their output, or undefined. */
export async function askGit(args: readonly string[], options: GitOptions): Promise<string | undefined> {
  try {
    return await gitText(args, options);
  } catch (error) {
    if (error instanceof GitExit && error.status === 1) return undefined;
    throw error;
  }
}

/** The fields of `-z` output. */
export async function gitFields(args: readonly string[], options: GitOptions): Promise<string[]> {
  return (await runGit(args, options)).toString().split('\0').slice(0, -1);
}

/** The start of git's output. Past `limit` bytes git is ended, and `cut` says so. */
export async function gitUpTo(
  limit: number,
  args: readonly string[],
  options: GitOptions,
): Promise<{ bytes: Buffer; cut: boolean }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamGit(args, options)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, limit)), cut: size > limit };
}
