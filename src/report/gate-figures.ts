// The figures of `check` on this history: those of the last backtest, or else of a short replay.
import { describeFinding } from '../gate/wording.js';
import type { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { oidOf } from '../history/table.js';
import type { OpenHistory } from '../replay/checkpoints.js';
import { backtestGate } from '../replay/gate-backtest.js';
import { type GateRecord, loadRecord, recordOf, saveRecord } from '../replay/record.js';
import type { CommitList } from './commits.js';
import type { GateFigures } from './report-model.js';

interface Options {
  cache: Cache | undefined;
  /** Whether to replay where no backtest is kept. */
  replay: boolean;
  onProgress?(progress: Progress): void;
}

async function shortReplay(open: OpenHistory, { cache, onProgress }: Options): Promise<GateRecord | undefined> {
  const { settings } = open.signals.context;
  const kept = await loadRecord(cache, 'replay', settings);
  if (kept?.span.commit === open.repository.tip) return kept;
  const result = await backtestGate(open, onProgress, true);
  const record = result && recordOf(result);
  if (record) await saveRecord(cache, 'replay', settings, record);
  return record;
}

export async function gateFigures(
  open: OpenHistory,
  commits: CommitList,
  options: Options,
): Promise<GateFigures | undefined> {
  const { history, activity, context } = open.signals;
  const times = new Map(Array.from({ length: history.size }, (_, row) => [oidOf(history, row), activity.time[row]]));
  const kept = await loadRecord(options.cache, 'backtest', context.settings);
  // One that ran on another line of history says nothing of this one.
  const backtest = kept && times.has(kept.span.base) ? kept : undefined;
  const record = backtest ?? (options.replay ? await shortReplay(open, options) : undefined);
  if (!record) return undefined;
  const drafts = await loadRecord(options.cache, 'drafts', context.settings);
  const { gate, byRule, interrupted, span, warnings } = record;
  return {
    day: backtest?.day,
    from: span.from,
    until: span.until,
    figures: { commits: gate.commits, alarm: gate.alarm, deny: gate.deny, caught: backtest?.gate.caught },
    interrupted,
    rules: byRule.map((rule) => ({ ...rule, actedOn: drafts?.byRule.find(({ code }) => code === rule.code)?.actedOn })),
    drafts: drafts && { day: drafts.day, count: drafts.gate.interrupted.of, actedOn: drafts.gate.actedOn },
    warnings: warnings.flatMap(({ commit, finding }) => {
      const { code, action, path } = finding;
      const time = times.get(commit);
      const text = describeFinding(finding, 'OBSERVED');
      return time === undefined ? [] : [{ commit: commits.add(commit, time), code, action, path, text }];
    }),
  };
}
