// Did the fragility of a past date pick out the production files that were fixed or reverted in the next six months?
import { MARK } from '../history/table.js';
import { rounded } from '../model/statistics.js';
import { listAt } from '../signals/activity.js';
import { dayOf, QUARTER } from '../signals/dates.js';
import type { Signals } from '../signals/signals.js';
import { firstParentChain, type MineAt } from './checkpoints.js';
import { Replay } from './replay.js';

const SIX_MONTHS = 2 * QUARTER;
const PERIODS_BACK = [3, 2, 1];

interface Aucs {
  fragility: number;
  changeCount: number;
}

export interface FragilityBacktest extends Aucs {
  dates: (Aucs & { date: string; files: number; fixed: number })[];
}

/** The chance that a positive outscores a negative, with ties counting half. */
export function areaUnderCurve(cases: readonly { score: number; positive: boolean }[]): number {
  const byScore = new Map<number, { positives: number; negatives: number }>();
  for (const { score, positive } of cases) {
    const tied = byScore.get(score) ?? { positives: 0, negatives: 0 };
    byScore.set(score, tied);
    tied[positive ? 'positives' : 'negatives']++;
  }
  let [wins, below] = [0, 0];
  for (const [, { positives, negatives }] of [...byScore].sort(([a], [b]) => a - b)) {
    wins += positives * (below + negatives / 2);
    below += negatives;
  }
  return wins / (below * (cases.length - below));
}

function fixedFiles({ history, activity, events }: Signals, after: number, until: number): Set<number> {
  const isInPeriod = (commit: number): boolean => commit > after && activity.time[commit] <= until;
  const fixes = activity.used.filter((commit) => isInPeriod(commit) && (history.marks[commit] & MARK.fix) !== 0);
  const fixed = new Set(Array.from(fixes).flatMap((commit) => [...listAt(activity.touched, commit)]));
  for (const [file, list] of events.byFile) {
    if (list.some(({ kind, commit }) => kind === 'revert' && isInPeriod(commit))) fixed.add(file);
  }
  return fixed;
}

/** Undefined when no past date has both files that were fixed and files that were not. */
export async function backtestFragility(present: Signals, mineAt: MineAt): Promise<FragilityBacktest | undefined> {
  const { time, newest = 0 } = present.activity;
  const chain = [...firstParentChain(present.history)];
  const past = new Replay(present);
  const dates: FragilityBacktest['dates'] = [];
  for (const date of PERIODS_BACK.map((periods) => newest - periods * SIX_MONTHS)) {
    const checkpoint = chain.find((commit) => time[commit] <= date);
    if (checkpoint === undefined) continue;
    const { signals, workspace } = await mineAt(checkpoint);
    past.advanceTo(checkpoint + 1);
    const fixed = new Set([...fixedFiles(present, checkpoint, date + SIX_MONTHS)].map((file) => past.names[file]));
    const files = Object.entries(workspace.generated.fileIndex).filter(
      ([path]) => signals.context.roleOf(path) === 'production',
    );
    const positives = files.filter(([path]) => fixed.has(path)).length;
    if (positives === 0 || positives === files.length) continue;
    const aucOf = (field: keyof Aucs): number =>
      rounded(areaUnderCurve(files.map(([path, record]) => ({ score: record[field], positive: fixed.has(path) }))), 3);
    dates.push({
      date: dayOf(date),
      files: files.length,
      fixed: positives,
      fragility: aucOf('fragility'),
      changeCount: aucOf('changeCount'),
    });
  }
  const mean = (field: keyof Aucs): number =>
    rounded(dates.reduce((sum, date) => sum + date[field], 0) / dates.length, 3);
  return dates.length === 0 ? undefined : { fragility: mean('fragility'), changeCount: mean('changeCount'), dates };
}
