import type { TreeDiff } from '../git/engine.js';

/** A stretch of an edit. Each line starts with a space, a minus or a plus, as in a unified diff. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: string[];
}

/** A file's whole text on each side of a change; empty where it does not exist. */
export interface Texts {
  before: string;
  after: string;
}

export interface ChangedFile {
  /** From the repository root. For a rename, the new name. */
  path: string;
  /** `unchanged` is a file that was named as part of the change, though its content is what it was. */
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'unchanged';
  /** The former name of a renamed file. */
  from?: string;
  /** What a patch gave. */
  hunks?: Hunk[];
  /** With neither these nor hunks, the edit itself is not known. */
  texts?: Texts;
  /** Whether it differs in nothing but comments, white space or its name. Until `markCosmetic` says so, it does not. */
  isCosmetic?: boolean;
  /** Why the texts were not read. A `link` is a submodule or a symlink, which has no text of its own to miss. */
  skipped?: 'too large' | 'binary' | 'missing' | 'too many' | 'link';
}

/** A change, however it was given. */
export interface ChangeSet {
  files: ChangedFile[];
  /** The commit that it is made to, where that is known. */
  base?: string | null;
  /** The files of `base`, where making the change has listed them already. */
  listing?: TreeDiff;
  /** Whether a file that the change leaves alone exists. */
  exists(path: string): boolean;
}

/** Both ends of a rename, the former first. */
export function namesOf({ path, from }: ChangedFile): string[] {
  return from === undefined ? [path] : [from, path];
}

/** The files that a change really alters, under each of their names. One that is given twice counts by the entry that does more. */
export function editedPaths({ files }: ChangeSet): Map<string, ChangedFile> {
  const edited = new Map<string, ChangedFile>();
  for (const file of files) {
    for (const name of file.status === 'unchanged' ? [] : namesOf(file)) {
      if (edited.get(name)?.isCosmetic ?? !edited.has(name)) edited.set(name, file);
    }
  }
  return edited;
}

/** A change of which only the names are known. */
export function namedChange(paths: Iterable<string>, exists: ChangeSet['exists']): ChangeSet {
  return { files: [...new Set(paths)].map((path) => ({ path, status: 'modified' })), exists };
}

/** The lines of some hunks as they were, or as they become. */
export function sideOf(hunks: readonly Hunk[], mark: '-' | '+'): string {
  return hunks
    .flatMap(({ lines }) => lines.filter((line) => line[0] === ' ' || line[0] === mark).map((line) => line.slice(1)))
    .join('\n');
}

/** Whether an edit puts back the very lines that it takes out. */
export function isUnchanged({ status, hunks = [] }: ChangedFile): boolean {
  return (
    status === 'modified' && hunks.length > 0 && hunks.every((hunk) => sideOf([hunk], '-') === sideOf([hunk], '+'))
  );
}
