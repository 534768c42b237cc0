// Reads the text of changed files, within bounds.
import { decodeText, markedEncoding } from '../files/decode.js';
import type { Git } from '../git/git.js';
import type { Change } from '../model/commit.js';
import type { ChangedFile } from './change-set.js';
import { readContents } from './contents.js';
import { applyHunks, MAX_TEXT_BYTES } from './edit.js';

/** Of a wider change, the other files are judged by name. */
export const MAX_READ_FILES = 300;
/** Git looks for a NUL in as many. */
const SNIFFED_BYTES = 8000;

export type Content = { text: string } | Required<Pick<ChangedFile, 'skipped'>>;

export function textOf(bytes: Buffer | undefined): Content {
  if (bytes === undefined) return { skipped: 'missing' };
  if (bytes.length > MAX_TEXT_BYTES) return { skipped: 'too large' };
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0) && !markedEncoding(bytes)) return { skipped: 'binary' };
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

export async function withTexts(git: Git, changes: readonly Change[]): Promise<ChangedFile[]> {
  const ids = changes.slice(0, MAX_READ_FILES).flatMap(({ before, after }) => [before, after]);
  const contents = await readContents(
    git,
    ids.filter((id) => id !== null),
    textOf,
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
    textOf,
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
