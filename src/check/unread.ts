// What a check left unread, in words. Unknown is never safe, so each gap is named.
import type { ChangeSet } from '../change/change-set.js';
import { MAX_TEXT_BYTES } from '../change/edit.js';
import { type Having, MAX_COMPARED_FILES } from '../facts/facts.js';
import { languageOf } from '../facts/file-names.js';
import type { Lookup } from '../facts/lookup.js';
import type { FactReader } from '../facts/reader.js';
import { MAX_INDEXED_FILES } from '../facts/tree-index.js';
import { LONGEST_LINE } from '../facts/words.js';
import { ARTIFACT_PLACES } from '../model/path.js';
import { counted, plainText } from '../model/text.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';

const MAX_NAMED = 3;

function named(start: string, files: readonly { path: string }[]): string[] {
  const names = files.slice(0, MAX_NAMED).map(({ path }) => plainText(path, 200));
  const more = files.length > MAX_NAMED ? ` and ${counted(files.length - MAX_NAMED, 'more', 'more')}` : '';
  return files.length === 0 ? [] : [`${start}: ${names.join(', ')}${more}.`];
}

export function notesOnChange({ files }: ChangeSet): string[] {
  const skipped = (why: string) => files.filter((file) => file.skipped === why && !ARTIFACT_PLACES.includes(file.path));
  return [
    ...named(
      `Skipped the text of files over ${counted(MAX_TEXT_BYTES, 'byte')}, and judged them by name`,
      skipped('too large'),
    ),
    ...named('Skipped the text of files whose content this clone lacks, and judged them by name', skipped('missing')),
    ...named('The change is too wide to read whole. Judged by name', skipped('too many')),
    ...named(
      'Skipped the text of source files that are saved as binary data, or as UTF-16 without a byte order mark',
      skipped('binary').filter(({ path }) => languageOf(path)),
    ),
  ];
}

/** The budget takes what can warn or deny last, so a cut record matters only once that has happened. */
export function notesOnBudget({ files }: ChangeSet, workspace: Workspace, { generated }: Lookup): string[] {
  if (!isMined(workspace) || !workspace.generated.history.cut?.alarmingFiles) return [];
  const cut = files.filter(({ path, from, status }) => status !== 'added' && generated.isCut(from ?? path));
  return named('The artifact is over "maxBytes", and may have lost the findings of', cut);
}

export function notesOnFacts({ edits, tree, history }: Having<'history'>, reader: FactReader): string[] {
  const isLong = (line: string): boolean => line.length > LONGEST_LINE;
  const minified = (edits ?? []).filter(
    ({ edit, name }) => name.language && edit.blocks.some(({ added }) => added.some(isLong)),
  );
  const { missing } = reader;
  return [
    ...named(
      `Skipped lines of over ${counted(LONGEST_LINE, 'character')} in`,
      minified.map(({ file }) => file),
    ),
    edits &&
      edits.length > MAX_COMPARED_FILES &&
      `Only the ${MAX_COMPARED_FILES} largest edits were compared with their files' past edits.`,
    tree &&
      !edits &&
      'So many files change that no leftover and no missing test, note, entry or companion was looked for.',
    reader.repository.boundaries.size > 0 &&
      `This clone is shallow, so only ${counted(history.past.changes.length, 'landed change')} could be read.`,
    missing > 0 &&
      `This clone is partial: ${counted(missing, 'file or past edit', 'files or past edits')} could not be read, and nothing was fetched.`,
    (tree?.base.files.size ?? 0) > MAX_INDEXED_FILES &&
      `Only the first ${counted(MAX_INDEXED_FILES, 'file')} of the tree were searched.`,
  ].filter((note) => typeof note === 'string');
}
