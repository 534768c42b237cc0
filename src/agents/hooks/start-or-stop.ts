// The start of a session and the end of a turn. They read the repository, so the bundle for edits leaves them out.
import type { HookEvent } from './event.js';
import { orNoDetermination, type Reply } from './reply.js';

export function atStartOrStop(event: HookEvent): Promise<Reply> {
  return orNoDetermination(async () =>
    event.moment === 'start'
      ? (await import('./at-start.js')).atStart(event)
      : (await import('./at-stop.js')).atStop(event),
  );
}
