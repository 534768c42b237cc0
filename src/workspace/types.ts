// A workspace.json as a program sees it: the standard's fields, and ours wherever workspace-miner wrote the file.
import type { FileRecord, HistoryRecord, StoredRule, Topology, WrittenWorkspace } from './mined-model.js';
import type { StandardWorkspace } from './standard-model.js';

/** Replaces some fields, and keeps the others, unknown ones included. */
type With<Base, Fields> = { [Key in keyof Base as Key extends keyof Fields ? never : Key]: Base[Key] } & Fields;
type Open<Fields> = Fields & { [key: string]: unknown };

type LegacyPair = {
  files: string[];
  /** `occurrences` over the commits of the file that has fewer. */
  rate: number;
  /** Commits that changed both files. */
  occurrences: number;
  /** Whether it is a tooling pair. */
  generated: boolean;
  support?: undefined;
};

type ObservedPair = {
  files: string[];
  /** Commits that changed both files. */
  support: number;
  /** Commits that changed either file. */
  occurrences: number;
  /** Whether it is a tooling pair. Absent when its producer did not classify it. */
  generated?: boolean;
  rate?: undefined;
};

/** An entry of `generated.coChange`. `generate` writes the observation form, in which `support` is defined. */
export type Pair = LegacyPair | ObservedPair;

type ManualEvidence = Open<{
  claim?: string;
  command?: string;
  output?: string;
  /** These three are written by `promote`. */
  kind?: string;
  date?: string;
  commit?: string;
}>;

type Manual = Open<{
  fragileFiles?: Open<{
    path?: string;
    reason?: string;
    score?: number;
    evidence?: string | ManualEvidence | (string | ManualEvidence)[];
    /** Fingerprints of the texts that `promote` wrote. */
    promoted?: string[];
  }>[];
  coChangePatterns?: Open<{ files?: string[]; note?: string; promoted?: string[] }>[];
  /** When a file that matches `glob` is added, its `partners` change too. */
  newFileRules?: { glob: string; partners: string[]; note?: string }[];
}>;

type AnyGenerated = With<
  StandardWorkspace['generated'],
  {
    /** The commit that the pairs were counted up to, in the observation form. */
    basisRevision?: string;
    /** Present when workspace-miner wrote the file. */
    history?: HistoryRecord;
    topology?: Open<Partial<Topology>>;
    coChange?: Pair[];
    newFileRules?: StoredRule[];
    fileIndex?: Record<string, Open<Partial<FileRecord>>>;
  }
>;

/** A workspace.json from any producer. */
export type Workspace = With<StandardWorkspace, { manual: Manual; generated: AnyGenerated }>;

/** A workspace.json written by workspace-miner. */
export type MinedWorkspace = With<
  WrittenWorkspace,
  { manual: Manual; generated: With<WrittenWorkspace['generated'], { coChange: Pair[] }> }
>;
