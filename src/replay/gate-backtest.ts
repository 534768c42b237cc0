// Tries the real artifact of each checkpoint, through the real gate, on the commits up to the next.
import { assessChange } from '../gate/assess.js';
import { Lookup } from '../gate/lookup.js';
import { listAt } from '../signals/activity.js';
import type { Signals } from '../signals/signals.js';
import type { Figures, MinedWorkspace } from '../workspace/mined-model.js';
import { type MineAt, pickCheckpoints } from './checkpoints.js';
import { type Rule, Tally, type Trial } from './figures.js';
import { KNOWN_RULES, knownRule } from './known-rules.js';
import { Past } from './replay.js';

export interface GateBacktest {
  checkpoints: number;
  gate: Figures;
  codeMaat: Omit<Figures, 'deny'>;
  rose: Omit<Figures, 'deny'>;
}

function gateRule(workspace: MinedWorkspace): Rule {
  const lookup = new Lookup(workspace);
  return {
    partners: (path) => lookup.partners(path).map((partner) => partner.path),
    judge(paths) {
      const { action, assessments } = assessChange(workspace, paths);
      return { denied: action === 'deny', named: assessments.flatMap(({ missingPartners }) => missingPartners) };
    },
  };
}

/** Files go by their names at the checkpoint, and one that is new since by a name that no artifact knows. */
function trialOf(
  files: Int32Array,
  names: readonly (string | undefined)[],
  tree: ReadonlySet<string | undefined>,
): Trial {
  const paths = Array.from(files, (file) => (tree.has(names[file]) && names[file]) || `.git/new/${file}`);
  return { paths, existing: paths.filter((path) => tree.has(path)) };
}

function withoutDeny({ deny: _, ...figures }: Figures): Omit<Figures, 'deny'> {
  return figures;
}

/** Undefined when the history is too short for two checkpoints, or no commit between them is used. */
export async function backtestGate(present: Signals, mineAt: MineAt): Promise<GateBacktest | undefined> {
  const checkpoints = pickCheckpoints(present.history);
  if (checkpoints.length < 2) return undefined;
  const [gate, codeMaat, rose] = [new Tally(), new Tally(), new Tally()];
  const past = new Past(present);
  for (const [index, checkpoint] of checkpoints.slice(0, -1).entries()) {
    const { signals, workspace } = await mineAt(checkpoint);
    const rules: [Tally, Rule][] = [
      [gate, gateRule(workspace)],
      [codeMaat, knownRule(KNOWN_RULES.codeMaat, signals)],
      [rose, knownRule(KNOWN_RULES.rose, signals)],
    ];
    const tree = new Set(signals.history.currentPath);
    past.advanceTo(checkpoint + 1);
    for (const commit of present.activity.used.filter((row) => row > checkpoint && row <= checkpoints[index + 1])) {
      const trial = trialOf(listAt(present.activity.touched, commit), past.names, tree);
      for (const [tally, rule] of rules) tally.add(rule, trial);
    }
  }
  const figures = gate.figures();
  if (figures.commits === 0) return undefined;
  const baselines = { codeMaat: withoutDeny(codeMaat.figures()), rose: withoutDeny(rose.figures()) };
  return { checkpoints: checkpoints.length, gate: figures, ...baselines };
}
