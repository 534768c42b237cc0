// Why the gate speaks. A reason gives a place, as `path` and `line`, or commits, of which `commit` is the newest.
import type { Evidence, Partner, Source } from './evidence.js';

export interface Commits {
  commit?: string;
  /** A few, the newest first. */
  commits?: string[];
}

/** Something held for `count` of the last `of` landed changes. */
export interface Tally extends Commits {
  count: number;
  of: number;
}

/** The partner changes when `path` does. */
export interface PairReason extends Omit<Partner, 'path'>, Commits {
  kind: 'co-change';
  path: string;
  /** The changes of `path` among which `count` was counted. */
  changeCount?: number;
  /** Present when those are its latest landed changes, and not all its commits. */
  recent?: true;
}

/** The partner came with edits of `path` that were like this one. */
export interface SimilarEditsReason extends Tally {
  kind: 'similar-edits';
  path: string;
  /** The function that those edits were in. Without it, they shared rare names with this one. */
  place?: string;
}

/** The partner changes when a file like `path` is added. A rule in `manual` has no counts. */
export interface NewFileReason extends Partial<Tally> {
  kind: 'new-file';
  path: string;
  glob: string;
  source: Source;
}

/** Landed changes like this one came with a kind of file. */
export interface HabitReason extends Tally {
  kind: 'habit';
  path: string;
  /** Which were counted: edits of the same code, those of them that added a branch, or changes to any code. */
  among: 'edits' | 'new-branches' | 'all-code';
  had: 'test' | 'note' | 'new-file' | 'regenerated';
}

/** `path` is a partner that changes in nothing but comments, spaces or name. */
export interface CosmeticReason {
  kind: 'cosmetic-edit';
  path: string;
}

/** Too little for a warning: `path`, outside the change, is named like a changed file, or has changed lately. */
export interface HintReason extends Commits {
  kind: 'named-alike' | 'recently-changed';
  path: string;
}

export interface FragilityReason {
  kind: 'fragility';
  path: string;
  source: Source;
  text: string;
  evidence: Evidence[];
}

/** A line to look at. Its texts are shown only if they are names, paths or version numbers. */
export interface Place {
  path: string;
  line: number;
  /** What stands there. */
  text?: string;
  /** What the change puts in its place. */
  replacement?: string;
  /** What is lacking there. */
  name?: string;
}

/** The partner has a rare name, a quoted text or a line that the change edits. */
export interface SharedReason extends Place {
  kind: 'shared-name' | 'shared-text' | 'shared-line';
}

/** The reasons that belong to no one rule. */
export type CommonReason =
  | PairReason
  | SimilarEditsReason
  | NewFileReason
  | HabitReason
  | CosmeticReason
  | HintReason
  | FragilityReason
  | SharedReason;

export function commitsOf(commits: string[] | undefined): Commits {
  return commits?.length ? { commit: commits[0], commits } : {};
}
