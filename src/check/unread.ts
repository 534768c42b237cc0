// What a check left unread, in words. Unknown is never safe, so each gap is named.
import type { ChangeSet } from '../change/change-set.js';
import { MAX_TEXT_BYTES } from '../change/edit.js';
import { MAX_READ_FILES } from '../change/texts.js';
import { MAX_SCORED_FILES } from '../content/content.js';
import type { ChangeEvidence } from '../content/evidence.js';
import { MAX_INDEXED_FILES } from '../content/tree-index.js';
import { LONGEST_LINE } from '../content/words.js';
import type { Lookup } from '../gate/lookup.js';
import type { Repository } from '../git/repository.js';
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
    ...named(
      `Skipped the text of all but ${MAX_READ_FILES} files, and the search for leftovers. Judged by name`,
      skipped('too many'),
    ),
  ];
}

/** The budget takes what can warn or deny last, so a cut record matters only once that has happened. */
export function notesOnBudget({ files }: ChangeSet, workspace: Workspace, { generated }: Lookup): string[] {
  if (!isMined(workspace) || !workspace.generated.history.cut?.alarmingFiles) return [];
  const cut = files.filter(({ path, from, status }) => status !== 'added' && generated.isCut(from ?? path));
  return named('The artifact is over "maxBytes", and may have lost the findings of', cut);
}

export function notesOnContent({ reach, changed }: ChangeEvidence, { boundaries }: Repository): string[] {
  const minified = changed.filter(({ edit }) => edit?.hasLongLine).map(({ file }) => file);
  return [
    ...named(`Skipped lines of over ${counted(LONGEST_LINE, 'character')} in`, minified),
    !reach.isScored && `Over ${MAX_SCORED_FILES} files change, so their partners come from the artifact alone.`,
    boundaries.size > 0 &&
      `This clone is shallow, so the content of only ${counted(reach.commits, 'commit')} was read.`,
    reach.missingBlobs > 0 &&
      `This clone is partial: ${counted(reach.missingBlobs, 'file or past edit', 'files or past edits')} could not be read, and nothing was fetched.`,
    reach.files > MAX_INDEXED_FILES &&
      `Only the first ${counted(MAX_INDEXED_FILES, 'file')} of the tree were searched.`,
  ].filter((note) => note !== false);
}
