// Findings in words, for every medium.
import type { Partner, Source, Verification } from '../model/evidence.js';
import type { HabitReason, NewFileReason, PairReason, SimilarEditsReason } from '../model/reasons.js';
import { counted, plainText } from '../model/text.js';
import { RULES } from '../rules/index.js';
import type { Fix, Rule } from '../rules/rule.js';
import { type Finding, isPlace, type PlaceReason, partnersIn, type Reason } from './findings.js';

/** Repository text is cut to this many characters. */
export const MAX_QUOTED = 300;

export const SOURCE_WORDS: Record<Source, string> = {
  mined: 'mined from history',
  promoted: 'mined from history and promoted',
  manual: 'written by a person',
  producer: 'reported by another producer',
};

/** Why a partner is expected, such as "changed together in 9 of its 12 commits, mined from history". */
export function partnerBasis(
  { source, count, tooling, recent }: Omit<Partner, 'path'> & Pick<PairReason, 'recent'>,
  changeCount: number | undefined,
): string {
  const commits =
    changeCount === undefined
      ? counted(count ?? 0, 'commit')
      : `${count} of its ${recent ? `last ${counted(changeCount, 'change')}` : counted(changeCount, 'commit')}`;
  const parts = [
    count !== undefined && `changed together in ${commits}`,
    tooling && 'a tooling pair',
    SOURCE_WORDS[source],
  ];
  return parts.filter(Boolean).join(', ');
}

const MAX_EXCERPT = 80;
const SHORT_ID = 10;

const MAX_NAMED = 3;

const SHARED: Record<string, Rule['sentence']> = {
  'shared-line': () => 'has a line that this change edits',
  'shared-text': () => 'has a text in quotes that this change edits',
  'shared-name': ({ text }) => `uses ${text}, which this change edits`,
};

function describePlace(reason: PlaceReason): string {
  const sentence = SHARED[reason.kind] ?? RULES.find(({ kind }) => kind === reason.kind)?.sentence;
  const [text = 'something', replacement, name] = [reason.text, reason.replacement, reason.name].map(
    (one) => one && plainText(one, MAX_QUOTED),
  );
  return `${plainText(reason.path)}:${reason.line} ${sentence?.({ ...reason, text, replacement, name }) ?? ''}`;
}

const AMONG = {
  edits: 'like this one',
  'new-branches': 'that added a branch to this code',
  'all-code': 'to code in this repository',
};
const HAD = {
  test: 'came with a test',
  note: 'came with a release note',
  'new-file': 'added one',
  regenerated: 'regenerated it',
};

function describeHabit(reason: PairReason | SimilarEditsReason | NewFileReason | HabitReason): string {
  if (reason.kind === 'co-change') return partnerBasis(reason, reason.changeCount);
  const { count, of = 0 } = reason;
  if (reason.kind === 'habit')
    return `${count} of the last ${counted(of, 'change')} ${AMONG[reason.among]} ${HAD[reason.had]}`;
  if (reason.kind === 'similar-edits') {
    const like = reason.place === undefined ? 'like this one' : `to ${plainText(reason.place, MAX_EXCERPT)}`;
    return `${count} of the last ${counted(of, 'edit')} ${like} also changed it`;
  }
  const glob = plainText(reason.glob, MAX_QUOTED);
  if (count === undefined) return `a new ${glob} needs it, ${SOURCE_WORDS[reason.source]}`;
  return `${count} of the last ${counted(of, 'change')} that added ${glob} also changed it`;
}

export function describeReason(reason: Reason): string {
  if (isPlace(reason)) return describePlace(reason);
  if (reason.kind === 'fragility') return `${plainText(reason.text, MAX_QUOTED)}; ${SOURCE_WORDS[reason.source]}`;
  if (
    reason.kind === 'co-change' ||
    reason.kind === 'similar-edits' ||
    reason.kind === 'new-file' ||
    reason.kind === 'habit'
  ) {
    const ids = reason.commits?.map((commit) => plainText(commit.slice(0, SHORT_ID)));
    return describeHabit(reason) + (ids ? ` (${ids.join(', ')})` : '');
  }
  if (reason.kind === 'named-alike') return 'it is named like a changed file';
  if (reason.kind === 'recently-changed')
    return `it changed lately (${plainText(reason.commit?.slice(0, SHORT_ID) ?? '')})`;
  return `${plainText(reason.path)} changes only in comments, white space or its name`;
}

/** Of the files that ask for one partner, only `path` gives its record. The rest would say the same again. */
export function reasonsToShow({ reasons }: Pick<Finding, 'reasons'>, path?: string): Reason[] {
  const own = reasons.find((reason) => reason.kind === 'co-change' && reason.path === path);
  const record =
    own ??
    reasons.find((reason) => !isPlace(reason) && 'count' in reason) ??
    reasons.find(({ kind }) => kind === 'co-change');
  return reasons
    .filter((reason) => reason === record || !('count' in reason || reason.kind === 'co-change'))
    .slice(0, MAX_NAMED);
}

export function describeReasons(finding: Pick<Finding, 'reasons' | 'path'>, path: string = finding.path): string {
  return reasonsToShow(finding, path).map(describeReason).join('; ');
}

function isProven({ reasons }: Finding): boolean {
  return reasons.some((reason) => reason.kind === 'fragility' && reason.evidence.length > 0);
}

/** The files that a finding asks for. `show` puts a path into words. */
export function describePartners(finding: Finding, show: (path: string) => string = plainText): string {
  const all = partnersIn(finding);
  const named = all
    .slice(0, MAX_NAMED)
    .map((path) => (path.endsWith('/') ? `a new file in ${show(path)}` : show(path)));
  const isTest = finding.reasons[0]?.kind === 'habit' && finding.reasons[0].had === 'test';
  if (isTest) return `a test, such as ${all[0].endsWith('/') ? '' : 'in '}${named[0]}`;
  return named.join(', ') + (all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '');
}

/** `show` puts a command or a commit into words. */
export function describeFix(
  { command, commit }: Fix,
  show: (text: string) => string = (text) => `\`${plainText(text, MAX_QUOTED)}\``,
): string {
  return command === undefined
    ? `For an example, see ${show(`git show ${commit?.slice(0, SHORT_ID)}`)}.`
    : `To fix it, run ${show(command)}.`;
}

/** One finding, as a line under the name of its file. */
export function describeFinding(finding: Finding, tier: string | null): string {
  const { path, partner, waived, fix } = finding;
  const fragile = `${isProven(finding) ? 'Fragile' : 'Said to be fragile, without evidence'} (${tier})`;
  const setAside = waived ? ` Waived: ${plainText(waived.reason, MAX_QUOTED)}` : fix ? ` ${describeFix(fix)}` : '';
  const subject = partner === null ? fragile : partner === path ? 'Unfinished' : `Omits ${describePartners(finding)}`;
  return `${subject}: ${describeReasons(finding)}.${setAside}`;
}

/** All the findings about one file, as one line. */
export function describeAssessment(path: string, findings: readonly Finding[]): string {
  const name = plainText(path);
  if (findings.length === 0) return `No finding is recorded for ${name}. That is not approval.`;
  const fragile = findings.find(({ partner }) => partner === null);
  const omitted = findings.flatMap((one) =>
    one.partner === null ? [] : [`${describePartners(one)} (${describeReasons(one, path)})`],
  );
  const isPair = findings.every(({ reasons }) =>
    reasons.some(({ kind }) => kind === 'co-change' || kind === 'fragility'),
  );
  const waived = findings.findLast((finding) => finding.waived)?.waived;
  return [
    fragile &&
      `${name} ${isProven(fragile) ? 'is fragile' : 'is said, without evidence, to be fragile'} (${describeReasons(fragile)}).`,
    omitted.length > 0 &&
      `${fragile ? 'It' : name} ${isPair ? 'changes with' : 'calls for'} ${omitted.join(' and ')}, which this change omits.`,
    ...findings.flatMap(({ fix, waived }) => (fix?.command && !waived ? describeFix(fix) : [])),
    waived &&
      `${findings.every((one) => one.waived) ? 'Waived' : 'Partly waived'}: ${plainText(waived.reason, MAX_QUOTED)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeVerification({ status, detail }: Verification): string {
  return status.replace('-', ' ') + (detail === undefined ? '' : ` (${plainText(detail, MAX_QUOTED)})`);
}
