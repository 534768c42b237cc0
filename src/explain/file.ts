// One file's past, from the history itself: the artifact has no room for names and examples.

import { gatherEvidence, readSubjects } from '../generate/evidence.js';
import { describeFiles, type MinedFile } from '../generate/file-records.js';
import { oidOf } from '../history/table.js';
import type { OpenHistory } from '../replay/checkpoints.js';
import { dayOf } from '../signals/dates.js';
import type { Role } from '../signals/roles.js';
import type { Signals } from '../signals/signals.js';
import type { FileRecord, StoredEvidence, StoredPartner } from '../workspace/mined-model.js';

const EXAMPLES = 2;
const MAX_FOLLOWERS = 10;

interface Example {
  commit: string;
  date: string;
  subject: string;
}

export interface ExplainedPartner extends StoredPartner {
  /** The commits that `count` was taken over: those of the file whose partner it is, without bots' and sweeps. */
  of: number;
  examples: Example[];
}

export interface FileHistory extends Omit<FileRecord, 'partners' | 'evidence'> {
  role: Role;
  /** Newest first. */
  formerNames: string[];
  evidence: StoredEvidence[];
  /** Files that change when this one does. */
  partners: ExplainedPartner[];
  /** Files whose changes bring this one along. */
  partnerOf: ExplainedPartner[];
}

/** The file at a path, or else the living file that had the path last. */
export function findFile({ history, isMined }: Signals, path: string): number | undefined {
  const current = history.currentPath.indexOf(path);
  if (current >= 0) return isMined[current] ? current : undefined;
  const row = history.paths.indexOf(path);
  const file = row < 0 ? undefined : history.file[history.from.lastIndexOf(row)];
  return file !== undefined && isMined[file] && history.currentPath[file] !== undefined ? file : undefined;
}

function formerNames({ history }: Signals, file: number): string[] {
  const rows: number[] = [];
  for (let change = history.file.length - 1; change >= 0; change--) {
    if (history.file[change] === file) rows.push(history.path[change], history.from[change]);
  }
  return [...new Set(rows)]
    .filter((row) => row >= 0)
    .map((row) => history.paths[row])
    .filter((name) => name !== history.currentPath[file]);
}

function usedCountOf({ usedCount, changeCount }: FileRecord): number {
  return usedCount ?? changeCount;
}

export async function explainFile(
  { repository: { engine }, signals }: OpenHistory,
  file: number,
): Promise<FileHistory> {
  const { history, activity, coChange, roles, events } = signals;
  const files = new Map(describeFiles(signals).map((mined) => [mined.path, mined]));
  const { path, record } = files.get(history.lastPath[file]) as MinedFile;
  const { partners = [], ...counts } = record;
  const outgoing = partners.map((partner) => ({ ...partner, of: usedCountOf(record) }));
  const incoming = [...files.values()]
    .flatMap((other) => {
      const partner = other.record.partners?.find((one) => one.path === path);
      return partner && partner.count > 1 ? [{ ...partner, path: other.path, of: usedCountOf(other.record) }] : [];
    })
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MAX_FOLLOWERS);
  const shared = (partner: StoredPartner): number[] =>
    coChange
      .sharedCommits(file, (files.get(partner.path) as MinedFile).file)
      .slice(-EXAMPLES)
      .reverse();
  const ownEvents = { ...events, byFile: new Map([...events.byFile].filter(([other]) => other === file)) };
  const [subjects, evidence] = await Promise.all([
    readSubjects(engine, history, [...outgoing, ...incoming].flatMap(shared)),
    gatherEvidence(engine, { ...signals, events: ownEvents }),
  ]);
  const explained = (partner: Omit<ExplainedPartner, 'examples'>): ExplainedPartner => ({
    ...partner,
    examples: shared(partner).map((commit) => ({
      commit: oidOf(history, commit),
      date: dayOf(activity.time[commit]),
      subject: subjects.get(commit) ?? '',
    })),
  });
  return {
    role: roles[file],
    ...counts,
    formerNames: formerNames(signals, file),
    evidence: evidence.get(file) ?? [],
    partners: outgoing.map(explained),
    partnerOf: incoming.map(explained),
  };
}
