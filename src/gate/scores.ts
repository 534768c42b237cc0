// How strongly a change calls for a partner. docs/method.md gives the reasons.
import type { Partner } from '../model/evidence.js';
import { rounded } from '../model/statistics.js';
import type { GateEvidence } from './evidence.js';

/** One shared commit is a coincidence. */
const LEAST_SHARED = 2;
/** After this many changes, a file that does not name a partner is evidence against it. */
const ESTABLISHED = 20;

export function isRepeated({ count = 0 }: Partner): boolean {
  return count >= LEAST_SHARED;
}

/**
 * Halfway between the partner's greatest strength for any changed file and its mean over the files that have a say.
 * Files that agree keep the score up, and files that do not bring it down.
 */
export function supportOf(partner: string, changed: Iterable<string>, evidence: GateEvidence): number {
  let [best, sum, voters] = [0, 0, 0];
  for (const path of changed) {
    const partners = evidence.partners(path).filter((one) => one.count !== undefined);
    const vote = partners.find((one) => one.path === partner && isRepeated(one))?.strength ?? 0;
    if (vote > 0 || (partners.length > 0 && (evidence.changeCount(path) ?? 0) >= ESTABLISHED)) voters++;
    best = Math.max(best, vote);
    sum += vote;
  }
  return voters === 0 ? 0 : rounded((best + sum / voters) / 2);
}
