// What an edit does to a file's text. A pre-edit hook comes this way, so nothing here compares line by line.

import { haveSameCode } from '../syntax/same-code.js';
import { type ChangedFile, type Hunk, sideOf, type Texts } from './change-set.js';

/** The text of a larger file is not read. */
export const MAX_TEXT_BYTES = 1_000_000;

/** A file that is about to get this text. Without `before` it is new. */
export function editedFile(path: string, before: string | undefined, after: string): ChangedFile {
  const status = before === undefined ? 'added' : before === after ? 'unchanged' : 'modified';
  const isSmall = Math.max(before?.length ?? 0, after.length) <= MAX_TEXT_BYTES;
  return isSmall ? { path, status, texts: { before: before ?? '', after } } : { path, status };
}

/** The text after some hunks, each placed by its line number or else by its content. Undefined if one does not fit. */
export function applyHunks(before: string, hunks: readonly Hunk[]): string | undefined {
  const text = `\n${before.replaceAll('\r\n', '\n').replace(/(?<=[^\n])$/, '\n')}`;
  let [result, at, line, lineStart] = ['', 0, 1, 0];
  for (const hunk of hunks) {
    const [old, next] = ['-', '+'].map((mark) =>
      hunk.lines.flatMap((one) => (one[0] === ' ' || one[0] === mark ? `${one.slice(1)}\n` : [])).join(''),
    );
    for (; line < hunk.oldStart && lineStart < text.length - 1; line++) lineStart = text.indexOf('\n', lineStart + 1);
    const isPlaced = hunk.oldStart > 0 && lineStart >= at && text.startsWith(old, lineStart + 1);
    const found = isPlaced ? lineStart : old === '' ? text.length - 1 : text.indexOf(`\n${old}`, at);
    if (found < 0) return undefined;
    result += text.slice(at + 1, found + 1) + next;
    at = found + old.length;
  }
  return result + text.slice(at + 1);
}

/** The whole texts where they are known, or else what the hunks show of them. */
export function textsOf({ texts, hunks = [] }: ChangedFile): Texts | undefined {
  return texts ?? (hunks.length > 0 ? { before: sideOf(hunks, '-'), after: sideOf(hunks, '+') } : undefined);
}

/** Sets `isCosmetic` where it holds. Hunks alone do not show whether they lie in a string, so they count as code. */
export async function markCosmetic(files: readonly ChangedFile[]): Promise<void> {
  for (const file of files) {
    const { path, status, texts } = file;
    if (texts && (status === 'modified' || status === 'renamed'))
      file.isCosmetic ??= await haveSameCode(path, texts.before, texts.after);
  }
}

/** The first line of the new text that differs from the old; undefined when the edit is not known. */
export function firstChangedLine({ texts, hunks = [] }: ChangedFile): number | undefined {
  if (!texts)
    return hunks[0]?.newStart ? hunks[0].newStart + hunks[0].lines.findIndex((line) => line[0] !== ' ') : undefined;
  const [before, after] = [texts.before, texts.after].map((text) => text.replace(/\n$/, '').split('\n'));
  const index = after.findIndex((line, at) => line !== before[at]);
  return index < 0 ? after.length : index + 1;
}
