// Puts first drafts through the gate that `check` runs, and counts what their authors went on to do about each warning.
import { FactReader } from '../facts/reader.js';
import { type Finding, interrupts, type RuleCode } from '../gate/findings.js';
import { assessWith, gatherFacts } from '../gate/with-repository.js';
import type { Progress } from '../history/read-table.js';
import { RULES } from '../rules/index.js';
import type { OpenHistory } from './checkpoints.js';
import { type Draft, findDrafts } from './drafts.js';
import { knownAt } from './gate-backtest.js';
import { changesOf } from './trials.js';

/** The artifact is mined anew after so many drafts, as a team's schedule would. */
const DRAFTS_AN_ARTIFACT = 50;

export interface Share {
  count: number;
  of: number;
}

/** Of drafts; of warnings; of drafts that later touched a further file; and of those that edited an existing one. */
export type DraftFigures = Record<'interrupted' | 'actedOn' | 'caught' | 'top5', Share>;

export interface JudgedFinding extends Finding {
  /** Absent where it asks for no further file, and so cannot be judged. */
  actedOn?: boolean;
}

export interface DraftBacktest {
  gate: DraftFigures;
  codeMaat: DraftFigures;
  /** The drafts about which a rule spoke, and its findings that can be judged. A rule that only annotates is here too. */
  byRule: { code: RuleCode; spoke: number; actedOn: Share }[];
  spoken: { base: string; draft: string; landed: string; findings: JudgedFinding[] }[];
}

interface Answer {
  draft: Draft;
  isInterrupted: boolean;
  /** For each further file that was asked for, whether it came. */
  actedOn: boolean[];
  related: readonly string[];
}

function shareOf<T>(items: readonly T[], test: (item: T) => boolean): Share {
  return { count: items.filter(test).length, of: items.length };
}

/** Any test will do for a draft that had none. */
function wasActedOn(
  { files, later, added }: Draft,
  partner: string | null,
  isTest: (path: string) => boolean,
): boolean | undefined {
  if (partner === null || files.includes(partner)) return undefined;
  if (isTest(partner) && !files.some(isTest)) return [...later, ...added].some(isTest);
  return partner.endsWith('/')
    ? added.some((path) => path.startsWith(partner))
    : [...later, ...added].includes(partner);
}

function figuresOf(answers: readonly Answer[]): DraftFigures {
  return {
    interrupted: shareOf(answers, ({ isInterrupted }) => isInterrupted),
    actedOn: shareOf(
      answers.flatMap(({ actedOn }) => actedOn),
      Boolean,
    ),
    caught: shareOf(
      answers.filter(({ draft }) => draft.later.length + draft.added.length > 0),
      ({ actedOn }) => actedOn.includes(true),
    ),
    top5: shareOf(
      answers.filter(({ draft }) => draft.later.length > 0),
      ({ draft, related }) => related.some((path) => draft.later.includes(path)),
    ),
  };
}

function byRule(spoken: DraftBacktest['spoken']): DraftBacktest['byRule'] {
  return RULES.filter(({ evidence }) => evidence !== 'record').map(({ code }) => {
    const own = spoken.map(({ findings }) => findings.filter((one) => one.code === code));
    const actedOn = shareOf(
      own.flat().flatMap((one) => one.actedOn ?? []),
      Boolean,
    );
    return { code, spoke: own.filter(({ length }) => length > 0).length, actedOn };
  });
}

/** Undefined when the repository has no drafts. */
export async function backtestDrafts(
  open: OpenHistory,
  wanted: number,
  onProgress?: (progress: Progress) => void,
): Promise<DraftBacktest | undefined> {
  const { history, context } = open.signals;
  const drafts = await findDrafts(open.repository, history, wanted, onProgress);
  const reader = await FactReader.forReplay(open.repository, context);
  const isTest = (path: string): boolean => context.roleOf(path) === 'test';
  const [ours, theirs, spoken]: [Answer[], Answer[], DraftBacktest['spoken']] = [[], [], []];
  let at: Awaited<ReturnType<typeof knownAt>> | undefined;
  for await (const [draft, change] of changesOf(reader, drafts)) {
    if (!at || ours.length % DRAFTS_AN_ARTIFACT === 0) at = await knownAt(draft.row, open);
    const answer = await assessWith(await gatherFacts(reader, change, at.known, draft.base), at.known);
    const judged = (partners: readonly (string | null)[]): boolean[] =>
      [...new Set(partners)].flatMap((partner) => wasActedOn(draft, partner, isTest) ?? []);
    const [alarms, { named }] = [answer.findings.filter(({ action }) => interrupts(action)), at.codeMaat.judge(change)];
    ours.push({
      draft,
      isInterrupted: alarms.length > 0,
      actedOn: judged(alarms.map(({ partner }) => partner)),
      related: answer.related.map(({ path }) => path),
    });
    theirs.push({
      draft,
      isInterrupted: named.length > 0,
      actedOn: judged(named),
      related: at.codeMaat.related?.(change, '') ?? [],
    });
    const findings = answer.findings
      .filter(({ partner }) => partner !== null)
      .map((one) => ({ ...one, actedOn: wasActedOn(draft, one.partner, isTest) }));
    if (findings.length > 0) spoken.push({ base: draft.base, draft: draft.tip, landed: draft.landed, findings });
    onProgress?.({ read: ours.length, total: drafts.length, unit: 'replayed draft' });
  }
  return ours.length === 0
    ? undefined
    : { gate: figuresOf(ours), codeMaat: figuresOf(theirs), byRule: byRule(spoken), spoken };
}
