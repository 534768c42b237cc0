import type { Commits, PlaceReason, Reason } from '../model/reasons.js';

export type * from '../model/reasons.js';

export function isPlace(reason: Reason): reason is PlaceReason {
  return 'line' in reason;
}

/** Whether a finding shows a line to look at. */
export function isLocated({ reasons }: { reasons: readonly Reason[] }): boolean {
  return reasons.some(isPlace);
}

export function commitsOf(commits: string[] | undefined): Commits {
  return commits?.length ? { commit: commits[0], commits } : {};
}
