import type { AssessOptions } from '../gate/assess.js';
import type { WorkTree } from '../git/locate.js';
import type { Workspace } from '../workspace/standard-model.js';

/** A change, with the artifact and the rules that judge it. */
export interface Subject {
  tree: WorkTree;
  workspace: Workspace;
  /** The artifact's path from the repository root. */
  place: string;
  /** From the repository root. */
  paths: string[];
  rules: AssessOptions;
  /** Given paths that could not be judged. */
  outside?: string[];
  unknown?: string[];
  warnings: string[];
}
