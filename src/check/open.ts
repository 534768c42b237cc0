// The door to the gate: its artifact, settings and waivers. A pre-edit hook comes this way, so little is loaded.
import { join } from 'node:path';
import type { ChangeSet } from '../change/change-set.js';
import { assess, type Known, knownFrom } from '../gate/assess.js';
import type { ChangeAssessment, Waiver } from '../gate/findings.js';
import { locateWorkTree, type WorkTree } from '../git/locate.js';
import type { Settings } from '../settings/settings.js';
import { type Artifact, loadArtifact, loadSettings } from '../workspace/checked-out.js';
import { readWaivers } from './waivers/local.js';

export interface Gate extends Artifact {
  tree: WorkTree;
  settings: Settings;
  waivers: Waiver[];
}

/** The gate of the work tree around a folder, with an artifact that is valid throughout. `known` parts are not read. */
export async function openGate(start: string, known: { artifact?: Artifact; waivers?: Waiver[] } = {}): Promise<Gate> {
  const tree = locateWorkTree(start);
  const artifact = known.artifact ?? (await loadArtifact(tree));
  if (!known.artifact)
    (await import('../workspace/validate.js')).requireValid(artifact.workspace, join(tree.root, artifact.place));
  const [settings, waivers] = await Promise.all([loadSettings(tree.root), known.waivers ?? readWaivers(tree)]);
  return { tree, ...artifact, settings, waivers };
}

export function knownTo({ workspace, settings, waivers }: Gate): Known {
  return knownFrom(workspace, { ...settings, waivers });
}

/** What the artifact says of a change. */
export function assessByArtifact(gate: Gate, change: ChangeSet): ChangeAssessment {
  return assess(change, knownTo(gate));
}
