// What the last backtest found, kept in the cache for the report. Another build or other settings void it.
import { type Finding, interrupts } from '../gate/findings.js';
import type { Cache } from '../history/cache.js';
import type { Settings } from '../settings/settings.js';
import type { DraftBacktest } from './draft-backtest.js';
import type { GateBacktest } from './gate-backtest.js';

/** Of each rule. */
const WARNINGS_KEPT = 3;

export interface GateRecord extends Pick<GateBacktest, 'gate' | 'byRule' | 'interrupted' | 'span'> {
  /** Each rule's newest warning, then each one's next, and so on. */
  warnings: { commit: string; finding: Finding }[];
}

interface Records {
  backtest: GateRecord & { day: string };
  drafts: Pick<DraftBacktest, 'gate' | 'byRule'> & { day: string };
  /** The report's own short replay. */
  replay: GateRecord;
}

export function recordOf({ gate, byRule, interrupted, span, spoken }: GateBacktest): GateRecord {
  const newestFirst = spoken.toReversed();
  const ofRules = byRule.map(({ code }) =>
    newestFirst.flatMap(({ commit, findings }) => {
      const finding = findings.find((one) => one.code === code && interrupts(one.action));
      return finding ? [{ commit, finding }] : [];
    }),
  );
  ofRules.sort((a, b) => b.length - a.length);
  const turns = Array.from({ length: WARNINGS_KEPT }, (_, turn) => ofRules.flatMap((own) => own[turn] ?? []));
  return { gate, byRule, interrupted, span, warnings: turns.flat() };
}

export async function saveRecord<Name extends keyof Records>(
  cache: Cache | undefined,
  name: Name,
  settings: Settings,
  record: Records[Name],
): Promise<void> {
  await cache?.save(name, settings, { value: JSON.stringify(record), missingBlobs: [] });
}

export async function loadRecord<Name extends keyof Records>(
  cache: Cache | undefined,
  name: Name,
  settings: Settings,
): Promise<Records[Name] | undefined> {
  const entry = await cache?.load<string>(name, settings);
  return entry && JSON.parse(entry.value);
}
