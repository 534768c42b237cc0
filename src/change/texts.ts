// Reads the text of changed files, within bounds.
import { isUtf8 } from 'node:buffer';
import { decodeText, markedEncoding } from '../files/decode.js';
import type { Git } from '../git/git.js';
import type { Change } from '../model/commit.js';
import { type ChangedFile, namesOf } from './change-set.js';
import { readContents } from './contents.js';
import { applyHunks, MAX_TEXT_BYTES } from './edit.js';

/** Of a wider change, the other files are judged by name. */
export const MAX_READ_FILES = 20_000;
/** The same, past this much text. */
const MAX_READ_BYTES = 100_000_000;
/** Git looks for a NUL in as many. */
const SNIFFED_BYTES = 8000;

export type Content = { text: string } | Required<Pick<ChangedFile, 'skipped'>>;

/** Source may hold a NUL in a string. Binary data has many, or is no UTF-8. */
function isBinary(bytes: Buffer): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  if (!start.includes(0) || markedEncoding(bytes)) return false;
  return (
    !isUtf8(bytes) || start.filter((byte) => byte === 0).length > Math.min(start.length / 4, 1 + start.length / 100)
  );
}

function textReader(): (bytes: Buffer | undefined) => Content {
  let room = MAX_READ_BYTES;
  return (bytes) => {
    const content = room > 0 ? textOf(bytes) : ({ skipped: 'too many' } as const);
    room -= 'text' in content ? content.text.length : 0;
    return content;
  };
}

export function textOf(bytes: Buffer | undefined): Content {
  if (bytes === undefined) return { skipped: 'missing' };
  if (bytes.length > MAX_TEXT_BYTES) return { skipped: 'too large' };
  if (isBinary(bytes)) return { skipped: 'binary' };
  return { text: decodeText(bytes).replaceAll('\r\n', '\n') };
}

export function fileOf(
  { path, status, from, before, after }: Change,
  contents: ReadonlyMap<string, Content>,
): ChangedFile {
  const file: ChangedFile = { path, status, ...(from && { from }) };
  const [old, next] = [before, after].map(
    (id): Content => (id === null ? { text: '' } : (contents.get(id) ?? { skipped: 'too many' })),
  );
  if ('text' in old && 'text' in next) return { ...file, texts: { before: old.text, after: next.text } };
  return { ...file, ...('text' in next ? old : next) };
}

/** A submodule's id names a commit of another repository, so no clone of this one has it. */
export function withLinksMarked(files: readonly ChangedFile[], isLink: (path: string) => boolean): ChangedFile[] {
  return files.map((file) =>
    file.skipped === 'missing' && namesOf(file).some(isLink) ? { ...file, skipped: 'link' } : file,
  );
}

export async function withTexts(git: Git, changes: readonly Change[]): Promise<ChangedFile[]> {
  const ids = changes.slice(0, MAX_READ_FILES).flatMap(({ before, after }) => [before, after]);
  const contents = await readContents(
    git,
    ids.filter((id) => id !== null),
    textReader(),
  );
  return changes.map((change) => fileOf(change, contents));
}

/** The files of a patch, with their whole texts where its hunks fit the blobs of its base. */
export async function withPatchedTexts(
  git: Git,
  files: readonly ChangedFile[],
  blobs: ReadonlyMap<string, string>,
): Promise<ChangedFile[]> {
  const blobOf = ({ path, from, status }: ChangedFile): string | undefined =>
    status === 'added' ? undefined : blobs.get(from ?? path);
  const contents = await readContents(
    git,
    files.slice(0, MAX_READ_FILES).flatMap((file) => blobOf(file) ?? []),
    textReader(),
  );
  return files.map((file, index) => {
    if (index >= MAX_READ_FILES) return { ...file, hunks: undefined, skipped: 'too many' };
    const old = file.status === 'added' ? { text: '' } : contents.get(blobOf(file) ?? '');
    if (!old || !('text' in old)) return { ...file, ...old };
    // A binary file's patch has no hunks.
    if (!file.hunks && file.status === 'modified') return file;
    const after = file.status === 'deleted' ? '' : file.hunks ? applyHunks(old.text, file.hunks) : old.text;
    return after === undefined ? file : { ...file, texts: { before: old.text, after } };
  });
}
