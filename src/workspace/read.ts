import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { decodeText } from '../files/decode.js';
import { readBounded } from '../files/read.js';
import { readInWorkTree } from '../git/work-tree.js';
import { MinerError, messageOf } from '../model/errors.js';
import { isRecord, JsonSyntaxError, parseJson } from '../model/json.js';
import { ARTIFACT_PLACES } from '../model/path.js';
import { FORMAT_VERSION, isMined } from './format.js';
import type { Workspace } from './standard-model.js';

export const MAX_ARTIFACT_BYTES = 64_000_000;
export const SECTIONS: readonly string[] = ['manual', 'generated', 'agents', 'health'];

export function invalidArtifact(name: string, problem: string): MinerError {
  return new MinerError(
    'ARTIFACT_INVALID',
    `${name} is not a valid workspace.json: ${problem}.`,
    'Correct it, or run `workspace-miner generate` (with --force to move it aside).',
  );
}

export function missingArtifact(where: string): MinerError {
  return new MinerError('ARTIFACT_MISSING', `There is no ${where}.`, 'Run `workspace-miner generate`.');
}

/** The artifact of a work tree, at its place or a legacy one. */
export function findArtifact(root: string): string | undefined {
  return ARTIFACT_PLACES.map((place) => join(root, place)).find((file) => existsSync(file));
}

function isOptional(value: unknown, check: (value: unknown) => boolean): boolean {
  return value === undefined || check(value);
}

function isListOfRecords(value: unknown): boolean {
  return Array.isArray(value) && value.every(isRecord);
}

function outlineProblem(document: unknown): string | undefined {
  if (!isRecord(document)) return 'it is not a JSON object';
  const section = SECTIONS.find((key) => !isRecord(document[key]));
  if (section) return `"${section}" is missing or not an object`;
  const { specVersion, fileIndex, coChange, fragility } = document.generated as Record<string, unknown>;
  if (specVersion !== '0.3' && specVersion !== '0.4') return 'generated.specVersion is neither "0.3" nor "0.4"';
  if (!isOptional(fileIndex, isRecord)) return 'generated.fileIndex is not an object';
  if (!isOptional(coChange, isListOfRecords)) return 'generated.coChange is not a list of objects';
  if (!isOptional(fragility, isListOfRecords)) return 'generated.fragility is not a list of objects';
  return undefined;
}

/** Refuses a later version of our own fields, which we could misread or lose. */
export function refuseNewer(document: unknown, name: string): void {
  if (!isRecord(document)) return;
  const workspace = document as Workspace;
  const format: unknown = isMined(workspace) && workspace.generated.history.formatVersion;
  if (typeof format !== 'number' || format <= FORMAT_VERSION) return;
  throw new MinerError('NEWER_FORMAT', `${name} has format ${format}.`, 'Upgrade workspace-miner.');
}

/** Parses JSON, and calls a merge conflict by its name. */
export function parseDocument(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    const marker = text.search(/^<{7}/m);
    throw marker < 0 ? error : new JsonSyntaxError(text, marker, 'a merge conflict');
  }
}

/** Parses an artifact and checks its outline, which is all that a hook has time for. `name` is what errors call it. */
export function parseWorkspace(bytes: Uint8Array, name: string): Workspace {
  let document: unknown;
  try {
    document = parseDocument(decodeText(bytes));
  } catch (error) {
    throw invalidArtifact(name, messageOf(error));
  }
  return checkedOutline(document, name);
}

export function checkedOutline(document: unknown, name: string): Workspace {
  refuseNewer(document, name);
  const problem = outlineProblem(document);
  if (problem) throw invalidArtifact(name, problem);
  const workspace = document as Workspace;
  if (!isMined(workspace)) return workspace;
  const { history, fileIndex } = workspace.generated;
  if (!isRecord(history.gate) || !fileIndex) throw invalidArtifact(name, 'its thresholds or file index are missing');
  return workspace;
}

/** For a file that the user named. */
export function readWorkspaceFile(file: string): Workspace {
  const bytes = readBounded(file, MAX_ARTIFACT_BYTES, 'ARTIFACT_INVALID');
  if (!bytes) throw missingArtifact(file);
  return parseWorkspace(bytes, file);
}

/** The artifact that is on disk in a work tree, if there is one. */
export function readOwnArtifact(root: string): Workspace | undefined {
  const file = findArtifact(root);
  const bytes = file && readInWorkTree(root, relative(root, file), MAX_ARTIFACT_BYTES, 'ARTIFACT_INVALID');
  return file && bytes ? parseWorkspace(bytes, file) : undefined;
}
