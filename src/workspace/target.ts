import { basename, join, relative } from 'node:path';
import { realPlace } from '../files/destination.js';
import { existsIn } from '../files/disk.js';
import { locateWorkTree } from '../git/locate.js';
import { readCheckedOut } from '../git/sparse.js';
import { placeInWorkTree } from '../git/work-tree.js';
import { ARTIFACT_PATH, ARTIFACT_PLACES } from '../model/path.js';
import { findArtifact, MAX_ARTIFACT_BYTES } from './read.js';
import { readStored } from './stored-file.js';

export interface Target {
  /** The work tree; undefined in a bare repository. */
  root: string | undefined;
  /** An absolute path. Default: .agents/workspace.json under the root. */
  out?: string;
  /** Move a broken file aside instead of refusing it. */
  force: boolean;
  /** The work tree's artifact, when a sparse checkout keeps it in the index alone. */
  hidden?: Source;
}

export interface Place {
  /** The file as the user knows it. */
  file: string;
  /** Where symlinks lead from there. */
  destination: string;
  /** The root, when the file is that work tree's own artifact. */
  home?: string;
  hidden?: Source;
}

/** The file to take over. */
export interface Source {
  name: string;
  bytes: Buffer;
  atLegacyPlace: boolean;
  mayBeFlat: boolean;
}

export function placeOfTarget({ root, out, hidden }: Target): Place | undefined {
  if (root !== undefined && (out === undefined || out === join(root, ARTIFACT_PATH))) {
    const file = join(root, ARTIFACT_PATH);
    return { file, destination: out ? realPlace(out) : placeInWorkTree(root, ARTIFACT_PATH), home: root, hidden };
  }
  return out === undefined ? undefined : { file: out, destination: realPlace(out) };
}

/** The first artifact that readers would find, if it is outside the cone of a sparse checkout. */
export async function hiddenArtifact(root: string): Promise<Source | undefined> {
  const tree = locateWorkTree(root);
  for (const name of ARTIFACT_PLACES) {
    if (existsIn(root, name)) return undefined;
    const bytes = await readCheckedOut(tree, name, MAX_ARTIFACT_BYTES, 'BAD_FILE');
    if (bytes) return { name, bytes, atLegacyPlace: name !== ARTIFACT_PATH, mayBeFlat: true };
  }
  return undefined;
}

/** The file at the place, whose `bytes` were just read, or else a hidden one, or one at a legacy place. */
export function sourceAt({ file, destination, home, hidden }: Place, bytes: Buffer | undefined): Source | undefined {
  if (bytes) {
    // A link may lead to another tool's file, such as Nx's workspace.json in the root.
    const mayBeFlat =
      home !== undefined && destination !== join(home, 'workspace.json') && basename(destination) === basename(file);
    return { name: home === undefined ? file : ARTIFACT_PATH, bytes, atLegacyPlace: false, mayBeFlat };
  }
  if (hidden) return hidden;
  const legacy = home === undefined ? undefined : findArtifact(home);
  if (home === undefined || legacy === undefined || legacy === file) return undefined;
  const name = relative(home, legacy);
  const found = readStored(placeInWorkTree(home, name));
  return found && { name, bytes: found, atLegacyPlace: true, mayBeFlat: true };
}
