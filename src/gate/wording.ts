// Findings in words, for every medium.
import type { Partner, Source, Verification } from '../model/evidence.js';
import { counted, plainText } from '../model/text.js';
import type { Finding } from './findings.js';
import {
  isPlace,
  type NewFileReason,
  type PairReason,
  type PlaceReason,
  type Reason,
  type SimilarEditsReason,
} from './reasons.js';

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
      : `${count} of its ${recent ? 'last ' : ''}${counted(changeCount, 'commit')}`;
  const parts = [
    count !== undefined && `changed together in ${commits}`,
    tooling && 'a tooling pair',
    SOURCE_WORDS[source],
  ];
  return parts.filter(Boolean).join(', ');
}

const MAX_EXCERPT = 80;
const SHORT_ID = 10;

/** What follows the place. `other` is the replacement or the missing entry. */
const PLACE_WORDS: Record<PlaceReason['kind'], (text: string, other: string | undefined) => string> = {
  'removed-name': (text, next) => `still names ${text}, which this change ${next ? `renames to ${next}` : 'removes'}`,
  'removed-path': (text, next) => `still names ${text}, which this change ${next ? `moves to ${next}` : 'deletes'}`,
  'old-signature': (text) => `still has the old parameters of ${text}`,
  'missed-replacement': (text, next) => `still has ${text}, which this change replaces elsewhere with ${next}`,
  'retired-name': (text) => `still names ${text}, which this change drops`,
  'missing-entry': (text, name) => `has ${text} but not ${name}, which this change adds beside it`,
  'shared-line': (text) => `still has a line that this change edits: ${text}`,
  'shared-text': (text) => `still has a text that this change edits: ${text}`,
  'shared-name': (text) => `also names ${text}`,
  'undefined-name': (text) => `names ${text}, which nothing in the repository defines`,
  'undeclared-name': (text) => `defines ${text}, which no header declares`,
  'unused-name': (text) => `adds ${text}, which nothing else names`,
  'new-branch': () => 'adds a branch',
  'new-snapshot': (text) => `adds a call of ${text}`,
  'new-version': (text) => `brings in version ${text}`,
};

function describePlace({ kind, path, line, text, name, replacement = name }: PlaceReason): string {
  const other = replacement === undefined ? undefined : plainText(replacement, MAX_EXCERPT);
  return `${plainText(path)}:${line} ${PLACE_WORDS[kind](plainText(text, MAX_EXCERPT), other)}`;
}

function describeHabit(reason: PairReason | SimilarEditsReason | NewFileReason): string {
  if (reason.kind === 'co-change') return partnerBasis(reason, reason.changeCount);
  const { count, of = 0 } = reason;
  if (reason.kind === 'similar-edits') {
    const like = reason.place === undefined ? 'like this one' : `to ${plainText(reason.place, MAX_EXCERPT)}`;
    return `${count} of the last ${counted(of, 'edit')} ${like} also changed it`;
  }
  const glob = plainText(reason.glob, MAX_QUOTED);
  if (count === undefined) return `a new ${glob} needs it, ${SOURCE_WORDS[reason.source]}`;
  return `${count} of the last ${counted(of, 'commit')} that added ${glob} also changed it`;
}

export function describeReason(reason: Reason): string {
  if (isPlace(reason)) return describePlace(reason);
  if (reason.kind === 'fragility') return `${plainText(reason.text, MAX_QUOTED)}; ${SOURCE_WORDS[reason.source]}`;
  if (reason.kind === 'co-change' || reason.kind === 'similar-edits' || reason.kind === 'new-file') {
    const ids = reason.commits?.map((commit) => plainText(commit.slice(0, SHORT_ID)));
    return describeHabit(reason) + (ids ? ` (${ids.join(', ')})` : '');
  }
  if (reason.kind === 'named-alike') return 'it is named like a changed file';
  if (reason.kind === 'recently-changed')
    return `it changed lately (${plainText(reason.commit?.slice(0, SHORT_ID) ?? '')})`;
  return reason.kind === 'dependency'
    ? 'a dependency changes'
    : `${plainText(reason.path)} changes only in comments, white space or its name`;
}

export function describeReasons({ reasons }: Pick<Finding, 'reasons'>): string {
  return reasons.map(describeReason).join('; ');
}

function isProven({ reasons }: Finding): boolean {
  return reasons.some((reason) => reason.kind === 'fragility' && reason.evidence.length > 0);
}

/** One finding, as a line under the name of its file. */
export function describeFinding(finding: Finding, tier: string | null): string {
  const { path, partner, waived } = finding;
  const fragile = `${isProven(finding) ? 'Fragile' : 'Said to be fragile, without evidence'} (${tier})`;
  const setAside = waived ? ` Waived: ${plainText(waived.reason, MAX_QUOTED)}` : '';
  const subject = partner === null ? fragile : partner === path ? 'Unfinished' : `Omits ${plainText(partner)}`;
  return `${subject}: ${describeReasons(finding)}.${setAside}`;
}

/** All the findings about one file, as one line. */
export function describeAssessment(path: string, findings: readonly Finding[]): string {
  const name = plainText(path);
  if (findings.length === 0) return `No finding is recorded for ${name}. That is not approval.`;
  const fragile = findings.find(({ partner }) => partner === null);
  const omitted = findings.flatMap((one) =>
    one.partner === null ? [] : [`${plainText(one.partner)} (${describeReasons(one)})`],
  );
  const waived = findings.findLast((finding) => finding.waived)?.waived;
  return [
    fragile &&
      `${name} ${isProven(fragile) ? 'is fragile' : 'is said, without evidence, to be fragile'} (${describeReasons(fragile)}).`,
    omitted.length > 0 && `${fragile ? 'It' : name} changes with ${omitted.join(' and ')}, which this change omits.`,
    waived &&
      `${findings.every((one) => one.waived) ? 'Waived' : 'Partly waived'}: ${plainText(waived.reason, MAX_QUOTED)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeVerification({ status, detail }: Verification): string {
  return status.replace('-', ' ') + (detail === undefined ? '' : ` (${plainText(detail, MAX_QUOTED)})`);
}
