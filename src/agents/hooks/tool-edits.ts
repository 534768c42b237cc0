// What a tool call does to files, with their text where the event and the disk can tell it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ChangedFile, type Hunk, sideOf } from '../../change/change-set.js';
import { applyHunks, editedFile, MAX_TEXT_BYTES } from '../../change/edit.js';
import { decodeText } from '../../files/decode.js';
import { isRecord } from '../../model/json.js';
import { textOf, unreadable } from './event.js';

/** As the client gave it. One that is not text for text leaves the file to be judged by its name. */
interface Replacement {
  old: unknown;
  next: unknown;
  all?: unknown;
}

/** What a client tells of an edit that it has made. */
interface Report {
  isNew?: boolean;
  /** The whole text before it. */
  before?: unknown;
  replacements?: readonly Replacement[];
  hunks?: unknown;
}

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
export function withWholeText(file: ChangedFile): ChangedFile {
  const { path, from, status, hunks = [] } = file;
  const before = status === 'deleted' || status === 'unchanged' ? undefined : textOnDisk(from ?? path);
  if (status === 'added') return editedFile(path, before, `${sideOf(hunks, '+')}\n`);
  const after = before === undefined ? undefined : applyHunks(before, hunks);
  return before === undefined || after === undefined ? file : { ...file, texts: { before, after } };
}

export function fileOf(cwd: string, name: unknown): string {
  const path = textOf(name);
  if (path === undefined) throw unreadable('names no file');
  return resolve(cwd, path);
}

function replaced(text: string | undefined, { old, next, all }: Replacement): string | undefined {
  if (typeof old !== 'string' || typeof next !== 'string' || !text?.includes(old)) return undefined;
  return old !== '' && all ? text.replaceAll(old, () => next) : text.replace(old, () => next);
}

/** The text before a replacement. It can be told only where the new words occur once. */
function undone(text: string | undefined, { old, next }: Replacement): string | undefined {
  const isPlaced = typeof next === 'string' && next !== '' && text?.indexOf(next) === text?.lastIndexOf(next);
  return isPlaced ? replaced(text, { old: next, next: old }) : undefined;
}

/** A file that is about to get `content`, or else these replacements. */
export function plannedEdit(path: string, content: unknown, replacements: readonly Replacement[]): ChangedFile {
  const isNew = !existsSync(path);
  const before = isNew ? '' : textOnDisk(path);
  const after = typeof content === 'string' ? content : replacements.reduce(replaced, before);
  if (before === undefined || after === undefined) return { path, status: isNew ? 'added' : 'modified' };
  return editedFile(path, isNew ? undefined : before, after);
}

function isHunk(value: unknown): value is Hunk {
  return isRecord(value) && Array.isArray(value.lines) && value.lines.every((line) => typeof line === 'string');
}

/** The person may have altered the edit before accepting it, so the new text is read from the disk. */
export function madeEdit(path: string, { isNew, before, replacements, hunks }: Report): ChangedFile {
  const after = textOnDisk(path);
  if (isNew) return after === undefined ? { path, status: 'added' } : editedFile(path, undefined, after);
  const old = before ?? replacements?.reduceRight(undone, after);
  if (typeof old === 'string' && after !== undefined) return editedFile(path, old.replaceAll('\r\n', '\n'), after);
  return { path, status: 'modified', ...(Array.isArray(hunks) && hunks.every(isHunk) && { hunks }) };
}
