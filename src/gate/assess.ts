import { MinerError } from '../model/errors.js';
import { isInManual, type Partner } from '../model/evidence.js';
import type { PathContext } from '../model/path.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import {
  type Action,
  type Assessment,
  type ChangeAssessment,
  gravest,
  type Omission,
  type Waiver,
} from './findings.js';
import { Lookup } from './lookup.js';
import { alarmAt, alarmLevels, supportFor } from './scores.js';
import { describeFinding } from './wording.js';

export interface AssessOptions extends PathContext {
  /** Whether a file is still there. Default: whether the artifact indexes it, if its index is complete. */
  exists?: (path: string) => boolean;
  /** Pairs that never raise an alarm. Default: those in force when the artifact was mined. */
  silence?: readonly (readonly string[])[];
  waivers?: readonly Waiver[];
}

interface Rules {
  changed: ReadonlySet<string>;
  support(path: string): number;
  exists(path: string): boolean;
  isSilenced(a: string, b: string): boolean;
  waiverOf(path: string): string | undefined;
}

function rulesFor(workspace: Workspace, lookup: Lookup, changed: ReadonlySet<string>, options: AssessOptions): Rules {
  const history = isMined(workspace) ? workspace.generated.history : undefined;
  const stored = history?.settings?.silence as string[][] | undefined;
  const normal = (path: string): string | undefined => lookup.normalise(path, { root: '/' });
  const silenced = (options.silence ?? stored ?? []).map((pair) => pair.map(normal));
  const { partners, changeCount } = lookup.generated;
  return {
    changed,
    support: supportFor(
      [...changed].map((path) => ({ partners: partners(path), changeCount: changeCount(path) ?? 0 })),
    ),
    exists: options.exists ?? (history?.allFilesIndexed ? lookup.generated.has : () => true),
    isSilenced: (a, b) => silenced.some((pair) => pair.includes(a) && pair.includes(b)),
    waiverOf: (path) => options.waivers?.findLast((waiver) => normal(waiver.path) === path)?.reason,
  };
}

function alarmFor(partner: Partner, evidenced: boolean, lookup: Lookup, rules: Rules): Omission['action'] | undefined {
  if (isInManual(partner)) return evidenced ? 'deny' : 'warn';
  return alarmAt(alarmLevels(partner, rules.support(partner.path), evidenced), lookup.generated.thresholds);
}

function omissionsOf(path: string, evidenced: boolean, lookup: Lookup, rules: Rules): Omission[] {
  return lookup.partners(path).flatMap((partner): Omission[] => {
    if (rules.changed.has(partner.path) || rules.isSilenced(path, partner.path)) return [];
    const action = alarmFor(partner, evidenced, lookup, rules);
    if (!action || !rules.exists(partner.path)) return [];
    const waived = rules.waiverOf(path) ?? rules.waiverOf(partner.path);
    return [{ ...partner, action, ...(waived !== undefined && { waived }) }];
  });
}

function assessFile(path: string, lookup: Lookup, rules: Rules): Assessment {
  const fragility = lookup.fragility(path);
  const evidenced = fragility?.tier === 'OBSERVED';
  const omissions = omissionsOf(path, evidenced, lookup, rules);
  const standing = omissions.filter((omission) => omission.waived === undefined);
  const ownAction: Action = fragility ? (evidenced ? 'warn' : 'annotate') : 'none';
  const waived = standing.length > 0 ? undefined : (omissions[0]?.waived ?? (fragility && rules.waiverOf(path)));
  const finding = {
    path,
    action: waived === undefined ? gravest([ownAction, ...standing.map(({ action }) => action)]) : 'annotate',
    fragile: fragility !== undefined,
    tier: fragility?.tier ?? null,
    ...(fragility && { reason: fragility.reason }),
    evidence: fragility?.evidence ?? [],
    missingPartners: omissions.map((omission) => omission.path),
    omissions,
    ...(waived !== undefined && { waived }),
  };
  return { ...finding, message: describeFinding(finding, fragility, lookup.generated.changeCount(path)) };
}

/** The one decision function: what the recorded evidence says about changing these files, and no others, together. */
export function assessChange(
  workspace: Workspace,
  paths: readonly string[],
  options: AssessOptions = {},
): ChangeAssessment {
  if (!Array.isArray(paths)) throw new MinerError('BAD_ARGUMENT', '`paths` is not an array.', 'Pass a list of paths.');
  const lookup = new Lookup(workspace);
  const changed = new Set<string>();
  const outside: string[] = [];
  for (const given of paths) {
    const path = lookup.normalise(given, options);
    if (path === undefined) outside.push(given);
    else changed.add(path);
  }
  const rules = rulesFor(workspace, lookup, changed, options);
  const assessments = [...changed].map((path) => assessFile(path, lookup, rules));
  return { action: gravest(assessments.map(({ action }) => action)), assessments, outside };
}
