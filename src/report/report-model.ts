// What the page is given. Files are referred to by their place in `files`, and commits by theirs in `commits`.
import type { Finding, RuleCode } from '../gate/findings.js';
import type { Evidence, Partner } from '../model/evidence.js';
import type { Share } from '../replay/draft-backtest.js';
import type { GateBacktest } from '../replay/gate-backtest.js';
import type { Severity } from '../rules/rule.js';
import type { Role } from '../signals/roles.js';
import type { HistoryRecord } from '../workspace/mined-model.js';
import type { PairFacts } from './pairs.js';

export interface ReportCommit {
  id: string;
  date: string;
  subject: string;
}

/** When a partner changed with a file. */
export interface Together {
  last: string;
  /** So many of the file's last so many commits. */
  lately: [count: number, of: number];
}

export type ReportPartner = Omit<Partner, 'path'> & Partial<Together> & { file: number };

/** A revert or an incident. One that a tracker links to no commit has a label in its place. */
export interface ReportEvent {
  kind: string;
  date: string;
  commit?: number;
  label?: string;
}

export interface ReportHabit {
  rule: RuleCode;
  severity?: Severity | 'off';
  sentence: string;
  /** Newest first. */
  changes: { commit: number; had: boolean }[];
}

export interface GateFigures {
  /** When `backtest` was run. Absent for the report's own short replay. */
  day?: string;
  /** The days of the first and the last change replayed. */
  from: string;
  until: string;
  /** A short replay does not measure what is caught. */
  figures: Pick<GateBacktest['gate'], 'commits' | 'alarm' | 'deny'> & { caught?: number };
  interrupted: number;
  rules: (GateBacktest['byRule'][number] & { actedOn?: Share })[];
  drafts?: { day: string; count: number; actedOn: Share };
  warnings: (Pick<Finding, 'code' | 'action' | 'path'> & { commit: number; text: string })[];
}

/** Its command is quoted for a shell. */
export interface ReportEvidence extends Evidence {
  /** Why the gate would not re-run the command. */
  refusal?: string;
}

export interface FilePast {
  role?: Role;
  /** Newest first. The page gets those that its evidence lacks. */
  events?: ReportEvent[];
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
export interface Past
  extends Pick<Report, 'until' | 'aliveSince' | 'trend' | 'quarters' | 'habits' | 'gate' | 'commits'> {
  files: Map<string, FilePast>;
  together(path: string, partner: string): Together | undefined;
}

export interface ReportFile extends FilePast {
  path: string;
  /** The folder of its package. */
  home: string;
  score?: number;
  /** A person gave the score. */
  isScoredByHand?: true;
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
  /** The day of their last shared commit. */
  last?: string;
}

export interface Report {
  name: string;
  producer: string;
  day: string;
  /** Top-level folders stand in for packages where there are fewer than two. */
  homes: 'package' | 'folder';
  /** Absent for another producer's artifact. */
  history?: Pick<HistoryRecord, 'commit' | 'commits' | 'gate' | 'fragileSince' | 'allFilesIndexed'>;
  /** The day of the newest commit, from which every span is counted back. */
  until?: string;
  /** A hidden pair or a habit that no commit has shown since this day is left out. */
  aliveSince?: string;
  deadPairs: number;
  /** Of the whole repository. */
  trend?: string;
  gate?: GateFigures;
  habits: ReportHabit[];
  /** How files of each role are scored. */
  roles: Partial<Record<Role, { basis: string; isScored: boolean }>>;
  commits: ReportCommit[];
  /** The names of the quarters that trends cover. The last ends at `until`. */
  quarters: string[];
  /** Why the history was not read, and why hidden pairs are not known. */
  lacking: { trends?: string; hidden?: string };
  warnings: string[];
  files: ReportFile[];
  pairs: ReportPair[];
}
