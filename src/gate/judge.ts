// The one decision: evidence, then score, then policy, then findings.
import { type ChangeSet, namesOf } from '../change/change-set.js';
import { type Fragility, isInManual, type Partner } from '../model/evidence.js';
import type { GateEvidence, Policy } from './evidence.js';
import type { Exceptions } from './exceptions.js';
import type { Finding, PairReason } from './findings.js';
import { isRepeated, supportOf } from './scores.js';

export interface Rules {
  evidence: GateEvidence;
  policy: Policy;
  exceptions: Exceptions;
}

export function pairReason(path: string, { path: _, ...partner }: Partner, evidence: GateEvidence): PairReason {
  return { kind: 'co-change', path, ...partner, changeCount: evidence.changeCount(path) };
}

function setAside(finding: Finding, reason: string | undefined): Finding {
  return reason === undefined
    ? finding
    : { ...finding, action: 'annotate', waived: { reason, action: finding.action } };
}

/** A denial rests on the pair alone, so that no other edit can water it down. */
function alarmFor(
  partner: Partner,
  isEvidenced: boolean,
  support: () => number,
  policy: Policy,
): 'deny' | 'warn' | undefined {
  if (isInManual(partner)) return isEvidenced ? 'deny' : 'warn';
  if (!isRepeated(partner)) return undefined;
  if (isEvidenced && !partner.tooling && partner.strength >= policy.deny) return 'deny';
  return partner.strength >= policy.warn && support() >= policy.warn ? 'warn' : undefined;
}

function fragileFinding(
  path: string,
  { source, tier, reason, score = 1, evidence, listed }: Fragility,
  policy: Policy,
): Finding {
  const action = tier === 'ASSERTED' ? 'annotate' : listed ? 'warn' : policy.fragile;
  const reasons: Finding['reasons'] = [{ kind: 'fragility', path, source, text: reason, evidence }];
  return { code: 'fragile-file', path, partner: null, action, score, reasons };
}

export function judge({ files, exists }: ChangeSet, { evidence, policy, exceptions }: Rules): Finding[] {
  const named = new Set(files.flatMap(namesOf));
  const edited = new Set(files.filter(({ status }) => status !== 'unchanged').flatMap(namesOf));
  const supports = new Map<string, number>();
  const findings: Finding[] = [];
  for (const path of named) {
    const fragility = evidence.fragility(path);
    const omissions: Finding[] = [];
    for (const partner of evidence.partners(path)) {
      const other = partner.path;
      if (edited.has(other)) continue;
      const support = (): number =>
        supports.get(other) ?? (supports.set(other, supportOf(other, named, evidence)).get(other) as number);
      const action = alarmFor(partner, fragility?.tier === 'OBSERVED' && !fragility.weak, support, policy);
      if (!action || exceptions.isSilenced(path, other) || !exists(other)) continue;
      const reasons = [pairReason(path, partner, evidence)];
      const finding: Finding = {
        code: 'omitted-partner',
        path,
        partner: other,
        action,
        score: partner.strength,
        reasons,
      };
      omissions.push(setAside(finding, exceptions.waiverOf(path) ?? exceptions.waiverOf(other)));
    }
    // Once every demand is waived, so is the rest of what is said about the file.
    const waived = omissions.every((one) => one.waived)
      ? (omissions[0]?.waived?.reason ?? exceptions.waiverOf(path))
      : undefined;
    if (fragility) findings.push(setAside(fragileFinding(path, fragility, policy), waived));
    findings.push(...omissions);
  }
  return findings;
}
