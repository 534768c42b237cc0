// Puts landed changes through the gate that `check` runs, with the artifact of the last checkpoint before each.
import { FactReader } from '../facts/reader.js';
import { knownFrom } from '../gate/assess.js';
import { type ChangeAssessment, type Finding, interrupts, type RuleCode } from '../gate/findings.js';
import { relatedByArtifact } from '../gate/related.js';
import { assessWith, gatherFacts } from '../gate/with-repository.js';
import type { Progress } from '../history/read-table.js';
import { firstParent, oidOf } from '../history/table.js';
import { RULES } from '../rules/index.js';
import { dayOf } from '../signals/dates.js';
import { firstParentChain, type OpenHistory, pickCheckpoints } from './checkpoints.js';
import { byArtifact, type Contender, type Figures, Tally, verdictOf, withOneDropped } from './figures.js';
import { KNOWN_RULES, knownRule } from './known-rules.js';
import { changesOf } from './trials.js';

/** Of one change. They are taken in turn, so that no kind of file is favoured. */
const MAX_DROPPED = 3;

export type RuleFigures = Figures & { top5: number };

export interface GateBacktest {
  /** The changes about which a rule other than a mere note on fragility spoke. */
  spoken: { commit: string; findings: Finding[] }[];
  checkpoints: number;
  /** The first and the last checkpoint, and the days of the first and the last change. */
  span: { base: string; commit: string; from: string; until: string };
  /** The changes that got a warning or a denial. */
  interrupted: number;
  gate: RuleFigures;
  /** For each rule, the changes that it denied, warned of or only annotated. */
  byRule: { code: RuleCode; denied: number; warned: number; annotated: number }[];
  /** The same gate with the artifact and the edit alone, as a pre-edit hook has it. */
  artifactAlone: RuleFigures;
  codeMaat: Omit<RuleFigures, 'deny'>;
  rose: Omit<RuleFigures, 'deny'>;
}

function figuresOf(tally: Tally): RuleFigures {
  return { ...tally.figures(), top5: tally.top5() };
}

function withoutDeny(tally: Tally): Omit<RuleFigures, 'deny'> {
  const { deny: _, ...figures } = figuresOf(tally);
  return figures;
}

function byRule(all: readonly Finding[][]): GateBacktest['byRule'] {
  return RULES.map(({ code }) => {
    const gravest = all.map((findings) => findings.find((finding) => finding.code === code)?.action);
    const count = (action: Finding['action']): number => gravest.filter((one) => one === action).length;
    return { code, denied: count('deny'), warned: count('warn'), annotated: count('annotate') };
  });
}

/** What was known at a checkpoint, to the gate and to the rules that it is compared with. */
export async function knownAt(checkpoint: number, { mineAt }: OpenHistory) {
  const { signals, workspace } = await mineAt(checkpoint);
  const known = knownFrom(workspace, signals.context.settings);
  const related: Contender['related'] = (change) =>
    relatedByArtifact({ ...known, change }, known.policy).map(({ path }) => path);
  const [codeMaat, rose] = [KNOWN_RULES.codeMaat, KNOWN_RULES.rose].map((rule) => knownRule(rule, signals));
  return { checkpoint, known, artifactAlone: { ...byArtifact(known, known.policy), related }, codeMaat, rose };
}

/**
 * Undefined when the history is too short for two checkpoints, or nothing that landed between them is mined. A short one
 * takes the last two checkpoints and drops no file, so it measures only what the gate says of whole changes.
 */
export async function backtestGate(
  open: OpenHistory,
  onProgress?: (progress: Progress) => void,
  isShort: boolean = false,
): Promise<GateBacktest | undefined> {
  const { history, activity, context } = open.signals;
  const checkpoints = pickCheckpoints(history).slice(isShort ? -2 : 0);
  const reader = await FactReader.forReplay(open.repository, context);
  const rows = checkpoints.length < 2 ? [] : [...firstParentChain(history)].filter((row) => row > checkpoints[0]);
  const landed = rows.length > 0 ? await reader.landed.upTo(oidOf(history, rows[0]), rows.length) : [];
  const cases = rows
    .filter((_, at) => !landed[at].isBot)
    .map((row) => ({ row, base: oidOf(history, firstParent(history, row)), tip: oidOf(history, row) }))
    .reverse();
  const tallies = { gate: new Tally(), artifactAlone: new Tally(), codeMaat: new Tally(), rose: new Tally() };
  const judged: GateBacktest['spoken'] = [];
  let at: Awaited<ReturnType<typeof knownAt>> | undefined;
  for await (const [{ row, base, tip }, change] of changesOf(reader, cases)) {
    const checkpoint = checkpoints.findLast((one) => one < row) as number;
    if (at?.checkpoint !== checkpoint) at = await knownAt(checkpoint, open);
    const facts = await gatherFacts(reader, change, at.known, base);
    const all = isShort || change.files.length > context.settings.maxCommitFiles ? [] : withOneDropped(change);
    const drops = all.map((_, turn) => all[(turn + row) % all.length]).slice(0, MAX_DROPPED);
    const answers = new Map<string | undefined, ChangeAssessment>([[undefined, await assessWith(facts, at.known)]]);
    for (const { dropped, rest } of drops) {
      const fewer = { ...facts, change: rest, ...(await reader.content(rest)), ranking: facts.rank(rest.files) };
      answers.set(dropped, await assessWith(fewer, at.known));
    }
    const gate: Contender = {
      partners: at.artifactAlone.partners,
      judge: (_, dropped) => verdictOf(answers.get(dropped)?.findings ?? []),
      related: (_, dropped) => answers.get(dropped)?.related.map(({ path }) => path) ?? [],
    };
    for (const [name, tally] of Object.entries(tallies))
      tally.add({ ...at, gate }[name as keyof typeof tallies], change, drops);
    judged.push({ commit: tip, findings: answers.get(undefined)?.findings ?? [] });
    onProgress?.({ read: judged.length, total: cases.length, unit: 'replayed change' });
  }
  if (judged.length === 0) return undefined;
  return {
    spoken: judged
      .map(({ commit, findings }) => ({
        commit,
        findings: findings.filter(({ action, partner }) => interrupts(action) || partner !== null),
      }))
      .filter(({ findings }) => findings.length > 0),
    checkpoints: checkpoints.length,
    span: {
      base: oidOf(history, checkpoints[0]),
      commit: oidOf(history, rows[0]),
      from: dayOf(activity.time[cases[0].row]),
      until: dayOf(activity.time[cases[cases.length - 1].row]),
    },
    interrupted: judged.filter(({ findings }) => interrupts(verdictOf(findings).action)).length,
    gate: figuresOf(tallies.gate),
    byRule: byRule(judged.map(({ findings }) => findings)),
    artifactAlone: figuresOf(tallies.artifactAlone),
    codeMaat: withoutDeny(tallies.codeMaat),
    rose: withoutDeny(tallies.rose),
  };
}
