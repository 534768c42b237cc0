// Sets the gate's thresholds from how it would have treated this history's own recent commits.
import { alarmAt, alarmLevels, FLOORS, supportFor, type Thresholds } from '../gate/scores.js';
import { rounded } from '../model/statistics.js';
import type { Settings } from '../settings/settings.js';
import type { Signals } from '../signals/signals.js';
import type { HistoryRecord } from '../workspace/mined-model.js';
import { type Rule, Tally } from './figures.js';
import { type KnownFile, Past } from './replay.js';

const REPLAYED = 1000;
/** With fewer commits, one of them is half the deny budget. */
export const LEAST_TO_CALIBRATE = 200;
/** Coarse, so that thresholds rarely move. */
const STEP = 0.05;
/** The next commits differ from the last ones, and rare events most, so only this much of each budget is spent. */
const SPENT: Thresholds = { warn: 0.9, deny: 0.25 };

type Replayed = readonly KnownFile[];

function omissionsOf(files: Replayed): { path: string; levels: Thresholds }[] {
  let support: ((path: string) => number) | undefined;
  const omissions = [];
  for (const { partners, isEvidenced } of files) {
    for (const tie of partners) {
      if (tie.strength < FLOORS.warn) break;
      if (files.some(({ path }) => path === tie.path)) continue;
      support ??= supportFor(files);
      omissions.push({ path: tie.path, levels: alarmLevels(tie, support(tie.path), isEvidenced) });
    }
  }
  return omissions;
}

function lowestWithin(floor: number, allowed: number, alarmsAt: (threshold: number) => number): number {
  let threshold = floor;
  while (threshold < 1 && alarmsAt(threshold) > allowed) threshold = rounded(threshold + STEP);
  return threshold;
}

function thresholdsFrom(replay: readonly Replayed[], { alarmBudget, denyBudget }: Settings): Thresholds {
  const commits = replay.map(omissionsOf);
  const alarms = (thresholds: Thresholds): number =>
    commits.filter((omissions) => omissions.some(({ levels }) => alarmAt(levels, thresholds))).length;
  const never = Number.POSITIVE_INFINITY;
  const deny = lowestWithin(FLOORS.deny, denyBudget * SPENT.deny * replay.length, (deny) =>
    alarms({ warn: never, deny }),
  );
  const warn = lowestWithin(FLOORS.warn, alarmBudget * SPENT.warn * replay.length, (warn) =>
    alarms({ warn, deny: Math.max(warn, deny) }),
  );
  return { warn, deny: Math.max(warn, deny) };
}

function ruleAt(files: Replayed, thresholds: Thresholds): Rule {
  return {
    partners: (path) => files.find((file) => file.path === path)?.partners.map((tie) => tie.path) ?? [],
    judge(paths) {
      const alarms = omissionsOf(files.filter(({ path }) => paths.includes(path))).filter(({ levels }) =>
        alarmAt(levels, thresholds),
      );
      const denied = alarms.some(({ levels }) => alarmAt(levels, thresholds) === 'deny');
      return { denied, named: alarms.map(({ path }) => path) };
    },
  };
}

/** The figures come from the later half of the replay under thresholds set by the earlier, so none sees its future. */
function measure(replay: readonly Replayed[], settings: Settings): HistoryRecord['backtest'] {
  const half = replay.length >> 1;
  const thresholds = thresholdsFrom(replay.slice(0, half), settings);
  const tally = new Tally();
  for (const files of replay.slice(half)) {
    const existing = files.filter(({ existed }) => existed).map(({ path }) => path);
    tally.add(ruleAt(files, thresholds), { paths: files.map(({ path }) => path), existing });
  }
  return tally.figures();
}

export function calibrate(signals: Signals): Pick<HistoryRecord, 'gate' | 'backtest'> {
  const { used } = signals.activity;
  const { settings } = signals.context;
  if (used.length < LEAST_TO_CALIBRATE) return { gate: { ...FLOORS, calibrated: false } };
  const past = new Past(signals);
  const replay = Array.from(used.subarray(-2 * REPLAYED), (commit) => past.filesOf(commit));
  const gate = { ...thresholdsFrom(replay.slice(-REPLAYED), settings), calibrated: true };
  return replay.length < 2 * LEAST_TO_CALIBRATE ? { gate } : { gate, backtest: measure(replay, settings) };
}
