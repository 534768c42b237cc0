// What the page is given. Files are referred to by their place in `files`.
import type { Evidence, Partner } from '../model/evidence.js';
import type { HistoryRecord } from '../workspace/mined-model.js';
import type { PairFacts } from './pairs.js';

export type ReportPartner = Omit<Partner, 'path'> & { file: number };

/** Its command is quoted for a shell. */
export interface ReportEvidence extends Evidence {
  /** Why the gate would not re-run the command. */
  refusal?: string;
}

export interface FilePast {
  trend?: {
    direction: 'heating' | 'cooling' | 'steady' | 'quiet' | 'new';
    /** How many more changes it had lately than before. */
    growth: number;
    sentence: string;
    /** Its changes in the last of the report's `quarters`, from its first change on. */
    quarters: number[];
  };
  /** Only on request. */
  people?: {
    since: string;
    until: string;
    commits: number;
    byAgents: number;
    authors: { name: string; commits: number; last: string }[];
  };
}

/** What the history itself says, by path. */
export interface Past {
  quarters: string[];
  files: Map<string, FilePast>;
}

export interface ReportFile extends FilePast {
  path: string;
  /** The folder of its package. */
  home: string;
  score?: number;
  changes?: number;
  reverts?: number;
  incidents?: number;
  aiChanges?: number;
  /** Why the gate holds it to be fragile, if it does. */
  fragile?: string;
  cluster?: number;
  /** The size budget took partners or evidence from its record. */
  cut?: true;
  partners: ReportPartner[];
  evidence: ReportEvidence[];
}

/** Two files joined in the co-change graph. */
export interface ReportPair extends PairFacts {
  ends: [number, number];
}

export interface Report {
  name: string;
  producer: string;
  day: string;
  /** Top-level folders stand in for packages where there are fewer than two. */
  homes: 'package' | 'folder';
  /** Absent for another producer's artifact. */
  history?: Pick<HistoryRecord, 'commit' | 'commits' | 'gate' | 'fragileSince' | 'allFilesIndexed'>;
  /** The names of the quarters that trends cover. The last is not over. */
  quarters: string[];
  /** Why there are no trends, and why hidden pairs are not known. */
  lacking: { trends?: string; hidden?: string };
  warnings: string[];
  files: ReportFile[];
  pairs: ReportPair[];
}
