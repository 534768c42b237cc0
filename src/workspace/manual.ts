// Reads `manual` in every form that the standard's readers accept, which is more than its schema does.

import type * as Crypto from 'node:crypto';
import { createRequire } from 'node:module';
import type { Evidence, Source } from '../model/evidence.js';
import { isRecord } from '../model/json.js';

/** Ends each reason and note that `promote` writes. */
export const PROMOTED = ', promoted by workspace-miner';
// Version 0.1.0 wrote no `promoted` field, so its entries are known by their words.
const UNMARKED_REASON = new RegExp(
  String.raw`^(?:[\d,]+ (?:revert|incident)s? (?:and|in) )+[\d,]+ changes?${PROMOTED}$`,
);
const UNMARKED_NOTE = new RegExp(String.raw`^changed together in [\d,]+ commits?${PROMOTED}$`);
const UNMARKED_CLAIM = /^\d{4}-\d\d-\d\d (?:(?:unannounced )?revert|incident \()/;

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

/** An entry's `promoted` field lists one for each text that `promote` wrote, so a reworded or added one shows. */
export function fingerprintOf(text: string): string {
  // Loaded on first use, since an agent waits for the hook that reads `manual`.
  const { createHash } = createRequire(import.meta.url)('node:crypto') as typeof Crypto;
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

function wasPromoted({ promoted }: Record<string, unknown>, text: unknown, unmarked: RegExp): boolean {
  return isText(text) && (Array.isArray(promoted) ? promoted.includes(fingerprintOf(text)) : unmarked.test(text));
}

function evidenceFrom(item: unknown, promotedEntry: Record<string, unknown> | undefined): Evidence[] {
  if (isText(item)) return [{ source: 'manual', claim: item }];
  if (!isRecord(item) || !isText(item.claim)) return [];
  const { kind, date, commit, claim, command, output } = item;
  const isPromoted = promotedEntry && wasPromoted(promotedEntry, claim, UNMARKED_CLAIM);
  return [
    {
      source: isPromoted ? 'promoted' : 'manual',
      ...(isPromoted && (kind === 'revert' || kind === 'incident') && isText(date) && { kind, date }),
      ...(isPromoted && isText(commit) && { commit }),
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
    const isPromoted = wasPromoted(item, reason, UNMARKED_REASON);
    return [
      {
        source: isPromoted ? 'promoted' : 'manual',
        path,
        ...(isText(reason) && { reason: isPromoted ? reason.slice(0, -PROMOTED.length) : reason }),
        ...(typeof score === 'number' && { score }),
        evidence: listOf(item.evidence).flatMap((record) => evidenceFrom(record, isPromoted ? item : undefined)),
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
    const isPromoted = isRecord(pattern) && wasPromoted(pattern, pattern.note, UNMARKED_NOTE);
    return fileListsOf(pattern).map(
      (files): ManualGroup => ({
        source: isPromoted && files.length === 2 ? 'promoted' : 'manual',
        files,
      }),
    );
  });
}

/** `newFileRules`: when a file that matches `glob` is added, its `partner` or `partners` change too. */
export function manualNewFileRules(manual: Record<string, unknown>): { glob: string; partner: string }[] {
  return listOf(manual.newFileRules).flatMap((rule) => {
    if (!isRecord(rule) || !isText(rule.glob)) return [];
    const { glob } = rule;
    return listOf(rule.partners ?? rule.partner)
      .filter(isText)
      .map((partner) => ({ glob, partner }));
  });
}
