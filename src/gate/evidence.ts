import type { Fragility, Partner } from '../model/evidence.js';

export interface Thresholds {
  warn: number;
  deny: number;
}

export interface Policy extends Thresholds {
  /** The action for a file that mined history shows to be fragile, when nothing is omitted. */
  fragile: 'annotate' | 'warn';
}

/** Calibration never goes below these, and a short history uses them as they are. */
export const FLOORS: Thresholds = { warn: 0.4, deny: 0.6 };

/** What the gate knows of files. The artifact and the replay both give it, so calibration cannot drift from it. */
export interface GateEvidence {
  /** Strongest first. */
  partners(path: string): readonly Partner[];
  fragility(path: string): Fragility | undefined;
  changeCount(path: string): number | undefined;
}
