import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findRepository, locateWorkTree } from '../git/locate.js';
import { placeInWorkTree } from '../git/work-tree.js';
import { ARTIFACT_PATH } from '../model/path.js';
import { loadArtifact } from './checked-out.js';
import { findArtifact, readWorkspaceFile } from './read.js';
import type { Workspace } from './standard-model.js';
import { requireValid } from './validate.js';

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it will name the cause.
    return false;
  }
}

/** The artifact that a path means: the file itself, or that of the repository around a folder, if it may be read. */
export function artifactAt(path: string): string {
  if (!isFolder(path)) return path;
  const root = findRepository(path)?.root;
  const file = findArtifact(root ?? path) ?? join(root ?? path, ARTIFACT_PATH);
  if (root !== undefined) placeInWorkTree(root, relative(root, file));
  return file;
}

/** Reads and validates an artifact, given the file itself or any folder of its repository. */
export async function loadWorkspace(path: string = '.'): Promise<Workspace> {
  const file = artifactAt(path);
  const isCheckout = file !== path && findRepository(path)?.root !== undefined;
  const workspace = isCheckout ? (await loadArtifact(locateWorkTree(path))).workspace : readWorkspaceFile(file);
  requireValid(workspace, file);
  return workspace;
}
