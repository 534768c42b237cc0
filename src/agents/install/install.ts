import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../files/write.js';
import type { WorkTree } from '../../git/locate.js';
import { placeInWorkTree } from '../../git/work-tree.js';
import { loadSettings } from '../../workspace/checked-out.js';
import type { Client } from '../clients/index.js';
import { DEFAULT_FRAME, framePath } from '../frame.js';
import { filesOf } from './client-files.js';
import { bodyOf, type ConfigFile, readConfig, understood } from './config-file.js';
import { dropOriginal, keepOriginal, type Original, originalOf } from './originals.js';

/** A file's text before and after; undefined where it does not exist. */
export interface FileEdit {
  path: string;
  before: string | undefined;
  after: string | undefined;
  original?: Original;
  /** What was left alone because a person wrote it. */
  remarks?: string[];
}

function edited(file: ConfigFile, text: string, edit: (body: string) => string): string {
  const body = bodyOf(text);
  return text.slice(0, text.length - body.length) + understood(file.path, () => edit(body));
}

function stripped(file: ConfigFile, text: string): string | undefined {
  const rest = edited(file, text, file.remove);
  return rest !== text && bodyOf(rest).trim() === file.blank.trim() ? undefined : rest;
}

function addition({ root }: WorkTree, file: ConfigFile): FileEdit {
  const before = readConfig(root, file.path);
  const after = edited(file, before ?? '', (body) => file.add(body.trim() === '' ? file.blank : body));
  if (before === undefined && after === file.blank) return { path: file.path, before, after: undefined };
  if (before === undefined || before === after || stripped(file, before) !== before)
    return { path: file.path, before, after };
  const rest = stripped(file, after);
  return { path: file.path, before, after, ...(rest !== before && { original: { text: before, stripped: rest } }) };
}

function removal(tree: WorkTree, file: ConfigFile): FileEdit {
  const before = readConfig(tree.root, file.path);
  const rest = before && stripped(file, before);
  const original = rest === before ? undefined : originalOf(tree, file.path);
  return { path: file.path, before, after: original && original.stripped === rest ? original.text : rest };
}

/** An enabled frame that is missing gets the default text. From then on it is the project's, and is never removed. */
async function frameEdits(root: string): Promise<FileEdit[]> {
  const path = framePath(await loadSettings(root));
  if (path === undefined || existsSync(placeInWorkTree(root, path))) return [];
  return [{ path, before: undefined, after: DEFAULT_FRAME }];
}

/** Reads and checks every file before any is written, so that one broken file leaves them all untouched. */
export async function planInstall(tree: WorkTree, client: Client, remove: boolean): Promise<FileEdit[]> {
  const edits = filesOf(tree, client).flatMap((file) => {
    const edit = remove ? removal(tree, file) : addition(tree, file);
    const isNeedless = !remove && edit.after === undefined;
    return isNeedless ? [] : [{ ...edit, remarks: file.remarks?.(bodyOf(edit.after ?? '')) }];
  });
  return remove ? edits : [...edits, ...(await frameEdits(tree.root))];
}

function deleteFile(root: string, path: string): void {
  const file = placeInWorkTree(root, path);
  rmSync(file);
  if (file !== join(root, path)) return;
  for (let folder = dirname(file); readdirSync(folder).length === 0; folder = dirname(folder)) rmdirSync(folder);
}

export async function applyEdits(tree: WorkTree, edits: readonly FileEdit[], remove: boolean): Promise<void> {
  for (const { path, before, after, original } of edits) {
    if (after === before) continue;
    // Without a writable git folder, removal still takes our entries out.
    if (original) await keepOriginal(tree, path, original).catch(() => undefined);
    if (after === undefined) deleteFile(tree.root, path);
    else await writeAtomically(placeInWorkTree(tree.root, path), after);
    if (remove || before === undefined) dropOriginal(tree, path);
  }
}
