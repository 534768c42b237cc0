import type { EditedFile } from '../facts/facts.js';
import type { HabitReason, Tally } from '../model/reasons.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import type { Found } from './rule.js';

/** Fewer changes than this are no habit, however alike. */
export const LEAST_COUNT = 4;

export function isHabit({ count, of }: Tally, strength: number): boolean {
  return count >= LEAST_COUNT && wilsonLowerBound(count, of) >= strength;
}

/** The finding of a rule that asks for what such changes usually come with. The newest of them is the one to imitate. */
export function foundByHabit(
  { file: { path }, edit }: EditedFile,
  partner: string,
  reason: Omit<HabitReason, 'kind' | 'path'>,
): Found {
  const { count, of, commit } = reason;
  const [largest] = edit.blocks.toSorted((a, b) => b.added.length - a.added.length);
  const score = rounded(wilsonLowerBound(count, of));
  return { path, line: largest?.line, partner, score, reasons: [{ kind: 'habit', path, ...reason }], fix: { commit } };
}
