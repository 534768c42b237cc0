// The gate at the repository's level: the fitted score and the leftovers take the place of warnings from names alone.
import { type ChangedFile, type ChangeSet, namesOf } from '../change/change-set.js';
import { firstChangedLine, textsOf } from '../change/edit.js';
import type { Clue } from '../content/clues.js';
import type { Candidate, ChangeEvidence, Lead } from '../content/evidence.js';
import type { Leftover } from '../content/leftovers/leftover.js';
import { isInManual } from '../model/evidence.js';
import { rounded } from '../model/statistics.js';
import { compareText } from '../model/text.js';
import { isSilent, mayDemand } from './applies.js';
import type { Exceptions } from './exceptions.js';
import type { Finding, Related } from './findings.js';
import { excepted, judge, type Rules } from './judge.js';
import { type Basis, discounted, scoreOf, THRESHOLD } from './model.js';
import { isPlace } from './reasons.js';
import { MAX_RELATED, relatedByNames } from './related.js';

/** With fewer commits the score has little to go on, so it needs shared commits, and the artifact's warnings stand too. */
const LEAST_COMMITS = 200;
/** No change is told of more files by the score alone. */
const MAX_SCORED_WARNINGS = 5;
const MAX_LEFTOVERS = 20;
const MAX_LEADS_TRIED = 5;
/** A reason that weighs less, such as 2 shared commits of 30, would convince nobody. */
const LEAST_WEIGHT = 0.1;

const LEFTOVER_CODES = {
  'removed-name': 'leftover-name',
  'removed-path': 'leftover-path',
  'old-signature': 'leftover-signature',
  'missed-replacement': 'leftover-twin',
} as const;

export interface Scored extends Candidate {
  score: number;
}

/** What does not depend on the threshold. */
export interface Weighed {
  /** The findings that need no score. */
  certain: Finding[];
  /** The highest score first. */
  scored: Scored[];
  /** Whether the score may raise warnings. */
  mayWarn: boolean;
  /** Whether there are so few commits that words in common prove nothing. */
  isYoung: boolean;
}

/** A warning that rests on nothing but a mined pair of names. */
function isFromNames({ action, waived, reasons: [reason] }: Finding): boolean {
  return (waived?.action ?? action) === 'warn' && reason.kind === 'co-change' && !isInManual(reason);
}

function leftoverFinding({ file, line, reason }: Leftover): Finding {
  const code = LEFTOVER_CODES[reason.kind as keyof typeof LEFTOVER_CODES];
  return { code, path: file.path, line, partner: reason.path, action: 'warn', score: 1, reasons: [reason] };
}

export async function weigh(change: ChangeSet, rules: Rules, evidence: ChangeEvidence): Promise<Weighed> {
  const { isScored, commits } = evidence.reach;
  const isYoung = commits < LEAST_COMMITS;
  const files = change.files.filter((file) => !isSilent(file));
  const unread = new Set(files.filter((file) => textsOf(file) === undefined).flatMap(namesOf));
  const mayWarn = isScored && files.some((file) => textsOf(file) !== undefined);
  const isReplaced = (finding: Finding): boolean =>
    mayWarn && !isYoung && !unread.has(finding.path) && isFromNames(finding);
  const certain = judge(change, rules).filter((finding) => !isReplaced(finding));

  const edited = new Set(change.files.filter(({ status }) => status !== 'unchanged').flatMap(namesOf));
  const isThere = (path: string): boolean => edited.has(path) || change.exists(path);
  const leftovers = (await evidence.leftoversOf(change.files))
    .map(leftoverFinding)
    .filter(({ partner }) => isThere(partner as string));
  let added = 0;
  for (const leftover of leftovers.flatMap((finding) => excepted(finding, rules.exceptions))) {
    const same = certain.find(({ partner }) => partner === leftover.partner);
    if (!same && added++ < MAX_LEFTOVERS) certain.push(leftover);
    else if (same?.code === 'omitted-partner') certain.push(leftover);
  }
  const scored = evidence
    .candidatesFor(files)
    .filter(
      ({ path, leads }) =>
        !edited.has(path) && change.exists(path) && !rules.exceptions.isSilenced(leads[0].file.path, path),
    )
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate.features) }))
    .sort((a, b) => b.score - a.score || compareText(a.path, b.path));
  return { certain, scored, mayWarn, isYoung };
}

/** What a warning would show. */
export interface Case {
  file: ChangedFile;
  clues: Clue[];
  basis: Basis;
}

/** The case that the first of these changed files can make, unless a later one has a better basis. */
function bestCase(path: string, leads: readonly Lead[], toWarn: boolean, needsHabit: boolean): Case | undefined {
  let best: Case | undefined;
  for (const { file, clues: cluesOf, ground: groundOf, isFairHabit } of leads.slice(0, MAX_LEADS_TRIED)) {
    const clues = cluesOf().filter(({ weight }) => !toWarn || weight > LEAST_WEIGHT);
    const habits = clues.filter(({ reason }) => !isPlace(reason));
    if (needsHabit && habits.length === 0) continue;
    const ground = groundOf();
    // A ground in the changed file does not yet say why it is this partner.
    const why = habits.length > 0 || ground?.reason.path === path ? habits : clues;
    if (ground) return { file, clues: [ground, ...why], basis: 'ground' };
    if (best?.basis !== 'habit' && isFairHabit()) best = { file, clues, basis: 'habit' };
    else if (clues.length > 0) best ??= { file, clues, basis: 'clue' };
  }
  return best;
}

/** A warning needs a changed file that may ask for the candidate, and a clue that a person can check. */
export function caseFor(
  { path, leads }: Candidate,
  { mayWarn, isYoung }: Weighed,
  { isSilenced }: Exceptions,
): Case | undefined {
  const allowed = leads.filter(({ file }) => mayWarn && mayDemand(file, path) && !isSilenced(file.path, path));
  return bestCase(path, allowed, true, isYoung);
}

export function findingsAt(weighed: Weighed, { exceptions }: Rules, threshold: number = THRESHOLD): Finding[] {
  const { certain, scored } = weighed;
  const named = new Set(certain.map(({ partner }) => partner));
  const warnings = scored.flatMap((candidate): Finding[] => {
    const { path: partner, score } = candidate;
    const found = score >= threshold && !named.has(partner) ? caseFor(candidate, weighed, exceptions) : undefined;
    if (!found || discounted(score, found.basis) < threshold) return [];
    const { file, clues } = found;
    const line = clues.find((clue) => clue.line !== undefined)?.line ?? firstChangedLine(file);
    const reasons = clues.map(({ reason }) => reason);
    return excepted(
      {
        code: 'omitted-partner',
        path: file.path,
        ...(line && { line }),
        partner,
        action: 'warn',
        score: rounded(score),
        reasons,
      },
      exceptions,
    );
  });
  return [...certain, ...warnings.slice(0, MAX_SCORED_WARNINGS)];
}

/** The partners of findings, and then the best of the rest. */
export function relatedTo(
  findings: readonly Finding[],
  { scored }: Weighed,
  change: ChangeSet,
  rules: Rules,
): Related[] {
  const scores = new Map(scored.map(({ path, score }) => [path, rounded(score)]));
  const related = new Map<string, Related>();
  for (const { partner: path, score, reasons } of findings) {
    if (path !== null && !related.has(path))
      related.set(path, { path, score: Math.max(score, scores.get(path) ?? 0), reasons });
  }
  for (const { path, score, leads, hint } of scored) {
    if (related.size >= MAX_RELATED) break;
    if (related.has(path)) continue;
    const clues = bestCase(path, leads, false, false)?.clues;
    related.set(path, { path, score: rounded(score), reasons: clues?.map(({ reason }) => reason) ?? [hint()] });
  }
  // What people wrote down, and all there is for a sweep or a shallow clone.
  for (const one of relatedByNames(change, rules)) {
    const isWritten = one.reasons.some((reason) => reason.kind === 'co-change' && isInManual(reason));
    if (!related.has(one.path) && (isWritten || related.size < MAX_RELATED)) related.set(one.path, one);
  }
  return [...related.values()].sort((a, b) => b.score - a.score).slice(0, MAX_RELATED);
}
