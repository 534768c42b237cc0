import type { Fragility, NewFileRule, Partner } from '../model/evidence.js';
import { commitsOf, type PairReason } from '../model/reasons.js';

export interface Thresholds {
  warn: number;
  deny: number;
}

/** Calibration only ever raises these, and a short history uses them as they are. */
export const FLOORS: Thresholds = { warn: 0.6, deny: 0.6 };

/** What the artifact knows of files. The replay gives the same, so that calibration cannot drift from it. */
export interface Recorded {
  /** Strongest first. */
  partners(path: string): readonly Partner[];
  fragility(path: string): Fragility | undefined;
  changeCount(path: string): number | undefined;
  /** The rules that adding this file falls under. */
  newFileRules(path: string): readonly NewFileRule[];
}

/** One shared change is a coincidence. */
export function isRepeated({ count = 0, separate = count }: Pick<Partner, 'count' | 'separate'>): boolean {
  return separate >= 2;
}

export function pairReason(
  path: string,
  { path: _, of, commits, ...partner }: Partner,
  recorded: Recorded,
): PairReason {
  return { kind: 'co-change', path, ...partner, ...commitsOf(commits), changeCount: of ?? recorded.changeCount(path) };
}
