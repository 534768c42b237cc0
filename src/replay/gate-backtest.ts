// Tries the real artifact of each checkpoint, through the real gate, on the commits up to the next.
import { rulesOf } from '../gate/assess.js';
import type { Signals } from '../signals/signals.js';
import type { Figures } from '../workspace/mined-model.js';
import { type MineAt, pickCheckpoints } from './checkpoints.js';
import { gateRule, type Rule, Tally } from './figures.js';
import { KNOWN_RULES, knownRule } from './known-rules.js';
import { Replay } from './replay.js';

export interface GateBacktest {
  checkpoints: number;
  gate: Figures;
  codeMaat: Omit<Figures, 'deny'>;
  rose: Omit<Figures, 'deny'>;
}

function withoutDeny({ deny: _, ...figures }: Figures): Omit<Figures, 'deny'> {
  return figures;
}

/** Undefined when the history is too short for two checkpoints, or no commit between them is used. */
export async function backtestGate(present: Signals, mineAt: MineAt): Promise<GateBacktest | undefined> {
  const checkpoints = pickCheckpoints(present.history);
  if (checkpoints.length < 2) return undefined;
  const [gate, codeMaat, rose] = [new Tally(), new Tally(), new Tally()];
  const replay = new Replay(present);
  for (const [index, checkpoint] of checkpoints.slice(0, -1).entries()) {
    const { signals, workspace } = await mineAt(checkpoint);
    const rules: [Tally, Rule][] = [
      [gate, gateRule(rulesOf(workspace))],
      [codeMaat, knownRule(KNOWN_RULES.codeMaat, signals)],
      [rose, knownRule(KNOWN_RULES.rose, signals)],
    ];
    replay.advanceTo(checkpoint + 1);
    for (const commit of present.activity.used.filter((row) => row > checkpoint && row <= checkpoints[index + 1])) {
      const change = replay.changeOf(commit);
      for (const [tally, rule] of rules) tally.add(rule, change);
    }
  }
  const figures = gate.figures();
  if (figures.commits === 0) return undefined;
  const baselines = { codeMaat: withoutDeny(codeMaat.figures()), rose: withoutDeny(rose.figures()) };
  return { checkpoints: checkpoints.length, gate: figures, ...baselines };
}
