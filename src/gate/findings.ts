// What the gate says. Findings are data; wording.ts puts them into words.
import type { Evidence, Partner, Tier } from '../model/evidence.js';
import type { CommonReason, Place } from '../model/reasons.js';
import type { RULES } from '../rules/index.js';
import type { Fix } from '../rules/rule.js';

export type RuleCode = (typeof RULES)[number]['code'];
export type Reason = CommonReason | (Place & { kind: (typeof RULES)[number]['kind'] });
export type PlaceReason = Extract<Reason, Place>;

export type Action = 'deny' | 'warn' | 'annotate' | 'none';

export interface Finding {
  /** The rule that found it. */
  code: RuleCode;
  /** The changed file that gives rise to it. */
  path: string;
  /** The changed line of `path` that gives rise to it, where the edit is known. */
  line?: number;
  /** The file that needs a change, or with a final slash the folder that needs a new file. Null if there is none. */
  partner: string | null;
  /** Further files that need the same, such as other locales. */
  others?: string[];
  /** A waived finding is `annotate`. */
  action: Exclude<Action, 'none'>;
  /** From 0 to 1: how strongly the evidence calls for the partner, or how fragile the file is. */
  score: number;
  reasons: Reason[];
  fix?: Fix;
  /** What a person gave as the reason, and the action that it set aside. */
  waived?: { reason: string; action: Exclude<Action, 'none'> };
}

/** A file outside the change that is worth a look. */
export interface Related {
  path: string;
  score: number;
  reasons: Reason[];
}

/** A partner that the change leaves out, and whose absence raises an alarm. */
export interface Omission extends Partner {
  action: 'deny' | 'warn';
  /** The reason a person gave for leaving it out. */
  waived?: string;
}

/** The findings about one changed file, taken together. */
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
  /** Gravest first. */
  findings: Finding[];
  /** Strongest first, the partners of findings included. */
  related: Related[];
  /** Given paths that lie outside the repository, about which nothing can be said. */
  outside: string[];
}

export interface Waiver {
  /** The changed file, or the partner. */
  path: string;
  reason: string;
}

const GRAVEST_FIRST: readonly Action[] = ['deny', 'warn', 'annotate', 'none'];

/** Sorts graver actions first. */
export function compareActions(a: Action, b: Action): number {
  return GRAVEST_FIRST.indexOf(a) - GRAVEST_FIRST.indexOf(b);
}

export function interrupts(action: Action): boolean {
  return action === 'deny' || action === 'warn';
}

export function gravestFirst<T extends { action: Action }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => compareActions(a.action, b.action));
}

export function gravest(actions: readonly Action[]): Action {
  return GRAVEST_FIRST.find((action) => actions.includes(action)) ?? 'none';
}

export function isPlace(reason: Reason): reason is PlaceReason {
  return 'line' in reason;
}

export function partnersIn({ partner, others = [] }: Finding): string[] {
  return partner === null ? [] : [partner, ...others];
}
