// What the artifact says of each file, and the two lists that the standard derives from that.

import { oidOf } from '../history/table.js';
import { isStoredPath } from '../model/path.js';
import { rounded } from '../model/statistics.js';
import { compareText } from '../model/text.js';
import { lengthAt } from '../signals/activity.js';
import { Traits } from '../signals/co-change.js';
import { SHORT_ID } from '../signals/events.js';
import { fragilityScores, isScored } from '../signals/fragility.js';
import { separateChanges } from '../signals/landings.js';
import type { Signals } from '../signals/signals.js';
import { HIGH_FRAGILITY } from '../workspace/format.js';
import type { FileRecord, StoredPartner } from '../workspace/mined-model.js';
import type { FragilityRecord } from '../workspace/standard-model.js';
import type { Pair } from '../workspace/types.js';
import { isStrong } from './cuts.js';

/** A pair is listed from this strength, in either direction, and this many shared commits. */
export const LISTED_PAIR = { strength: 0.25, count: 2 };
/** Of the commits shared with a partner that can raise an alarm. */
const EXAMPLES = 2;
const MAX_PAIRS = { source: 200, tooling: 50 };

export interface MinedFile {
  file: number;
  path: string;
  record: FileRecord;
}

/** The mined files of the last commit, by path, as yet without evidence. */
export function describeFiles(signals: Signals): MinedFile[] {
  const { history, isMined, roles, stats, events, coChange } = signals;
  const scores = fragilityScores(signals);
  const paths = history.currentPath.map((path, file) => (isMined[file] && isStoredPath(path ?? '') ? path : undefined));
  const traits = new Traits(paths.length);
  for (const [file, path] of paths.entries()) if (path !== undefined) traits.set(file, path, roles[file]);

  function partnersOf(file: number): StoredPartner[] {
    const ranked = coChange.partners(file, traits);
    const counts = coChange.sharedCounts(file, ranked);
    return ranked.map(({ file: other, strength, tooling }, rank) => {
      const partner: StoredPartner = { path: paths[other] as string, strength: rounded(strength), count: counts[rank] };
      if (tooling) partner.tooling = true;
      if (isStrong(partner)) {
        const shared = coChange.sharedCommits(file, other);
        if (separateChanges(history, shared) < partner.count) partner.separate = separateChanges(history, shared);
        partner.commits = shared
          .slice(-EXAMPLES)
          .reverse()
          .map((commit) => oidOf(history, commit).slice(0, SHORT_ID));
      }
      return partner;
    });
  }

  function recordOf(file: number): FileRecord {
    const list = events.byFile.get(file) ?? [];
    const revertCount = list.filter(({ kind }) => kind === 'revert').length;
    const record: FileRecord = {
      fragility: rounded(scores[file]),
      changeCount: stats.changes[file],
      revertCount,
      aiModificationCount: stats.byAi[file],
      humanModificationCount: stats.byHuman[file],
    };
    if (list.length > revertCount) record.incidentCount = list.length - revertCount;
    const partners = partnersOf(file);
    if (partners.length === 0) return record;
    const usedCount = lengthAt(coChange.commits, file);
    if (usedCount < record.changeCount) record.usedCount = usedCount;
    record.partners = partners;
    return record;
  }

  return paths
    .flatMap((path, file) => (path === undefined ? [] : [{ file, path, record: recordOf(file) }]))
    .sort((a, b) => compareText(a.path, b.path));
}

/** The most fragile first. */
export function fragilityList(files: readonly MinedFile[], { roles }: Signals): FragilityRecord[] {
  return files
    .filter(({ record }) => record.revertCount > 0 || record.incidentCount || record.fragility >= HIGH_FRAGILITY)
    .map(({ file, path, record: { changeCount, revertCount, fragility } }) => ({
      file: path,
      changeCount,
      revertCount,
      revertRate: rounded(revertCount / Math.max(1, changeCount)),
      fragilityScore: fragility,
      excluded: !isScored(roles[file]),
    }))
    .sort((a, b) => b.fragilityScore - a.fragilityScore);
}

function byBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** `changes` are the used commits of each file, of which `shared` changed both. */
function pairOf(files: string[], changes: number[], shared: number, generated: boolean): Pair {
  return { files: files.toSorted(byBytes), support: shared, occurrences: changes[0] + changes[1] - shared, generated };
}

/**
 * Source pairs and then tooling pairs, the most telling first: strong in both directions, seen often, and about
 * production code rather than two fixtures.
 */
export function strongestPairs(files: readonly MinedFile[], { coChange, roles }: Signals): Pair[] {
  const numbers = new Map(files.map(({ file, path }) => [path, file]));
  const pairs = new Map<string, { pair: Pair; weight: number }>();
  for (const { file, path, record } of files) {
    for (const { path: otherPath, strength, count, tooling = false } of record.partners ?? []) {
      if (strength < LISTED_PAIR.strength || count < LISTED_PAIR.count) continue;
      const other = numbers.get(otherPath) as number;
      const both = [path, otherPath].sort(compareText);
      const key = both.join('\0');
      const reverse = pairs.get(key);
      const changes = [file, other].map((each) => lengthAt(coChange.commits, each));
      const pair = pairOf(both, changes, count, tooling || reverse?.pair.generated === true);
      const relevance = roles[file] === 'production' || roles[other] === 'production' ? 1 : 0.5;
      pairs.set(key, { pair, weight: rounded(strength * Math.log2(count) * relevance + (reverse?.weight ?? 0)) });
    }
  }
  const ranked = [...pairs.values()].sort((a, b) => b.weight - a.weight).map(({ pair }) => pair);
  return [
    ...ranked.filter(({ generated }) => !generated).slice(0, MAX_PAIRS.source),
    ...ranked.filter(({ generated }) => generated).slice(0, MAX_PAIRS.tooling),
  ];
}
