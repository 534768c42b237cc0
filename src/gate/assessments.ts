// The findings summed up file by file, for callers that ask about files.
import { namesOf } from '../change/change-set.js';
import type { Facts } from '../facts/facts.js';
import { groupedBy } from '../model/grouped.js';
import { compareText } from '../model/text.js';
import {
  type Assessment,
  type ChangeAssessment,
  type Finding,
  gravest,
  gravestFirst,
  type Omission,
  partnersIn,
  type Related,
} from './findings.js';
import { describeAssessment } from './wording.js';

function omissionsOf(finding: Finding, path: string): Omission[] {
  const { action, waived, score, reasons } = finding;
  const pair = reasons.filter((reason) => reason.kind === 'co-change').find((reason) => reason.path === path);
  const { source = 'mined' } = pair ?? reasons.find((reason) => reason.kind === 'new-file') ?? {};
  const { strength = score, count, tooling = false } = pair ?? {};
  const raised = waived?.action ?? action;
  return (raised === 'annotate' ? [] : partnersIn(finding)).map((partner) => ({
    path: partner,
    source,
    strength,
    ...(count !== undefined && { count }),
    tooling,
    action: raised as Omission['action'],
    ...(waived && { waived: waived.reason }),
  }));
}

function assessmentOf(path: string, unsorted: readonly Finding[], { recorded }: Facts): Assessment {
  const strength = (finding: Finding): number => omissionsOf(finding, path)[0]?.strength ?? 0;
  const findings = gravestFirst(
    unsorted.toSorted((a, b) => strength(b) - strength(a) || compareText(a.partner ?? '', b.partner ?? '')),
  );
  const fragility = recorded.fragility(path);
  const omissions = findings.flatMap((finding) => omissionsOf(finding, path));
  const waived = findings.every((finding) => finding.waived) ? findings.at(-1)?.waived?.reason : undefined;
  return {
    path,
    action: gravest(findings.map(({ action }) => action)),
    fragile: fragility !== undefined,
    tier: fragility?.tier ?? null,
    ...(fragility && { reason: fragility.reason }),
    evidence: fragility?.evidence ?? [],
    missingPartners: omissions.map((omission) => omission.path),
    omissions,
    ...(waived !== undefined && { waived }),
    message: describeAssessment(path, findings),
  };
}

/** A partner that several files ask for is one finding, and an omission of each. */
function causesOf({ path, reasons, action }: Finding): Set<string> {
  return new Set([
    path,
    ...reasons.flatMap((reason) => (reason.kind === 'co-change' && action !== 'deny' ? reason.path : [])),
  ]);
}

export function summedUp(findings: Finding[], related: Related[], facts: Facts): ChangeAssessment {
  const byPath = groupedBy(
    findings.flatMap((finding) => [...causesOf(finding)].map((path) => ({ path, finding }))),
    ({ path }) => path,
  );
  const assessments = [...new Set(facts.change.files.flatMap(namesOf))].map((path) =>
    assessmentOf(path, byPath.get(path)?.map(({ finding }) => finding) ?? [], facts),
  );
  return { action: gravest(findings.map(({ action }) => action)), assessments, findings, related, outside: [] };
}
