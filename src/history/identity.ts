// Which file each change belongs to. A path means different files at different commits, so every commit that
// creates, moves or deletes a file leaves a binding, and a change follows the bindings among its own ancestors.
import { baseName } from '../model/path.js';
import { Ancestry } from './ancestry.js';
import { EMPTY_BLOBS } from './renames.js';
import { blobKey, type CommitTable, type History, MARK } from './table.js';

interface Binding {
  commit: number;
  file: number;
  state: 'present' | 'deleted' | 'moved';
  /** For a deleted file, its last content. */
  blob: number;
}

/** A file of the commit mined. */
export interface TreeFile {
  path: string;
  blob: string;
}

const EMPTY_KEYS = EMPTY_BLOBS.map(blobKey);

class Files {
  readonly lastPath: string[] = [];
  readonly #table: CommitTable;
  readonly #ancestry: Ancestry;
  readonly #paths: string[];
  readonly #bindings: (Binding[] | undefined)[];
  /** By path: its file while it has only ever had one, which is the usual case; otherwise -1. */
  readonly #soleFile: Int32Array;
  readonly #lastBlob: number[] = [];
  readonly #bornAs = new Map<string, number[]>();

  constructor(table: CommitTable, paths: string[], ancestry: Ancestry) {
    this.#table = table;
    this.#paths = paths;
    this.#bindings = new Array(paths.length).fill(undefined);
    this.#soleFile = new Int32Array(paths.length).fill(-1);
    this.#ancestry = ancestry;
  }

  /** The file of each change. */
  followAll(): Int32Array {
    const { changeStart, path, from, before, after } = this.#table;
    const soleFile = this.#soleFile;
    const lastBlob = this.#lastBlob;
    const file = new Int32Array(path.length);
    for (let change = 0, commit = 0; change < file.length; change++) {
      while (changeStart[commit + 1] <= change) commit++;
      const isPlainEdit = from[change] < 0 && before[change] !== 0 && after[change] !== 0;
      file[change] = isPlainEdit && soleFile[path[change]] >= 0 ? soleFile[path[change]] : this.#follow(commit, change);
      lastBlob[file[change]] = after[change];
    }
    return file;
  }

  #follow(commit: number, change: number): number {
    const table = this.#table;
    const path = table.path[change];
    const from = table.from[change];
    const before = table.before[change];
    const after = table.after[change];
    let file: number;
    if (before === 0) {
      file = this.#added(path, commit, after);
      this.#bind(path, { commit, file, state: 'present', blob: 0 });
    } else {
      file = this.existing(from < 0 ? path : from, commit, before).file;
      if (after === 0) this.#bind(path, { commit, file, state: 'deleted', blob: before });
      if (from >= 0) {
        this.#bind(from, { commit, file, state: 'moved', blob: 0 });
        this.#bind(path, { commit, file, state: 'present', blob: 0 });
        this.#name(file, path);
      }
    }
    return file;
  }

  /** The binding of a path that is known to hold a file, with this content, at this commit. */
  existing(path: number, commit: number, blob: number): Binding {
    const bindings = this.#bindings[path];
    if (bindings?.length === 1) return bindings[0];
    const visible = bindings && this.#visible(bindings, commit);
    if (visible) return visible;
    // Only a merge can have put it there, as when a subtree is merged in or a new file follows its moved folder.
    const sameName = EMPTY_KEYS.includes(blob) ? undefined : this.#bornAs.get(baseName(this.#paths[path]));
    const file = sameName?.findLast((other) => this.#lastBlob[other] === blob) ?? this.create(path);
    this.lastPath[file] = this.#paths[path];
    return this.#bind(path, { commit, file, state: 'present', blob: 0 });
  }

  create(path: number): number {
    const file = this.lastPath.length;
    this.#lastBlob.push(0);
    this.#name(file, path);
    return file;
  }

  /** The newest file that the commit's ancestors put at a path; that of its own history, if unrelated ones met. */
  #visible(bindings: readonly Binding[], commit: number): Binding | undefined {
    const ancestry = this.#ancestry;
    let newest: Binding | undefined;
    for (let at = bindings.length - 1; at >= 0; at--) {
      const binding = bindings[at];
      if (!ancestry.contains(commit, binding.commit)) continue;
      const present = binding.state === 'present';
      if (ancestry.root[binding.commit] !== ancestry.root[commit]) newest ??= present ? binding : undefined;
      else if (newest) return present && !ancestry.contains(newest.commit, binding.commit) ? binding : newest;
      else if (present) return binding;
    }
    return newest;
  }

  #added(path: number, commit: number, blob: number): number {
    const bindings = this.#bindings[path];
    if (!bindings) return this.create(path);
    const ancestry = this.#ancestry;
    const latest = bindings[bindings.length - 1];
    const related = ancestry.root[latest.commit] === ancestry.root[commit];
    // Two branches added the path, as a cherry-pick does, and their merge will hold one file.
    if (latest.state === 'present' && related && !ancestry.contains(commit, latest.commit)) return latest.file;
    const last = bindings.findLast((binding) => ancestry.contains(commit, binding.commit));
    if (last?.state !== 'deleted') return this.create(path);
    const sameContent = last.blob === blob && !EMPTY_KEYS.includes(blob);
    return sameContent || this.#table.marks[commit] & MARK.revert ? last.file : this.create(path);
  }

  #name(file: number, path: number): void {
    const name = baseName(this.#paths[path]);
    this.lastPath[file] = this.#paths[path];
    const sameName = this.#bornAs.get(name);
    if (sameName) sameName.push(file);
    else this.#bornAs.set(name, [file]);
  }

  #bind(path: number, binding: Binding): Binding {
    const earlier = this.#bindings[path];
    if (earlier) earlier.push(binding);
    else this.#bindings[path] = [binding];
    this.#soleFile[path] = earlier ? -1 : binding.file;
    return binding;
  }
}

/** Numbers the files of a history across renames, and gives each its path in `tree`, the last commit's. */
export function followFiles<Note>(table: CommitTable<Note>, tree: readonly TreeFile[]): History<Note> {
  const pathRows = new Map(table.paths.map((path, row) => [path, row]));
  for (const { path } of tree) if (!pathRows.has(path)) pathRows.set(path, pathRows.size);
  const paths = [...pathRows.keys()];
  const ancestry = new Ancestry(table);
  const files = new Files(table, paths, ancestry);
  const file = files.followAll();

  const current = tree
    .map(({ path, blob }) => ({ path: pathRows.get(path) as number, blob: blobKey(blob) }))
    .map(({ path, blob }) => ({ path, binding: files.existing(path, table.size - 1, blob) }))
    .sort((a, b) => b.binding.commit - a.binding.commit);
  const currentPath = new Map<number, string>();
  // A merge can keep one file under two names. The newer takes the history, less the changes made under the other.
  const split = new Map<number, { from: number; to: number }>();
  for (const { path, binding } of current) {
    const owner = currentPath.has(binding.file) ? files.create(path) : binding.file;
    if (owner !== binding.file) split.set(path, { from: binding.file, to: owner });
    currentPath.set(owner, paths[path]);
  }
  for (let change = 0; split.size > 0 && change < file.length; change++) {
    const moved = split.get(table.path[change]);
    if (moved?.from === file[change]) file[change] = moved.to;
  }
  return {
    ...table,
    ancestry,
    file,
    fileCount: files.lastPath.length,
    currentPath: files.lastPath.map((_, row) => currentPath.get(row)),
    lastPath: files.lastPath.map((path, row) => currentPath.get(row) ?? path),
  };
}
