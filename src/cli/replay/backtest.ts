import { describeFinding } from '../../gate/wording.js';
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
  return name.padEnd(18) + cells.map((cell) => cell.padStart(13)).join('');
}

function gateLines(result: GateBacktest | undefined): string[] {
  if (!result)
    return [
      `The history is too short to backtest the gate: that takes ${2 * CHECKPOINT_GAP} commits other than merges, and settings that leave some in.`,
    ];
  const { checkpoints, gate, artifactAlone, codeMaat, rose, threshold } = result;
  const cells = ({ alarm, caught, top3, top5 }: typeof rose): string[] => [alarm, caught, top3, top5].map(percent);
  return [
    `The gate on ${counted(gate.commits, 'real commit')} between ${checkpoints} checkpoints, each judged by the past alone`,
    row('', 'deny', 'alarm', 'caught', 'top 3', 'top 5'),
    row('workspace-miner', percent(gate.deny), ...cells(gate)),
    row("code-maat's rule", '-', ...cells(codeMaat)),
    row('ROSE-style rule', '-', ...cells(rose)),
    row('the artifact alone', percent(artifactAlone.deny), ...cells(artifactAlone)),
    '',
    'deny, alarm: real commits that would be denied, or interrupted by any warning or denial. Lower is better.',
    'caught, top 5: a file dropped from a real commit is named by an alarm, or is among the five related files.',
    "top 3: a file's first three partners hold one that changed with it.",
    'Real commits stand in for complete changes, so these figures are proxies.',
    '',
    thresholdLine(threshold),
  ];
}

function alarmLines({ commit, findings }: GateBacktest['interrupted'][number]): string[] {
  return [
    commit,
    ...findings.map((finding) => `  ${finding.action} ${finding.path}: ${describeFinding(finding, null)}`),
    '',
  ];
}

function thresholdLine({ used, suggested }: GateBacktest['threshold']): string {
  const advice = suggested
    ? `The lowest within "alarmBudget" is "warnThreshold": ${suggested.warnThreshold}, which interrupts ${percent(suggested.alarm)} and catches ${percent(suggested.caught)}.`
    : 'No threshold keeps within "alarmBudget": the other findings alone exceed it.';
  return `The score warns from ${used}. ${advice}`;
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

export async function run(repo: string, flags: ReadingFlags & { json?: boolean; list?: boolean }): Promise<ExitCode> {
  const { complete, gate, fragility } = await withProgress((onProgress) =>
    withHistory({ ...readingOptions(flags), repo, onProgress }, async ({ repository, signals, mineAt }) => ({
      complete: isComplete(signals.history),
      gate: await backtestGate(repository, signals, mineAt, onProgress),
      fragility: await backtestFragility(signals, mineAt),
    })),
  );
  if (!complete) warn('warning: This is a shallow clone, so the figures rest on a partial history.');
  const { interrupted = [], ...rules } = gate ?? {};
  if (flags.json)
    printJson({ complete, rules: gate ? rules : null, auc: fragility ?? null, ...(flags.list && { interrupted }) });
  else
    print(...(flags.list ? interrupted.flatMap(alarmLines) : []), ...gateLines(gate), '', ...fragilityLines(fragility));
  return EXIT.nothingToReport;
}
