// What the `generated` section says about a file, for our own artifact and for other producers'.

import type { Evidence, Fragility, NewFileRule, Partner } from '../model/evidence.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { counted } from '../model/text.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { HIGH_FRAGILITY } from '../workspace/format.js';
import type { FileRecord, MinedWorkspace } from '../workspace/mined-model.js';
import type { Workspace } from '../workspace/standard-model.js';
import { FLOORS, type Policy } from './evidence.js';

export interface Generated {
  policy: Policy;
  /** Every path that it says anything about. */
  paths(): string[];
  has(path: string): boolean;
  partners(path: string): Partner[];
  fragility(path: string): Fragility | undefined;
  /** Also records too old to keep the file fragile. */
  evidence(path: string): Evidence[];
  changeCount(path: string): number | undefined;
  newFileRules(path: string): NewFileRule[];
  /** The fragility score, also of a file that is not held to be fragile. */
  score(path: string): number | undefined;
}

function own<T>(index: Record<string, T>, path: string): T | undefined {
  return Object.hasOwn(index, path) ? index[path] : undefined;
}

function eventsOf({ revertCount, incidentCount = 0, changeCount }: FileRecord): string {
  const kinds = [revertCount && counted(revertCount, 'revert'), incidentCount && counted(incidentCount, 'incident')];
  return `${kinds.filter(Boolean).join(' and ')} in ${counted(changeCount, 'change')}`;
}

function evidenceOf(file: FileRecord | undefined): Evidence[] {
  return (file?.evidence ?? []).map(({ kind, date, claim, command, output }) => ({
    source: 'mined',
    kind,
    date,
    claim: claim.includes(date) ? claim : `${date}: ${claim}`,
    ...(command !== undefined && { command, output }),
  }));
}

export function minedByUs({ generated: { fileIndex, history, newFileRules = [] } }: MinedWorkspace): Generated {
  return {
    // An artifact of the first release records no policy, and gives the answers that it gave.
    policy: {
      ...history.gate,
      fragile: history.policy?.fragile ?? 'warn',
      reads: history.policy ? 'repository' : 'names',
    },
    newFileRules(path) {
      const kinds = kindsOf(path);
      const rules = newFileRules.filter(({ glob }) => kinds.includes(glob));
      return rules.map((rule): NewFileRule => ({ ...rule, source: 'mined' })).sort((a, b) => b.strength - a.strength);
    },
    paths: () => Object.keys(fileIndex),
    has: (path) => Object.hasOwn(fileIndex, path),
    evidence: (path) => evidenceOf(own(fileIndex, path)),
    changeCount: (path) => own(fileIndex, path)?.changeCount,
    score: (path) => own(fileIndex, path)?.fragility,
    partners: (path) =>
      (own(fileIndex, path)?.partners ?? []).map(({ path, strength, count, tooling = false, commits }) => ({
        path,
        source: 'mined',
        strength,
        count,
        tooling,
        ...(commits && { commits }),
      })),
    fragility(path) {
      const file = own(fileIndex, path);
      const recent = file?.evidence?.filter(({ date }) => date >= (history.fragileSince ?? '')) ?? [];
      if (!file || recent.length === 0) return undefined;
      const weak = recent.every((record) => record.weak) && { weak: true as const };
      const evidence = evidenceOf(file);
      return { source: 'mined', tier: 'OBSERVED', reason: eventsOf(file), score: file.fragility, evidence, ...weak };
    },
  };
}

/** Their scores come without evidence, and their pairs have no direction. */
export function fromOtherProducer({
  generated: { fileIndex = {}, coChange = [], fragility = [] },
}: Workspace): Generated {
  const records = new Map(fragility.map((record) => [record.file, record]));
  const partners = new Map<string, Partner[]>();
  for (const { files, rate, occurrences, generated } of coChange) {
    const strength = rounded(wilsonLowerBound(occurrences, rate > 0 ? occurrences / rate : 0));
    for (const [file, path] of [files, files.toReversed()]) {
      const partner: Partner = { path, source: 'producer', strength, count: occurrences, tooling: generated };
      partners.set(file, [...(partners.get(file) ?? []), partner]);
    }
  }
  const scoreOf = (path: string) => records.get(path)?.fragilityScore ?? own(fileIndex, path)?.fragility;
  return {
    policy: { ...FLOORS, fragile: 'warn', reads: 'edit' },
    newFileRules: () => [],
    paths: () => [...Object.keys(fileIndex), ...records.keys(), ...partners.keys()],
    has: (path) => Object.hasOwn(fileIndex, path) || records.has(path) || partners.has(path),
    evidence: () => [],
    changeCount: (path) => records.get(path)?.changeCount,
    score: scoreOf,
    partners: (path) => partners.get(path) ?? [],
    fragility(path) {
      const record = records.get(path);
      const score = scoreOf(path) ?? 0;
      if (record?.excluded || score < HIGH_FRAGILITY) return undefined;
      return { source: 'producer', tier: 'ASSERTED', reason: `scored ${score} by its producer`, score, evidence: [] };
    },
  };
}
