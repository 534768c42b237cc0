// The repository's files as a change leaves them.
import type { ChangedFile } from '../change/change-set.js';
import { globMatcher } from '../model/globs.js';
import { folderOf } from '../model/path.js';
import { remembered, rememberedWeakly } from '../model/remembered.js';
import type { BlobTexts } from './blob-texts.js';
import { type FileName, foldersAbove, inside, isRecord, stemOf } from './file-names.js';
import type { TreeIndex } from './tree-index.js';
import { hashesOf, hashesOfName, holds } from './words.js';

export interface TextFile extends FileName {
  text: string;
}

const hashesAfter = rememberedWeakly(({ texts }: ChangedFile) => hashesOf(texts?.after ?? ''));

export class Tree {
  /** The files of the change that it leaves in the tree. */
  readonly #changed = new Map<string, ChangedFile>();
  readonly #gone = new Set<string>();
  readonly #texts: BlobTexts;
  readonly #holders = new Map<number, string[]>();
  readonly #inFolder = remembered((folder: string) =>
    this.#after(this.base.byFolder.get(folder) ?? [], (path) => folderOf(path) === folder),
  );

  constructor(
    /** The files before the change. */
    readonly base: TreeIndex,
    change: readonly ChangedFile[],
    texts: BlobTexts,
    readonly nameOf: (path: string) => FileName,
  ) {
    this.#texts = texts;
    for (const file of change) {
      if (file.status === 'deleted' || file.from !== undefined) this.#gone.add(file.from ?? file.path);
      const isAsItWas =
        file.status === 'unchanged' || (file.status === 'modified' && !file.texts && !file.skipped && !file.hunks);
      if (file.status !== 'deleted' && !isAsItWas) this.#changed.set(file.path, file);
    }
  }

  has(path: string): boolean {
    return this.#changed.has(path) || (this.base.files.has(path) && !this.#gone.has(path));
  }

  /** The change's own entry for a file that it adds or edits. */
  changeOf(path: string): ChangedFile | undefined {
    return this.#changed.get(path);
  }

  /** Like every list of paths here, it is sorted. */
  paths(test: (path: string) => boolean): string[] {
    return this.#after([...this.base.files.keys()].filter(test), test);
  }

  inFolder(folder: string): readonly string[] {
    return this.#inFolder(folder);
  }

  withStem(stem: string): string[] {
    return this.#after(this.base.byStem.get(stem) ?? [], (path) => stemOf(path) === stem);
  }

  /** The nearest file of one of these names, beside a path or above it. */
  nearest(path: string, ...names: string[]): string | undefined {
    return foldersAbove(path)
      .flatMap((folder) => names.map((name) => inside(folder, name)))
      .find((one) => this.has(one));
  }

  /** Whether a file may have a name, in any letter case and with any separators. */
  mayHold(path: string, name: string): boolean {
    const file = this.#changed.get(path);
    return hashesOfName(name).every((hash) => holds(file ? hashesAfter(file) : this.base.hashesOf(path), hash));
  }

  /** Makes later searches for many names quick. */
  prepare(names: readonly string[]): void {
    this.#index(names.flatMap(hashesOfName));
  }

  /** The files that may have a name, in any letter case and with any separators. */
  holding(name: string): string[] {
    return this.holdingHashes(hashesOfName(name));
  }

  holdingHashes(hashes: readonly number[]): string[] {
    this.#index(hashes);
    const [fewest = [], ...others] = hashes
      .map((hash) => this.#holders.get(hash) ?? [])
      .sort((a, b) => a.length - b.length);
    return others.map((paths) => new Set(paths)).reduce((left, set) => left.filter((path) => set.has(path)), fewest);
  }

  /** The files that have a text exactly, apart from records of the past. */
  async search(text: string, isWanted: (name: FileName) => boolean = () => true): Promise<TextFile[]> {
    const names = this.holding(text).map(this.nameOf);
    const files = await this.readAll(names.filter((name) => isWanted(name) && !isRecord(name)).map(({ path }) => path));
    return files.filter((file) => file.text.includes(text));
  }

  /** Those that are there, and can be read as text. */
  async readAll(paths: readonly string[]): Promise<TextFile[]> {
    const blobOf = (path: string): string[] =>
      this.#changed.has(path) || !this.has(path) ? [] : [this.base.files.get(path)?.blob as string];
    const contents = await this.#texts.all(paths.flatMap(blobOf));
    return paths.flatMap((path) => {
      const content = contents.get(blobOf(path)[0]);
      const text = content && 'text' in content ? content.text : this.#changed.get(path)?.texts?.after;
      return text === undefined ? [] : [{ ...this.nameOf(path), text }];
    });
  }

  async read(path: string): Promise<string | undefined> {
    return (await this.readAll([path]))[0]?.text;
  }

  /** The same for a file that may be too large to search, such as a lockfile. */
  async readLarge(path: string): Promise<string | undefined> {
    const blob = this.#changed.has(path) ? undefined : this.base.files.get(path)?.blob;
    return (await this.read(path)) ?? (blob && this.#texts.large(blob));
  }

  /** Whether a path that git lacks may be there all the same: it is ignored, or lies behind a link or in a submodule. */
  async mayExistUntracked(path: string): Promise<boolean> {
    const folders = foldersAbove(path);
    const files = await this.readAll(folders.map((folder) => inside(folder, '.gitignore')));
    const ignores = ({ folder, text }: TextFile): boolean => {
      const globs = text.split('\n').filter((line) => /^[^#\s]/.test(line) && line.length < 200);
      const first = globs.findIndex((glob) => !glob.startsWith('!'));
      return first >= 0 && globMatcher(globs.slice(first))(path.slice((folder && folder.length + 1) || 0));
    };
    return folders.some((folder) => this.has(folder)) || files.some(ignores);
  }

  #after(before: Iterable<string>, isWanted: (path: string) => boolean): string[] {
    const kept = [...before].filter((path) => !this.#gone.has(path) && !this.#changed.has(path));
    return [...kept, ...[...this.#changed.keys()].filter(isWanted)].sort();
  }

  #index(hashes: readonly number[]): void {
    const holders = this.base.holdersOf(hashes.filter((hash) => !this.#holders.has(hash)));
    for (const [hash, paths] of holders)
      this.#holders.set(
        hash,
        this.#after(paths, (path) => holds(hashesAfter(this.#changed.get(path) as ChangedFile), hash)),
      );
  }
}
