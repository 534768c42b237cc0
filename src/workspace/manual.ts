// Reads `manual` in every form that the standard's readers accept, which is more than its schema does.

import type { Evidence, Source } from '../model/evidence.js';
import { isRecord } from '../model/json.js';

/** Ends each reason and note that `promote` writes. */
export const PROMOTED = ', promoted by workspace-miner';
// What `promote` writes, in full: text that a person has reworded or added is theirs.
const PROMOTED_REASON = new RegExp(
  String.raw`^(?:[\d,]+ (?:revert|incident)s? (?:and|in) )+[\d,]+ changes?${PROMOTED}$`,
);
const PROMOTED_NOTE = new RegExp(String.raw`^changed together in [\d,]+ commits?${PROMOTED}$`);
const MINED_CLAIM = /^\d{4}-\d\d-\d\d (?:(?:unannounced )?revert|incident \()/;

export interface ManualGroup {
  source: Source;
  /** Each must change with the others. */
  files: string[];
}

export interface ManualEntry {
  source: Source;
  path: string;
  reason?: string;
  score?: number;
  evidence: Evidence[];
}

function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

function evidenceFrom(item: unknown, isPromoted: boolean): Evidence[] {
  if (isText(item)) return [{ source: 'manual', claim: item }];
  if (!isRecord(item) || !isText(item.claim)) return [];
  const { claim, command, output } = item;
  return [
    {
      source: isPromoted && MINED_CLAIM.test(claim) ? 'promoted' : 'manual',
      claim,
      ...(typeof command === 'string' && { command }),
      ...(typeof output === 'string' && { output }),
    },
  ];
}

export function manualFragileFiles(manual: Record<string, unknown>): ManualEntry[] {
  return listOf(manual.fragileFiles).flatMap((item): ManualEntry[] => {
    if (isText(item)) return [{ source: 'manual', path: item, evidence: [] }];
    if (!isRecord(item) || !isText(item.path)) return [];
    const { path, reason, score } = item;
    const isPromoted = isText(reason) && PROMOTED_REASON.test(reason);
    return [
      {
        source: isPromoted ? 'promoted' : 'manual',
        path,
        ...(isText(reason) && { reason: isPromoted ? reason.slice(0, -PROMOTED.length) : reason }),
        ...(typeof score === 'number' && { score }),
        evidence: listOf(item.evidence).flatMap((record) => evidenceFrom(record, isPromoted)),
      },
    ];
  });
}

function fileListsOf(pattern: unknown): string[][] {
  if (Array.isArray(pattern)) return [pattern.filter(isText)];
  if (!isRecord(pattern)) return [];
  if (Array.isArray(pattern.files)) return [pattern.files.filter(isText)];
  return Object.entries(pattern).flatMap(([path, partners]) =>
    Array.isArray(partners) ? partners.filter(isText).map((partner) => [path, partner]) : [],
  );
}

export function manualGroups(manual: Record<string, unknown>): ManualGroup[] {
  return listOf(manual.coChangePatterns).flatMap((pattern) => {
    const isPromoted = isRecord(pattern) && isText(pattern.note) && PROMOTED_NOTE.test(pattern.note);
    return fileListsOf(pattern).map(
      (files): ManualGroup => ({
        source: isPromoted && files.length === 2 ? 'promoted' : 'manual',
        files,
      }),
    );
  });
}
