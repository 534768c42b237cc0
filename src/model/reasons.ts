// Why the gate speaks. A reason gives a place, as `path` and `line`, or commits, of which `commit` is the newest.
import type { Evidence, Partner, Source } from './evidence.js';

export interface Commits {
  commit?: string;
  /** A few, the newest first. */
  commits?: string[];
}

/** The partner changes when `path` does. */
export interface PairReason extends Omit<Partner, 'path'>, Commits {
  kind: 'co-change';
  path: string;
  /** The commits of `path` among which `count` was counted. */
  changeCount?: number;
  /** Present when those are only its latest commits. */
  recent?: true;
}

/** The partner changed with `count` of the last `of` edits of `path` that were like this one. */
export interface SimilarEditsReason extends Commits {
  kind: 'similar-edits';
  path: string;
  /** The function or section that those edits were in. Without it, they shared rare names with this one. */
  place?: string;
  count: number;
  of: number;
}

/** The partner changes when a file like `path` is added. A rule in `manual` has no counts. */
export interface NewFileReason extends Commits {
  kind: 'new-file';
  path: string;
  glob: string;
  source: Source;
  count?: number;
  of?: number;
}

/**
 * Text that stands at a line of the partner:
 * - `removed-name`: a name whose definition the change removes or renames;
 * - `removed-path`: the name of a file that it deletes or moves;
 * - `old-signature`: a function whose parameters it alters elsewhere;
 * - `missed-replacement`: text that it replaces in other files;
 * - `retired-name`: a name that it takes out of every file that it edits;
 * - `missing-entry`: an entry of a list, beside which it adds `name` in another file;
 * - `shared-line`: a line that it takes out of another file;
 * - `shared-text`: a text in quotes that it takes out of another file;
 * - `shared-name`: a rare name that it edits.
 */
type InPartner =
  | 'removed-name'
  | 'removed-path'
  | 'old-signature'
  | 'missed-replacement'
  | 'retired-name'
  | 'missing-entry'
  | 'shared-line'
  | 'shared-text'
  | 'shared-name';

/** Text that the change adds: a name that nothing defines, no header declares or nothing uses; a branch, a version or a snapshot. */
type InEdit = 'undefined-name' | 'undeclared-name' | 'unused-name' | 'new-branch' | 'new-version' | 'new-snapshot';

export interface PlaceReason {
  kind: InPartner | InEdit;
  path: string;
  line: number;
  text: string;
  /** What the change puts in its place. */
  replacement?: string;
  /** The entry that the partner lacks. */
  name?: string;
}

/** `path` is a manifest whose dependencies change, or a partner that changes in nothing but comments, spaces or name. */
export interface EditReason {
  kind: 'dependency' | 'cosmetic-edit';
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

export type Reason =
  PairReason | SimilarEditsReason | NewFileReason | PlaceReason | EditReason | HintReason | FragilityReason;
