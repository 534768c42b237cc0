// The gate with an artifact as its only evidence.
import { type ChangeSet, namedChange } from '../change/change-set.js';
import type { Facts } from '../facts/facts.js';
import { Lookup } from '../facts/lookup.js';
import { MinerError } from '../model/errors.js';
import type { PathContext } from '../model/path.js';
import type { Settings } from '../settings/settings.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import { summedUp } from './assessments.js';
import type { ChangeAssessment, Waiver } from './findings.js';
import { judgeByArtifact } from './gate.js';
import { type Policy, policyOf } from './policy.js';
import { relatedByArtifact } from './related.js';

export interface AssessOptions extends PathContext {
  /** Whether a file is still there. Default: whether the artifact indexes it, if its index is complete. */
  exists?: (path: string) => boolean;
  /** Pairs that never raise an alarm. Default: those in force when the artifact was mined. */
  silence?: readonly (readonly string[])[];
  /** Each rule's severity, by its code. Default: those in force when the artifact was mined. */
  rules?: Settings['rules'];
  /** Whether mined fragility warns by itself. Default: as the artifact records. */
  warnOnFragile?: boolean;
  waivers?: readonly Waiver[];
}

/** All that the gate knows before it is given a change. */
export interface Known extends Pick<Facts, 'thresholds' | 'settings'> {
  recorded: Lookup;
  policy: Policy;
  /** The artifact's commit, if it names one. */
  minedAt: string | null;
}

export function minedAt(workspace: Workspace): string | null {
  return isMined(workspace) ? workspace.generated.history.commit : null;
}

export function knownFrom(workspace: Workspace, options: AssessOptions & Facts['settings'] = {}): Known {
  const recorded = new Lookup(workspace);
  const history = isMined(workspace) ? workspace.generated.history : undefined;
  const {
    silence = history?.settings?.silence,
    rules = history?.settings?.rules,
    waivers,
    warnThreshold,
    generators,
  } = options;
  const { warnOnFragile = history?.policy?.fragile === 'warn' } = options;
  return {
    recorded,
    minedAt: minedAt(workspace),
    thresholds: recorded.generated.thresholds,
    settings: { warnOnFragile, warnThreshold, generators },
    policy: policyOf({ silence, rules, waivers }, (path) => recorded.normalise(path, { root: '/' })),
  };
}

export function assess(change: ChangeSet, { policy, ...known }: Known): ChangeAssessment {
  const facts = { change, ...known };
  return summedUp(judgeByArtifact(facts, policy), relatedByArtifact(facts, policy), facts);
}

/** What the recorded evidence says about changing these files, and no others, together. */
export function assessChange(
  workspace: Workspace,
  paths: readonly string[],
  options: AssessOptions = {},
): ChangeAssessment {
  if (!Array.isArray(paths)) throw new MinerError('BAD_ARGUMENT', '`paths` is not an array.', 'Pass a list of paths.');
  const known = knownFrom(workspace, options);
  const { generated } = known.recorded;
  const normal = paths.map((path) => known.recorded.normalise(path, options));
  const isComplete = isMined(workspace) && workspace.generated.history.allFilesIndexed;
  const change = namedChange(
    normal.filter((path) => path !== undefined),
    options.exists ?? (isComplete ? generated.has : () => true),
  );
  // A complete index lacks no file but a new one.
  for (const file of change.files) if (isComplete && !generated.has(file.path)) file.status = 'added';
  return { ...assess(change, known), outside: paths.filter((_, index) => normal[index] === undefined) };
}
