import { interrupts } from '../../gate/findings.js';
import { isComplete } from '../../generate/mine-history.js';
import { cacheOf, timeStamp } from '../../generate/options.js';
import { withHistory } from '../../generate/with-history.js';
import { counted, percent } from '../../model/text.js';
import { CHECKPOINT_GAP } from '../../replay/checkpoints.js';
import { backtestFragility, type FragilityBacktest } from '../../replay/fragility-backtest.js';
import { backtestGate, type GateBacktest } from '../../replay/gate-backtest.js';
import { recordOf, saveRecord } from '../../replay/record.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { readingOptions } from '../reading.js';
import { type DraftFlags, runOnDrafts } from './drafts.js';
import { findingLine, row } from './table.js';

function gateLines(result: GateBacktest | undefined): string[] {
  if (!result)
    return [
      `The history is too short to backtest the gate: that takes ${2 * CHECKPOINT_GAP} landed changes, and settings that leave some in.`,
    ];
  const { checkpoints, gate, byRule, artifactAlone, codeMaat, rose } = result;
  const cells = ({ alarm, caught, top3, top5 }: typeof rose): string[] => [alarm, caught, top3, top5].map(percent);
  return [
    `The gate on ${counted(gate.commits, 'landed change')} between ${checkpoints} checkpoints, each judged by the past alone`,
    row('', 'denied', 'warned', 'annotated'),
    ...byRule.map(({ code, denied, warned, annotated }) => row(code, ...[denied, warned, annotated].map(String))),
    '',
    row('', 'denied', 'interrupted', 'caught', 'top 3', 'top 5'),
    row('workspace-miner', percent(gate.deny), ...cells(gate)),
    row("code-maat's rule", '-', ...cells(codeMaat)),
    row('ROSE-style rule', '-', ...cells(rose)),
    row('the artifact alone', percent(artifactAlone.deny), ...cells(artifactAlone)),
    '',
    'denied, interrupted: landed changes that would be denied, or get any warning or denial. Lower is better.',
    'caught, top 5: a file dropped from a landed change is asked for, or is among the five related files.',
    "top 3: a file's first three partners hold one that changed with it.",
    'Landed changes stand in for complete ones, so these figures are proxies.',
  ];
}

function findingLines({ commit, findings }: GateBacktest['spoken'][number]): string[] {
  return [commit, ...findings.map(findingLine), ''];
}

function fragilityLines(result: FragilityBacktest | undefined): string[] {
  if (!result)
    return ['Fragility cannot be backtested: no past half-year has both fixed and unfixed production files.'];
  const aucs = ({ fragility, changeCount }: Omit<FragilityBacktest, 'dates'>): string[] =>
    [fragility, changeCount].map((auc) => auc.toFixed(3));
  return [
    'AUC for "a fix or revert in the next six months", over production files (0.5 is chance)',
    row('', 'fragility', 'commit count', 'files', 'fixed'),
    ...result.dates.map((date) => row(date.date, ...aucs(date), String(date.files), String(date.fixed))),
    row('mean', ...aucs(result)),
  ];
}

export async function run(repo: string, flags: DraftFlags & { drafts?: boolean }): Promise<ExitCode> {
  if (flags.drafts) return runOnDrafts(repo, flags);
  const [options, day] = [readingOptions(flags), timeStamp().slice(0, 10)];
  const { complete, gate, fragility } = await withProgress((onProgress) =>
    withHistory({ ...options, repo, onProgress }, async (open) => {
      const { repository, signals, mineAt } = open;
      const gate = await backtestGate(open, onProgress);
      if (gate)
        await saveRecord(cacheOf(repository, options), 'backtest', signals.context.settings, {
          ...recordOf(gate),
          day,
        });
      return { complete: isComplete(signals.history), gate, fragility: await backtestFragility(signals, mineAt) };
    }),
  );
  if (!complete) warn('warning: This is a shallow clone, so the figures rest on a partial history.');
  const { spoken = [], span: _, interrupted: __, ...rules } = gate ?? {};
  const interrupted = spoken.filter(({ findings }) => interrupts(findings[0].action));
  if (flags.json)
    printJson({ complete, rules: gate ? rules : null, auc: fragility ?? null, ...(flags.list && { interrupted }) });
  else print(...(flags.list ? spoken.flatMap(findingLines) : []), ...gateLines(gate), '', ...fragilityLines(fragility));
  return EXIT.nothingToReport;
}
