// The arithmetic of the gate, which `assessChange` and calibration share. docs/method.md gives the reasons.
import { rounded } from '../model/statistics.js';

export interface Thresholds {
  warn: number;
  deny: number;
}

/** Calibration never goes below these, and a short history uses them as they are. */
export const FLOORS: Thresholds = { warn: 0.4, deny: 0.6 };

/** One shared commit is a coincidence. */
const LEAST_SHARED = 2;
/** After this many changes, a file that does not name a partner is evidence against it. */
const ESTABLISHED = 20;

export interface Tie {
  path: string;
  strength: number;
  count?: number;
  tooling: boolean;
}

/** A changed file, as far as scoring needs it. */
export interface Witness {
  partners: readonly Tie[];
  changeCount: number;
}

export function isRepeated({ count = 0 }: Tie): boolean {
  return count >= LEAST_SHARED;
}

/**
 * How strongly a whole change calls for each partner of its files: halfway between the strongest tie to it and the
 * mean over the files that have a say. Files that agree keep the score up, and files that do not bring it down.
 */
export function supportFor(witnesses: readonly Witness[]): (path: string) => number {
  const votes = new Map<string, { best: number; sum: number; newcomers: number }>();
  let established = 0;
  for (const { partners, changeCount } of witnesses) {
    const isEstablished = changeCount >= ESTABLISHED && partners.length > 0;
    if (isEstablished) established++;
    for (const tie of partners) {
      if (!isRepeated(tie)) continue;
      const vote = votes.get(tie.path) ?? { best: 0, sum: 0, newcomers: 0 };
      votes.set(tie.path, vote);
      vote.best = Math.max(vote.best, tie.strength);
      vote.sum += tie.strength;
      if (!isEstablished) vote.newcomers++;
    }
  }
  return (path) => {
    const vote = votes.get(path);
    return vote ? rounded((vote.best + vote.sum / (established + vote.newcomers)) / 2) : 0;
  };
}

/**
 * The highest thresholds at which omitting this partner would still warn, and deny. A denial rests on the tie alone,
 * so that no other edit can water it down.
 */
export function alarmLevels(tie: Tie, support: number, isEvidenced: boolean): Thresholds {
  const strength = isRepeated(tie) ? tie.strength : 0;
  return { warn: Math.min(strength, support), deny: isEvidenced && !tie.tooling ? strength : 0 };
}

export function alarmAt(levels: Thresholds, thresholds: Thresholds): 'deny' | 'warn' | undefined {
  if (levels.deny >= thresholds.deny) return 'deny';
  return levels.warn >= thresholds.warn ? 'warn' : undefined;
}
