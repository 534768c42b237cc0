import type { ChangedFile } from '../change/change-set.js';
import type { Edit, Sketch } from './edit.js';
import type { Name } from './names.js';
import type { Past } from './past.js';
import type { TreeIndex } from './tree-index.js';

/** A file of a change, with what was read about it. */
export interface Changed {
  file: ChangedFile;
  /** Its number in the base, under its former name if it moves. */
  number: number;
  name: Name;
  edit: Edit | undefined;
  /** Its last edits, newest first. */
  sketches: (Sketch | undefined)[];
}

/** The repository just before a change. Files go by number. */
export interface Scene {
  past: Past;
  tree: TreeIndex;
  /** The files that hold each hash that the change has to do with. */
  holders: ReadonlyMap<number, number[]>;
  nameOf(file: number): Name;
  /** Undefined for a file that the base lacks. */
  numberOf(path: string): number | undefined;
  /** The files of the base, by stem and by folder. */
  withStem(stem: string): readonly number[];
  inFolder(folder: string): readonly number[];
  /** Whether a folder anywhere has this as its last part. */
  hasFolder(name: string): boolean;
  /** The texts of files of the base, as far as they can be read. */
  textsOf(files: Iterable<number>): Promise<Map<number, string>>;
}
