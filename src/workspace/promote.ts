// Writes mined evidence into `manual`, the only place where the standard's other readers look.
import { relative } from 'node:path';
import { placeInWorkTree } from '../git/work-tree.js';
import { MinerError } from '../model/errors.js';
import type { Evidence } from '../model/evidence.js';
import { JsonSyntaxError } from '../model/json.js';
import { ARTIFACT_PATH } from '../model/path.js';
import { appendToManual } from './manual-edit.js';
import { findArtifact, missingArtifact, parseWorkspace } from './read.js';
import type { Workspace } from './standard-model.js';
import { decodeStored, updateStored } from './stored-file.js';
import { manualProblem, requireValid } from './validate.js';

interface Marked {
  /** The fingerprints of the texts as they were written. */
  promoted: string[];
}

export interface Additions {
  fragileFiles: (Marked & { path: string; reason: string; score?: number; evidence: Omit<Evidence, 'source'>[] })[];
  coChangePatterns: (Marked & { files: [string, string]; note: string })[];
  /** Files that get no entry in `fragileFiles`. */
  skipped: { path: string; reason: SkipReason }[];
}

export type SkipReason = 'no-evidence' | 'already-listed' | 'listed-without-evidence';

export interface Promotion extends Additions {
  /** From the root. */
  file: string;
  written: boolean;
  /** What the standard's schema rejects among the entries that were there before. */
  manualProblem?: string;
}

function withAdditions(bytes: Buffer, file: string, { fragileFiles, coChangePatterns }: Additions): string {
  try {
    const text = decodeStored(bytes);
    // Tried on the text as it is first, so that a refusal names a line of the file on disk.
    appendToManual(text, 'coChangePatterns', coChangePatterns);
    return appendToManual(appendToManual(text, 'fragileFiles', fragileFiles), 'coChangePatterns', coChangePatterns);
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new MinerError('ARTIFACT_INVALID', `Cannot add to ${file}: ${error.message}.`, 'Correct it, and try again.');
  }
}

/** Adds to `manual` what `choose` picks from the artifact that is on disk at that moment. */
export function addToManual(
  root: string,
  choose: (workspace: Workspace) => Additions,
  write: boolean,
): Promise<Promotion> {
  const found = findArtifact(root);
  const file = found ? relative(root, found) : ARTIFACT_PATH;
  return updateStored<Promotion>(placeInWorkTree(root, file), (bytes) => {
    if (!bytes) throw missingArtifact(file);
    const workspace = parseWorkspace(bytes, file);
    requireValid(workspace, file);
    const additions = choose(workspace);
    const adds = additions.fragileFiles.length + additions.coChangePatterns.length > 0;
    const text = adds ? withAdditions(bytes, file, additions) : undefined;
    const result = { file, written: write && adds, ...additions, manualProblem: manualProblem(workspace.manual) };
    return { result, text: write ? text : undefined };
  });
}
