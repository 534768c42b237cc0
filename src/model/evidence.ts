// What an artifact records about a file, whoever produced it.

/** Where a statement came from: mined by us, mined and then copied into `manual`, a person's entry, or another producer. */
export type Source = 'mined' | 'promoted' | 'manual' | 'producer';
export type Tier = 'ASSERTED' | 'OBSERVED' | 'VERIFIED';

/** What came of re-running a recorded command here. */
export interface Verification {
  status: 'reproduced' | 'not-reproduced' | 'refused';
  detail?: string;
}

export interface Evidence {
  source: Source;
  /** What happened, and on which day, as YYYY-MM-DD. Only mined records have them. */
  kind?: 'revert' | 'incident';
  date?: string;
  /** The full id of the commit that did it. An exported incident that names only a path has none. */
  commit?: string;
  claim: string;
  command?: string;
  output?: string;
  /** Present only after a re-run; never read from an artifact. */
  verification?: Verification;
}

export interface Partner {
  path: string;
  source: Source;
  /** From 0 to 1: a cautious estimate of how often the partner changes when the file does. 1 for a `manual` pair. */
  strength: number;
  /** Commits that changed both. Absent for a pair that only `manual` records. */
  count?: number;
  /** The landed changes that those commits belong to, when they are fewer. */
  separate?: number;
  /** The file's commits that `count` was taken over, when bots and sweeps make them fewer than all its changes. */
  of?: number;
  /** The last of them, newest first, for a partner that is strong enough to raise an alarm. */
  commits?: string[];
  /** A lockfile, changelog, version bump or generated output. */
  tooling: boolean;
}

/** When a file that matches `glob` is added, `partner` changes too. */
export interface NewFileRule {
  glob: string;
  partner: string;
  source: Source;
  strength: number;
  /** It did in `count` of the last `of` commits that added such a file. */
  count?: number;
  of?: number;
  commits?: string[];
}

export interface Fragility {
  source: Source;
  tier: Tier;
  reason: string;
  score?: number;
  evidence: Evidence[];
  /** Whether all its recent evidence is too slight to arm a denial. */
  weak?: true;
  /** Whether `manual` has an entry for the file. */
  listed?: true;
}

/** What stands in `manual` needs no threshold, whoever put it there. */
export function isInManual({ source }: { source: Source }): boolean {
  return source === 'manual' || source === 'promoted';
}
