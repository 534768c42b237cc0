// Sets the gate's thresholds from how it would have treated this history's own recent commits.
import type { ChangeSet } from '../change/change-set.js';
import { FLOORS, type Thresholds } from '../facts/recorded.js';
import { type Action, interrupts } from '../gate/findings.js';
import { type Policy, policyOf } from '../gate/policy.js';
import { repositoryPath } from '../model/path.js';
import { rounded } from '../model/statistics.js';
import type { Settings } from '../settings/settings.js';
import type { Signals } from '../signals/signals.js';
import type { HistoryRecord } from '../workspace/mined-model.js';
import { byArtifact, type Contender } from './figures.js';
import { Replay } from './replay.js';

const REPLAYED = 1000;
/** With fewer commits, one of them is half the deny budget. */
export const LEAST_TO_CALIBRATE = 200;
/** Coarse, so that thresholds rarely move. */
const STEP = 0.05;
/** The next commits differ from the last ones, and rare events most, so only this much of each budget is spent. */
const SPENT: Thresholds = { warn: 0.9, deny: 0.25 };

interface Replayed {
  change: ChangeSet;
  ruleAt(thresholds: Thresholds): Contender;
}

/** A commit with the gate as it stood just before it, under every setting that the gate honours. */
export function replayed(replay: Replay, commit: number, settings: Settings, policy: Policy): Replayed {
  const recorded = replay.evidenceBefore(commit);
  const ruleAt = (thresholds: Thresholds): Contender => byArtifact({ recorded, thresholds, settings }, policy);
  return { change: replay.changeOf(commit), ruleAt };
}

/** Those that the lowest thresholds interrupt. */
function loudAmong(commits: Int32Array, signals: Signals, policy: Policy): Replayed[] {
  const { settings } = signals.context;
  const replay = new Replay(signals);
  const isRaised =
    settings.warnOnFragile || Object.values(settings.rules).some((one) => one === 'warn' || one === 'deny');
  return [...commits].flatMap((commit) => {
    const one = (isRaised || replay.mayOweFiles(commit)) && replayed(replay, commit, settings, policy);
    return one && interrupts(one.ruleAt(FLOORS).judge(one.change).action) ? [one] : [];
  });
}

/** The lowest threshold at which at most so many commits count. One that is spared at a threshold is spared at any higher. */
function lowestWithin(
  floor: number,
  most: number,
  commits: readonly Replayed[],
  thresholdsAt: (threshold: number) => Thresholds,
  counts: (action: Action) => boolean,
): number {
  for (let threshold = floor, left = commits; ; threshold = rounded(threshold + STEP)) {
    const thresholds = thresholdsAt(threshold);
    left = left.filter(({ change, ruleAt }) => counts(ruleAt(thresholds).judge(change).action));
    if (threshold >= 1 || left.length <= most) return threshold;
  }
}

function thresholdsFrom(loud: readonly Replayed[], among: number, { alarmBudget, denyBudget }: Settings): Thresholds {
  const [denials, alarms] = [denyBudget * SPENT.deny * among, alarmBudget * SPENT.warn * among];
  const denyOnly = (deny: number): Thresholds => ({ warn: Number.POSITIVE_INFINITY, deny });
  const deny = lowestWithin(FLOORS.deny, denials, loud, denyOnly, (action) => action === 'deny');
  const both = (warn: number): Thresholds => ({ warn, deny: Math.max(warn, deny) });
  return both(lowestWithin(FLOORS.warn, alarms, loud, both, interrupts));
}

export function calibrate(signals: Signals): Required<Pick<HistoryRecord, 'gate' | 'policy'>> {
  const { used } = signals.activity;
  const { settings } = signals.context;
  const decided = policyOf(settings, (path) => repositoryPath(path, { root: '/' }));
  const policy = { fragile: settings.warnOnFragile ? 'warn' : 'annotate' } as const;
  if (used.length < LEAST_TO_CALIBRATE) return { gate: { ...FLOORS, calibrated: false }, policy };
  const commits = used.subarray(-REPLAYED);
  const thresholds = thresholdsFrom(loudAmong(commits, signals, decided), commits.length, settings);
  return { gate: { ...thresholds, calibrated: true }, policy };
}
