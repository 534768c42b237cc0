import { assessChange } from '../gate/assess.js';
import { type ChangeAssessment, compareActions } from '../gate/findings.js';
import { commitsSince } from '../git/changes.js';
import { folderOf } from '../model/path.js';
import { isMined } from '../workspace/format.js';
import type { Subject } from './subject.js';
import { openVerifier, verifyAssessment } from './verify/verify.js';

/** How far the evidence reaches. Null is unknown: another producer does not say, or this clone lacks the commit. */
export interface ArtifactState {
  path: string;
  producer: string;
  commit: string | null;
  commitsBehind: number | null;
  completeHistory: boolean | null;
}

export interface CheckReport extends ChangeAssessment {
  /** Given paths that are in neither the work tree, HEAD nor the artifact. */
  unknown: string[];
  artifact: ArtifactState;
  warnings: string[];
}

async function stateOf({ tree, workspace, place }: Subject): Promise<ArtifactState> {
  const history = isMined(workspace) ? workspace.generated.history : undefined;
  const commit = history?.commit ?? null;
  return {
    path: place,
    producer: workspace.generated.by.name,
    commit,
    commitsBehind: commit === null ? null : ((await commitsSince(tree.root, commit)) ?? null),
    completeHistory: history?.complete ?? null,
  };
}

/** The gate's decision on a change, gravest finding first, with what limits it. */
export async function checkChange(subject: Subject, { verify = false } = {}): Promise<CheckReport> {
  const { tree, workspace, place, paths, rules, outside = [], unknown = [], warnings } = subject;
  // Without the dot, a file named like `C:/a` would be taken for an absolute path.
  const fromRoot = paths.map((path) => `./${path}`);
  const decision = assessChange(workspace, fromRoot, rules);
  let assessments = decision.assessments.toSorted((a, b) => compareActions(a.action, b.action));
  if (verify) {
    const verifier = await openVerifier(tree, folderOf(place));
    assessments = await Promise.all(assessments.map((assessment) => verifyAssessment(assessment, verifier)));
  }
  return { action: decision.action, assessments, outside, unknown, artifact: await stateOf(subject), warnings };
}
