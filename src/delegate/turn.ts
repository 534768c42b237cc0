// One turn of a run. Codex is started for it and ended after it, and the next turn resumes the stored thread.
import { setTimeout as sleep } from 'node:timers/promises';
import { AppServer, codexFailure } from '../agents/clients/codex/app-server.js';
import type { ListedHook } from '../agents/clients/codex/trust.js';
import { readBaseline } from '../boundary/scope/baseline.js';
import { messageOf } from '../model/errors.js';
import { type Profile, profileFor, requireHooks, requireSandbox, withoutOutsideTools } from './confine.js';
import { type Outcome, RUNNING, type Run, type RunFolder } from './run.js';
import { type Ending, TurnWatch } from './watch.js';

const INTERRUPTING_MS = 3000;

export interface Supervision {
  seconds: number;
  /** The caller's interrupt. */
  signal: AbortSignal;
  onActivity(line: string): void;
}

interface Thread {
  thread: { id: string };
  activePermissionProfile: { id: string } | null;
}

async function openThread(server: AppServer, run: Run, profile: Profile, signal: AbortSignal): Promise<string> {
  // With no `cwd`, Codex works where it was started and does not record the project as trusted.
  const settings = {
    model: run.model,
    permissions: profile.name,
    approvalPolicy: 'never',
    approvalsReviewer: 'user',
    config: await withoutOutsideTools(server, run.worktree, run.network, signal),
  };
  const { thread, activePermissionProfile } = await (run.thread === undefined
    ? server.call<Thread>('thread/start', settings, signal)
    : server.call<Thread>('thread/resume', { ...settings, threadId: run.thread, excludeTurns: true }, signal));
  if (activePermissionProfile?.id === profile.name) return thread.id;
  throw codexFailure("Codex did not take the run's permission profile.", 'No turn was started. Update Codex.');
}

/** Whatever Codex asks leave for, it does not get. A question is left open, since it ends the turn. */
function declineAll(server: AppServer): void {
  for (const item of ['commandExecution', 'fileChange'])
    server.answer(`item/${item}/requestApproval`, () => ({ decision: 'decline' }));
  server.answer('item/tool/requestUserInput', () => new Promise(() => undefined));
}

async function follow(
  server: AppServer,
  threadId: string,
  text: string,
  hooks: readonly ListedHook[],
  { signal, onActivity }: Omit<Supervision, 'seconds'>,
): Promise<Outcome> {
  const watch = new TurnWatch(threadId, hooks, onActivity);
  declineAll(server);
  server.onMessage = (message) => watch.see(message);
  const started = server.call<{ turn: { id: string } }>(
    'turn/start',
    { threadId, input: [{ type: 'text', text }] },
    signal,
  );
  const stopped = new Promise<Ending>((resolve) => {
    const stop = (error: unknown): void =>
      resolve(signal.aborted ? { state: signal.reason } : { state: 'failed', cause: messageOf(error) });
    signal.addEventListener('abort', stop);
    server.ended.then(stop);
    started.catch(stop);
  });
  const ending = await Promise.race([watch.ending, stopped]);
  if (ending.state !== 'done') {
    // What ends the turn can be heard before the answer that names it.
    const interrupted = started.then(
      ({ turn }) => {
        const request = { threadId, turnId: turn.id };
        server.call('turn/interrupt', request, AbortSignal.timeout(INTERRUPTING_MS)).catch(() => undefined);
        return watch.completed;
      },
      () => undefined,
    );
    await Promise.race([interrupted, server.ended, sleep(INTERRUPTING_MS, undefined, { ref: false })]);
  }
  return watch.outcome(ending);
}

/** Throws if the turn cannot begin. Once nothing can refuse it, `onBegin` is called, and however it ends is recorded. */
export async function takeTurn(
  folder: RunFolder,
  run: Run,
  text: string,
  supervision: Supervision,
  onBegin?: () => void,
): Promise<void> {
  const limit = new AbortController();
  const { signal } = limit;
  const timer = setTimeout(() => limit.abort('timed-out'), supervision.seconds * 1000);
  const interrupt = (): void => limit.abort('interrupted');
  supervision.signal.addEventListener('abort', interrupt);
  if (supervision.signal.aborted) interrupt();
  try {
    const baseline = readBaseline(folder.file('baseline.json'));
    const profile = profileFor(baseline, run.network);
    const ended = await AppServer.with({ cwd: run.worktree, overrides: profile.overrides, signal }, async (server) => {
      const hooks = await requireHooks(server, baseline, signal);
      await requireSandbox(server, baseline, profile, run.thread === undefined, signal);
      const thread = await openThread(server, run, profile, signal);
      await folder.write({ ...run, thread, outcome: RUNNING });
      onBegin?.();
      return { ...run, thread, outcome: await follow(server, thread, text, hooks, { ...supervision, signal }) };
    });
    await folder.write(ended);
  } catch (error) {
    if (error !== signal.reason) throw error;
    if (error === 'interrupted') throw codexFailure('It was interrupted before the turn began.', 'Try again.');
    throw codexFailure('The time limit passed before the turn began.', 'Raise --timeout.');
  } finally {
    clearTimeout(timer);
    supervision.signal.removeEventListener('abort', interrupt);
  }
}
