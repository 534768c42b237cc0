// All that a rule can be given. A hook has only the first few, and a rule whose facts are absent does not run.
import type { ChangedFile, ChangeSet } from '../change/change-set.js';
import type { CommonReason, Tally } from '../model/reasons.js';
import type { Settings } from '../settings/settings.js';
import type { Edit, EditSummary } from './edit.js';
import type { FileName } from './file-names.js';
import type { Past } from './past.js';
import type { Recorded, Thresholds } from './recorded.js';
import type { Tree } from './tree.js';

/** Of a wider change, only so many files are compared with their past edits: the code with the largest edits. */
export const MAX_COMPARED_FILES = 60;

/** A file of the change whose edit could be read, and is more than comments. */
export interface EditedFile {
  file: ChangedFile;
  /** As the base knows it, so under its former name if it moves. */
  name: FileName;
  edit: Edit;
  before: string;
  after: string;
}

export interface History {
  past: Past;
  /** The changed files that are compared with their past edits. In a wide change, the weightiest come first. */
  compared: readonly ChangedFile[];
  /** The last edits of a changed file, in the order of `past.of`. None for a file that is not compared. */
  editsOf(path: string): (EditSummary | undefined)[];
  /** The files of the recent commit that this edit takes back, if it takes one back. */
  undoneBy(file: ChangedFile): Promise<string[] | undefined>;
  /** The files of the branch's earlier commits, if those have not landed yet and edit this file too. */
  earlierWork(path: string): Promise<string[]>;
}

/** A file outside the change that the score ranks. */
export interface Suggestion {
  path: string;
  score: number;
  /** The changed file that points to it most. */
  cause: ChangedFile;
  reasons(): Promise<CommonReason[]>;
}

/** Ranking is most of a check's work, so it waits until a rule or a reader asks. */
export interface Ranking {
  /** The changed files from which it starts. */
  causes: readonly ChangedFile[];
  /** The highest score first. */
  suggestions(): readonly Suggestion[];
  /** Each count that a suggestion's reasons could give for a partner of one of the causes. This is quick. */
  recordsOf(cause: ChangedFile, partner: string): Tally[];
}

export interface Facts {
  change: ChangeSet;
  /** What the artifact records, and the thresholds that it was calibrated to. */
  recorded: Recorded;
  thresholds: Thresholds;
  settings: Partial<Pick<Settings, 'warnOnFragile' | 'warnThreshold' | 'generators'>>;
  /** The changes that landed before this one. */
  history?: History;
  edits?: readonly EditedFile[];
  tree?: Tree;
  ranking?: Ranking;
}

export type Having<Need extends keyof Facts> = Facts & Required<Pick<Facts, Need>>;
