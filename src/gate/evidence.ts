import type { Fragility, NewFileRule, Partner } from '../model/evidence.js';

export interface Thresholds {
  warn: number;
  deny: number;
}

export interface Policy extends Thresholds {
  /** The action for a file that mined history shows to be fragile, when nothing is omitted. */
  fragile: 'annotate' | 'warn';
  /** How much may decide besides the artifact: nothing but names, also the edit, or also the repository's content. */
  reads: 'names' | 'edit' | 'repository';
}

/** Calibration never goes below these, and a short history uses them as they are. */
export const FLOORS: Thresholds = { warn: 0.4, deny: 0.6 };

/** What the gate knows of files. The artifact and the replay both give it, so calibration cannot drift from it. */
export interface GateEvidence {
  /** Strongest first. */
  partners(path: string): readonly Partner[];
  fragility(path: string): Fragility | undefined;
  changeCount(path: string): number | undefined;
  /** The rules that adding this file falls under. */
  newFileRules(path: string): readonly NewFileRule[];
}
