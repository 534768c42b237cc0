// The artifact and the settings as a work tree has them, also outside the cone of a sparse checkout.
import { join } from 'node:path';
import { locateWorkTree, type WorkTree } from '../git/locate.js';
import { readCheckedOut } from '../git/sparse.js';
import { ARTIFACT_PATH, ARTIFACT_PLACES, SETTINGS_PATH } from '../model/path.js';
import { MAX_SETTINGS_BYTES, type Settings, settingsFrom } from '../settings/settings.js';
import { MAX_ARTIFACT_BYTES, missingArtifact, parseWorkspace } from './read.js';
import type { Workspace } from './standard-model.js';

export interface Artifact {
  /** From the repository root. */
  place: string;
  workspace: Workspace;
}

export async function loadSettings(root: string): Promise<Settings> {
  return settingsFrom(await readCheckedOut(locateWorkTree(root), SETTINGS_PATH, MAX_SETTINGS_BYTES, 'BAD_SETTINGS'));
}

/** The artifact at the first of its places that `read` finds, checked in outline. `prefix` starts its name in errors. */
export async function firstArtifact(
  read: (path: string, limit: number, code: 'ARTIFACT_INVALID') => Promise<Buffer | undefined>,
  prefix: string,
): Promise<Artifact | undefined> {
  for (const place of ARTIFACT_PLACES) {
    const bytes = await read(place, MAX_ARTIFACT_BYTES, 'ARTIFACT_INVALID');
    if (bytes) return { place, workspace: parseWorkspace(bytes, prefix + place) };
  }
  return undefined;
}

export function findCheckedOut(tree: WorkTree): Promise<Artifact | undefined> {
  return firstArtifact((...file) => readCheckedOut(tree, ...file), join(tree.root, '/'));
}

export async function loadArtifact(tree: WorkTree): Promise<Artifact> {
  const artifact = await findCheckedOut(tree);
  if (artifact) return artifact;
  throw missingArtifact(join(tree.root, ARTIFACT_PATH));
}
