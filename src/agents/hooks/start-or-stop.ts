// The start of a session or a turn, the end of a turn, and a second look at a denial. They read the repository, so the
// bundle for edits leaves them out.
import type { HookEvent } from './event.js';
import type { Recheck } from './judge-edit.js';
import { orNoDetermination, type Reply } from './reply.js';

/** Past this, the artifact's denial stands. */
const RECHECK_MS = 10_000;

export const recheck: Recheck = async (gate, change) =>
  (await import('../assess.js')).assessInTime(gate, change, AbortSignal.timeout(RECHECK_MS), { historyOnly: true });

export function atStartOrStop(event: HookEvent): Promise<Reply> {
  return orNoDetermination(async () => {
    if (event.moment === 'start') return (await import('./at-start.js')).atStart(event);
    if (event.moment === 'prompt') return (await import('./at-prompt.js')).atPrompt(event);
    return (await import('./at-stop.js')).atStop(event);
  });
}
