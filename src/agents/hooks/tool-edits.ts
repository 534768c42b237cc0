// What a tool call does to files, with their text where the event and the disk can tell it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { filesOfPatch, filesOfScript } from '../../change/agent-patch.js';
import { type ChangedFile, type Hunk, sideOf } from '../../change/change-set.js';
import { applyHunks, editedFile, MAX_TEXT_BYTES } from '../../change/edit.js';
import { decodeText } from '../../files/decode.js';
import { isRecord } from '../../model/json.js';
import type { Client } from '../clients.js';
import { commandOf, type HookEvent, textOf, unreadable } from './event.js';

type Fields = Record<string, unknown>;

/** A file whose text cannot be had is judged by its name. */
function textOnDisk(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_TEXT_BYTES
      ? decodeText(readFileSync(file)).replaceAll('\r\n', '\n')
      : undefined;
  } catch {
    return undefined;
  }
}

/** A hunk alone does not show that it lies within a comment, or which part of a manifest it is in. */
function withWholeText(file: ChangedFile): ChangedFile {
  const { path, from, status, hunks = [] } = file;
  const before = status === 'deleted' || status === 'unchanged' ? undefined : textOnDisk(from ?? path);
  if (status === 'added') return editedFile(path, before, `${sideOf(hunks, '+')}\n`);
  const after = before === undefined ? undefined : applyHunks(before, hunks);
  return before === undefined || after === undefined ? file : { ...file, texts: { before, after } };
}

function replaced(text: string | undefined, edit: unknown): string | undefined {
  const { old_string: old, new_string: next, replace_all, allow_multiple } = isRecord(edit) ? edit : ({} as Fields);
  if (typeof old !== 'string' || typeof next !== 'string' || !text?.includes(old)) return undefined;
  return old !== '' && (replace_all || allow_multiple)
    ? text.replaceAll(old, () => next)
    : text.replace(old, () => next);
}

function plannedEdit(path: string, input: Fields): ChangedFile {
  const isNew = !existsSync(path);
  const before = isNew ? '' : textOnDisk(path);
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  const after = typeof input.content === 'string' ? input.content : edits.reduce(replaced, before);
  if (before === undefined || after === undefined) return { path, status: isNew ? 'added' : 'modified' };
  return editedFile(path, isNew ? undefined : before, after);
}

function isHunk(value: unknown): value is Hunk {
  return isRecord(value) && Array.isArray(value.lines) && value.lines.every((line) => typeof line === 'string');
}

/** The person may have altered the edit before accepting it, so this reads what the client says that it wrote. */
function madeEdit(path: string, response: Fields): ChangedFile {
  const shown = isRecord(response.returnDisplay) ? response.returnDisplay : {};
  const [before, after] = [response.originalFile ?? shown.originalContent, textOnDisk(path)];
  if (response.type === 'create' || shown.isNewFile === true || response.oldString === '')
    return after === undefined ? { path, status: 'added' } : editedFile(path, undefined, after);
  if (typeof before === 'string' && after !== undefined)
    return editedFile(path, before.replaceAll('\r\n', '\n'), after);
  const { structuredPatch: hunks } = response;
  return { path, status: 'modified', ...(Array.isArray(hunks) && hunks.every(isHunk) && { hunks }) };
}

/** The files, by absolute path, that a tool call is about to change or has changed. */
export function editedFiles({ moment, tool, input, response, cwd }: HookEvent, client: Client): ChangedFile[] {
  if (tool === undefined) throw unreadable('has no tool_name');
  if (!client.editTools.includes(tool) || response.error) return [];
  if (client.editsManyFiles) {
    if (moment === 'after-edit') return [];
    const read = tool === client.shellTool ? filesOfScript : filesOfPatch;
    return read(commandOf(input), resolve(cwd, textOf(input.workdir) ?? '.')).map(withWholeText);
  }
  const name = textOf(input.file_path) ?? textOf(input.notebook_path);
  if (name === undefined) throw unreadable('names no file');
  const path = resolve(cwd, name);
  return [moment === 'after-edit' ? madeEdit(path, response) : plannedEdit(path, input)];
}
