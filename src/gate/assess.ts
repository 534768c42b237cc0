// Puts a change to the gate with an artifact as its evidence, and sums the findings up file by file.
import { type ChangeSet, namedChange, namesOf } from '../change/change-set.js';
import { MinerError } from '../model/errors.js';
import type { PathContext } from '../model/path.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import { exceptionsOf } from './exceptions.js';
import {
  type Assessment,
  type ChangeAssessment,
  type Finding,
  gravest,
  gravestFirst,
  type Omission,
  type Related,
  type Waiver,
} from './findings.js';
import { judge, type Rules } from './judge.js';
import { Lookup } from './lookup.js';
import { relatedByNames } from './related.js';
import { describeAssessment } from './wording.js';

export interface AssessOptions extends PathContext {
  /** Whether a file is still there. Default: whether the artifact indexes it, if its index is complete. */
  exists?: (path: string) => boolean;
  /** Pairs that never raise an alarm. Default: those in force when the artifact was mined. */
  silence?: readonly (readonly string[])[];
  /** Whether mined fragility warns by itself. Default: as the artifact records. */
  warnOnFragile?: boolean;
  waivers?: readonly Waiver[];
}

export interface ArtifactRules extends Rules {
  evidence: Lookup;
}

export function rulesOf(
  workspace: Workspace,
  { silence, warnOnFragile, waivers = [] }: AssessOptions = {},
): ArtifactRules {
  const evidence = new Lookup(workspace);
  const stored = isMined(workspace) ? (workspace.generated.history.settings?.silence as string[][]) : undefined;
  const { policy } = evidence.generated;
  return {
    evidence,
    policy: warnOnFragile === undefined ? policy : { ...policy, fragile: warnOnFragile ? 'warn' : 'annotate' },
    exceptions: exceptionsOf(silence ?? stored ?? [], waivers, (path) => evidence.normalise(path, { root: '/' })),
  };
}

function omissionOf({ partner, action, waived, score, reasons }: Finding): Omission[] {
  if (partner === null) return [];
  const pair = reasons.find((reason) => reason.kind === 'co-change');
  const { source = 'mined' } = pair ?? reasons.find((reason) => reason.kind === 'new-file') ?? {};
  const { strength = score, count, tooling = false } = pair ?? {};
  const raised = (waived?.action ?? action) as Omission['action'];
  return [
    {
      path: partner,
      source,
      strength,
      ...(count !== undefined && { count }),
      tooling,
      action: raised,
      ...(waived && { waived: waived.reason }),
    },
  ];
}

function assessmentOf(path: string, findings: readonly Finding[], evidence: Lookup): Assessment {
  const fragility = evidence.fragility(path);
  const omissions = findings.flatMap(omissionOf);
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

export function findingsByPath(findings: readonly Finding[]): Map<string, Finding[]> {
  const byPath = new Map<string, Finding[]>();
  for (const finding of findings) byPath.set(finding.path, [...(byPath.get(finding.path) ?? []), finding]);
  return byPath;
}

export function summedUp(
  change: ChangeSet,
  findings: Finding[],
  related: Related[],
  evidence: Lookup,
): ChangeAssessment {
  const byPath = findingsByPath(findings);
  const assessments = [...new Set(change.files.flatMap(namesOf))].map((path) =>
    assessmentOf(path, byPath.get(path) ?? [], evidence),
  );
  const action = gravest(findings.map((finding) => finding.action));
  return { action, assessments, findings: gravestFirst(findings), related, outside: [] };
}

export function assess(change: ChangeSet, rules: ArtifactRules): ChangeAssessment {
  return summedUp(change, judge(change, rules), relatedByNames(change, rules), rules.evidence);
}

/** What the recorded evidence says about changing these files, and no others, together. */
export function assessChange(
  workspace: Workspace,
  paths: readonly string[],
  options: AssessOptions = {},
): ChangeAssessment {
  if (!Array.isArray(paths)) throw new MinerError('BAD_ARGUMENT', '`paths` is not an array.', 'Pass a list of paths.');
  const rules = rulesOf(workspace, options);
  const normal = paths.map((path) => rules.evidence.normalise(path, options));
  const isComplete = isMined(workspace) && workspace.generated.history.allFilesIndexed;
  const exists = options.exists ?? (isComplete ? rules.evidence.generated.has : () => true);
  const change = namedChange(
    normal.filter((path) => path !== undefined),
    exists,
  );
  // A complete index lacks no file but a new one.
  for (const file of change.files) if (isComplete && !rules.evidence.generated.has(file.path)) file.status = 'added';
  return { ...assess(change, rules), outside: paths.filter((_, index) => normal[index] === undefined) };
}
