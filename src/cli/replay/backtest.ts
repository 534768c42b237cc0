import { isComplete } from '../../generate/mine-history.js';
import { withHistory } from '../../generate/with-history.js';
import { counted, percent } from '../../model/text.js';
import { CHECKPOINT_GAP } from '../../replay/checkpoints.js';
import { backtestFragility, type FragilityBacktest } from '../../replay/fragility-backtest.js';
import { backtestGate, type GateBacktest } from '../../replay/gate-backtest.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';

function row(name: string, ...cells: string[]): string {
  return name.padEnd(18) + cells.map((cell) => cell.padStart(14)).join('');
}

function gateLines(result: GateBacktest | undefined): string[] {
  if (!result)
    return [
      `The history is too short to backtest the gate: that takes ${2 * CHECKPOINT_GAP} commits other than merges, and settings that leave some in.`,
    ];
  const { checkpoints, gate, codeMaat, rose } = result;
  const cells = ({ alarm, caught, top3 }: typeof rose): string[] => [alarm, caught, top3].map(percent);
  return [
    `The gate on ${counted(gate.commits, 'real commit')} between ${checkpoints} checkpoints, each judged by the past alone`,
    row('', 'deny', 'alarm', 'caught', 'top 3'),
    row('workspace-miner', percent(gate.deny), ...cells(gate)),
    row("code-maat's rule", '-', ...cells(codeMaat)),
    row('ROSE-style rule', '-', ...cells(rose)),
    '',
    'deny, alarm: real commits that would be denied, or interrupted by any warning or denial. Lower is better.',
    'caught: a file dropped from a real commit is named. top 3: the first three partners hold one that changed too.',
    'Real commits stand in for complete changes, so these figures are proxies.',
  ];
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

export async function run(repo: string, flags: ReadingFlags & { json?: boolean }): Promise<ExitCode> {
  const { complete, gate, fragility } = await withProgress((onProgress) =>
    withHistory({ ...readingOptions(flags), repo, onProgress }, async ({ signals, mineAt }) => ({
      complete: isComplete(signals.history),
      gate: await backtestGate(signals, mineAt),
      fragility: await backtestFragility(signals, mineAt),
    })),
  );
  if (!complete) warn('warning: This is a shallow clone, so the figures rest on a partial history.');
  if (flags.json) printJson({ complete, rules: gate ?? null, auc: fragility ?? null });
  else print(...gateLines(gate), '', ...fragilityLines(fragility));
  return EXIT.nothingToReport;
}
