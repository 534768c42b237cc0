import type { Fragility, Partner, Source, Verification } from '../model/evidence.js';
import { counted, plainText } from '../model/text.js';
import type { Assessment } from './findings.js';

/** Repository text is cut to this many characters. */
export const MAX_QUOTED = 300;

export const SOURCE_WORDS: Record<Source, string> = {
  mined: 'mined from history',
  promoted: 'mined from history and promoted',
  manual: 'written by a person',
  producer: 'reported by another producer',
};

/** Why a partner is expected, such as "changed together in 9 of its 12 commits, mined from history". */
export function partnerBasis({ source, count, tooling }: Partner, changeCount: number | undefined): string {
  const commits =
    changeCount === undefined ? counted(count ?? 0, 'commit') : `${count} of its ${counted(changeCount, 'commit')}`;
  const parts = [
    count !== undefined && `changed together in ${commits}`,
    tooling && 'a tooling pair',
    SOURCE_WORDS[source],
  ];
  return parts.filter(Boolean).join(', ');
}

export function describeFinding(
  { path, omissions, waived }: Omit<Assessment, 'message'>,
  fragility: Fragility | undefined,
  changeCount: number | undefined,
): string {
  const name = plainText(path);
  const sentences: string[] = [];
  if (fragility) {
    const standing = fragility.evidence.length > 0 ? 'is fragile' : 'is said, without evidence, to be fragile';
    sentences.push(
      `${name} ${standing} (${plainText(fragility.reason, MAX_QUOTED)}; ${SOURCE_WORDS[fragility.source]}).`,
    );
  }
  if (omissions.length > 0) {
    const partners = omissions.map(
      (omission) => `${plainText(omission.path)} (${partnerBasis(omission, changeCount)})`,
    );
    sentences.push(`${fragility ? 'It' : name} changes with ${partners.join(' and ')}, which this change omits.`);
  }
  if (sentences.length === 0) return `No finding is recorded for ${name}. That is not approval.`;
  const reason = waived ?? omissions.find((omission) => omission.waived !== undefined)?.waived;
  if (reason !== undefined)
    sentences.push(`${waived === undefined ? 'Partly waived' : 'Waived'}: ${plainText(reason, MAX_QUOTED)}`);
  return sentences.join(' ');
}

export function describeVerification({ status, detail }: Verification): string {
  return status.replace('-', ' ') + (detail === undefined ? '' : ` (${plainText(detail, MAX_QUOTED)})`);
}
