// What the `generated` section says about a file, for our own artifact and for other producers'.

import type { Evidence, Fragility, NewFileRule, Partner } from '../model/evidence.js';
import { isStoredPath } from '../model/path.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { counted } from '../model/text.js';
import { TOOLING_ROLES } from '../signals/co-change.js';
import { kindsOf } from '../signals/new-file-rules.js';
import { roleOf } from '../signals/roles.js';
import { HIGH_FRAGILITY } from '../workspace/format.js';
import type { FileRecord, MinedWorkspace } from '../workspace/mined-model.js';
import { FULL_COMMIT_ID } from '../workspace/standard-rules.js';
import type { Pair, Workspace } from '../workspace/types.js';
import { FLOORS, type Thresholds } from './recorded.js';

export interface Generated {
  thresholds: Thresholds;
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
  /** Whether the size budget took from the file's record, or may have taken all of it. */
  isCut(path: string): boolean;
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
    // A stored record may have the commit only as the command's output.
    ...(FULL_COMMIT_ID.test(output ?? '') && { commit: output }),
    claim: claim.includes(date) ? claim : `${date}: ${claim}`,
    ...(command !== undefined && { command, output }),
  }));
}

function partnersIn(file: FileRecord | undefined): Partner[] {
  return (file?.partners ?? []).map(({ path, strength, count, separate, tooling = false, commits }) => ({
    path,
    source: 'mined',
    strength,
    count,
    ...(separate !== undefined && { separate }),
    ...(file?.usedCount !== undefined && { of: file.usedCount }),
    tooling,
    ...(commits && { commits }),
  }));
}

export function minedByUs({ generated: { fileIndex, history, newFileRules = [] } }: MinedWorkspace): Generated {
  return {
    thresholds: history.gate,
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
    isCut: (path) => (Object.hasOwn(fileIndex, path) ? fileIndex[path].cut === true : !history.allFilesIndexed),
    partners: (path) => partnersIn(own(fileIndex, path)),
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

/** What a pair says of each of its files. Observed pairs count the commits of either, which errs on the low side. */
function partnerFrom({ files, rate, support, occurrences, generated }: Pair): Omit<Partner, 'path'> {
  const trials = support === undefined ? rate > 0 && occurrences / rate : occurrences;
  const count = support ?? occurrences;
  // A pair that its producer did not classify is not thereby a source pair.
  const tooling = generated ?? files.some((path) => TOOLING_ROLES.includes(roleOf(path)));
  return { source: 'producer', strength: rounded(wilsonLowerBound(count, trials || 0)), count, tooling };
}

/** Their scores come without evidence, and their pairs have no direction. An invalid path matches nothing. */
export function fromOtherProducer({
  generated: { fileIndex = {}, coChange = [], fragility = [] },
}: Workspace): Generated {
  const records = new Map(fragility.filter(({ file }) => isStoredPath(file)).map((record) => [record.file, record]));
  const indexed = (path: string) => (isStoredPath(path) ? own(fileIndex, path) : undefined);
  const partners = new Map<string, Partner[]>();
  for (const pair of coChange.filter(({ files }) => files.every(isStoredPath))) {
    const partner = partnerFrom(pair);
    for (const [file, path] of [pair.files, pair.files.toReversed()]) {
      partners.set(file, [...(partners.get(file) ?? []), { path, ...partner }]);
    }
  }
  const scoreOf = (path: string) => records.get(path)?.fragilityScore ?? indexed(path)?.fragility;
  return {
    thresholds: FLOORS,
    newFileRules: () => [],
    paths: () => [...Object.keys(fileIndex).filter(isStoredPath), ...records.keys(), ...partners.keys()],
    has: (path) => indexed(path) !== undefined || records.has(path) || partners.has(path),
    evidence: () => [],
    changeCount: (path) => records.get(path)?.changeCount,
    score: scoreOf,
    isCut: () => false,
    partners: (path) => partners.get(path) ?? [],
    fragility(path) {
      const record = records.get(path);
      const score = scoreOf(path) ?? 0;
      if (record?.excluded || score < HIGH_FRAGILITY) return undefined;
      return { source: 'producer', tier: 'ASSERTED', reason: `scored ${score} by its producer`, score, evidence: [] };
    },
  };
}
