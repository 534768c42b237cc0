// Puts real commits through the gate that `check` runs: the artifact of the last checkpoint, and the content of the parent.
import { Content } from '../content/content.js';
import { type ArtifactRules, rulesOf } from '../gate/assess.js';
import { type Finding, interrupts } from '../gate/findings.js';
import { THRESHOLD } from '../gate/model.js';
import { relatedByNames } from '../gate/related.js';
import { findingsAt, relatedTo, type Weighed, weigh } from '../gate/with-content.js';
import type { Repository } from '../git/repository.js';
import type { Progress } from '../history/read-table.js';
import { oidOf } from '../history/table.js';
import { rounded } from '../model/statistics.js';
import type { Signals } from '../signals/signals.js';
import type { Figures } from '../workspace/mined-model.js';
import { type MineAt, pickCheckpoints } from './checkpoints.js';
import { gateRule, type Rule, Tally, verdictOf, withOneDropped } from './figures.js';
import { KNOWN_RULES, knownRule } from './known-rules.js';
import { type Trial, trialsOf } from './trials.js';

/** The thresholds among which one is suggested. */
const THRESHOLDS = Array.from({ length: 19 }, (_, step) => rounded(0.05 * (step + 1)));

export type RuleFigures = Figures & { top5: number };

export interface GateBacktest {
  /** The commits that were interrupted, each with its warnings and denials. */
  interrupted: { commit: string; findings: Finding[] }[];
  checkpoints: number;
  gate: RuleFigures;
  /** The same gate with the artifact and the edit alone, as a pre-edit hook has it. */
  artifactAlone: RuleFigures;
  codeMaat: Omit<RuleFigures, 'deny'>;
  rose: Omit<RuleFigures, 'deny'>;
  /** The lowest threshold that keeps within `alarmBudget` on these commits, with its figures; null if none does. */
  threshold: { used: number; suggested: { warnThreshold: number; alarm: number; caught: number } | null };
}

function figuresOf(tally: Tally): RuleFigures {
  return { ...tally.figures(), top5: tally.top5() };
}

function withoutDeny(tally: Tally): Omit<RuleFigures, 'deny'> {
  const { deny: _, ...figures } = figuresOf(tally);
  return figures;
}

/** The gate on one commit and on its parts, at any threshold. */
async function contentRule(
  { change, evidence }: Trial,
  rules: ArtifactRules,
): Promise<{ ruleAt(threshold: number): Rule; whole: Weighed }> {
  const weighed = new Map<string | undefined, Weighed>([[undefined, await weigh(change, rules, evidence)]]);
  for (const { dropped, rest } of withOneDropped(change)) weighed.set(dropped, await weigh(rest, rules, evidence));
  const ruleAt = (threshold: number): Rule => {
    const findings = (dropped?: string) => findingsAt(weighed.get(dropped) as Weighed, rules, threshold);
    return {
      partners: (path) => rules.evidence.partners(path),
      judge: (_, dropped) => verdictOf(findings(dropped)),
      related: (rest, dropped) =>
        relatedTo(findings(dropped), weighed.get(dropped) as Weighed, rest, rules).map(({ path }) => path),
    };
  };
  return { ruleAt, whole: weighed.get(undefined) as Weighed };
}

async function rulesAt(checkpoint: number, mineAt: MineAt) {
  const { signals, workspace } = await mineAt(checkpoint);
  const rules = rulesOf(workspace);
  const related: Rule['related'] = (change) => relatedByNames(change, rules).map(({ path }) => path);
  const baselines = [
    { ...gateRule(rules), related },
    knownRule(KNOWN_RULES.codeMaat, signals),
    knownRule(KNOWN_RULES.rose, signals),
  ];
  return { checkpoint, rules, baselines };
}

/** Undefined when the history is too short for two checkpoints, or no commit between them is used. */
export async function backtestGate(
  repository: Repository,
  { history, activity, context }: Signals,
  mineAt: MineAt,
  onProgress?: (progress: Progress) => void,
): Promise<GateBacktest | undefined> {
  const checkpoints = pickCheckpoints(history);
  const commits = checkpoints.length < 2 ? [] : [...activity.used.filter((row) => row > checkpoints[0])];
  const { warnThreshold: used = THRESHOLD, alarmBudget } = context.settings;
  const [gate, ...others] = Array.from({ length: 4 }, () => new Tally());
  const tallies = THRESHOLDS.map(() => new Tally());
  let known: Awaited<ReturnType<typeof rulesAt>> | undefined;
  let read = 0;
  const interrupted: GateBacktest['interrupted'] = [];
  for await (const trial of trialsOf(
    repository,
    await Content.open(repository, context, undefined),
    history,
    commits,
  )) {
    const checkpoint = checkpoints.findLast((row) => row < trial.commit) as number;
    if (known?.checkpoint !== checkpoint) known = await rulesAt(checkpoint, mineAt);
    const { ruleAt, whole } = await contentRule(trial, known.rules);
    const alarms = findingsAt(whole, known.rules, used).filter(({ action }) => interrupts(action));
    if (alarms.length > 0)
      interrupted.push({ commit: oidOf(history, trial.commit), findings: await trial.evidence.withLines(alarms) });
    gate.add(ruleAt(used), trial.change);
    for (const [at, rule] of known.baselines.entries()) others[at].add(rule, trial.change);
    for (const [at, threshold] of THRESHOLDS.entries())
      tallies[at].add({ ...ruleAt(threshold), related: undefined, partners: () => [] }, trial.change);
    onProgress?.({ read: ++read, total: commits.length });
  }
  if (read === 0) return undefined;
  const suggestions = tallies.map((tally, at) => ({ warnThreshold: THRESHOLDS[at], ...tally.figures() }));
  const within = suggestions.find(({ alarm }) => alarm <= alarmBudget);
  return {
    interrupted,
    checkpoints: checkpoints.length,
    gate: figuresOf(gate),
    artifactAlone: figuresOf(others[0]),
    codeMaat: withoutDeny(others[1]),
    rose: withoutDeny(others[2]),
    threshold: {
      used,
      suggested: within ? { warnThreshold: within.warnThreshold, alarm: within.alarm, caught: within.caught } : null,
    },
  };
}
