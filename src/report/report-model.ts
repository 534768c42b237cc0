// What the page is given. Files are referred to by their place in `files`.
import type { Evidence, Partner } from '../model/evidence.js';
import type { HistoryRecord } from '../workspace/mined-model.js';

export type ReportPartner = Omit<Partner, 'path'> & { file: number };

/** Its command is quoted for a shell. */
export interface ReportEvidence extends Evidence {
  /** Why the gate would not re-run the command. */
  refusal?: string;
}

export interface ReportFile {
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
  partners: ReportPartner[];
  evidence: ReportEvidence[];
}

/** Two files joined in the co-change graph, with the weight of the stronger direction. */
export interface ReportPair {
  ends: [number, number];
  weight: number;
  tooling: boolean;
}

export interface Report {
  name: string;
  producer: string;
  day: string;
  /** Top-level folders stand in for packages where there are fewer than two. */
  homes: 'package' | 'folder';
  /** Absent for another producer's artifact. */
  history?: Pick<HistoryRecord, 'commit' | 'commits' | 'gate' | 'backtest'>;
  warnings: string[];
  files: ReportFile[];
  pairs: ReportPair[];
}
