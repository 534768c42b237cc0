// What the gate knows and says, for any producer's artifact.
import type { Evidence, Partner, Tier } from '../model/evidence.js';

export type Action = 'deny' | 'warn' | 'annotate' | 'none';

/** A partner that the change leaves out, and whose absence raises an alarm. */
export interface Omission extends Partner {
  action: 'deny' | 'warn';
  /** The reason a person gave for leaving it out. */
  waived?: string;
}

export interface Assessment {
  path: string;
  /** A waived finding keeps its details and becomes `annotate`. */
  action: Action;
  fragile: boolean;
  /** Null when the file is not fragile. */
  tier: Tier | null;
  reason?: string;
  evidence: Evidence[];
  /** The paths of `omissions`. */
  missingPartners: string[];
  omissions: Omission[];
  waived?: string;
  /** The finding as one printable line. */
  message: string;
}

export interface ChangeAssessment {
  /** The gravest action of any file. `none` means that nothing is recorded, which is not approval. */
  action: Action;
  assessments: Assessment[];
  /** Given paths that lie outside the repository, about which nothing can be said. */
  outside: string[];
}

export interface Waiver {
  /** The changed file, or the omitted partner. */
  path: string;
  reason: string;
}

const GRAVEST_FIRST: readonly Action[] = ['deny', 'warn', 'annotate', 'none'];

/** Sorts graver actions first. */
export function compareActions(a: Action, b: Action): number {
  return GRAVEST_FIRST.indexOf(a) - GRAVEST_FIRST.indexOf(b);
}

export function gravest(actions: readonly Action[]): Action {
  return GRAVEST_FIRST.find((action) => actions.includes(action)) ?? 'none';
}
