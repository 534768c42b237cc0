// A repository's content as evidence: its recent commits, their edits and its tree, behind the disposable cache.
import { type ChangedFile, namesOf } from '../change/change-set.js';
import { fileOf } from '../change/texts.js';
import type { Engine, TreeDiff } from '../git/engine.js';
import { Git } from '../git/git.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import type { Change } from '../model/commit.js';
import { folderOf } from '../model/path.js';
import { startOfDay } from '../signals/dates.js';
import type { Context } from '../signals/signals.js';
import { BlobTexts } from './blob-texts.js';
import { editOf } from './edit.js';
import { ChangeEvidence } from './evidence.js';
import { type Name, nameOf, stemOf } from './names.js';
import { Past, PathKinds } from './past.js';
import { PastEdits } from './past-edits.js';
import { RecentCommits } from './recent-commits.js';
import type { Changed, Scene } from './scene.js';
import { hashesAsked } from './ties.js';
import { TreeIndex } from './tree-index.js';

/** A wider change is a sweep, for which no past commit is a guide. Only its leftovers are looked for. */
export const MAX_SCORED_FILES = 60;

type Selection = Pick<Context, 'settings' | 'isMined' | 'roleOf'>;

interface Reading {
  /** The files of the base, if the caller has them. */
  listing?: TreeDiff;
  onProgress?(progress: Progress): void;
}

interface Parts {
  recent: RecentCommits;
  tree: TreeIndex;
  edits: PastEdits;
  texts: BlobTexts;
}

export class Content {
  readonly #engine: Engine;
  readonly #selection: Selection;
  readonly #cache: Cache | undefined;
  readonly #parts: Parts;
  readonly #kinds: PathKinds;
  #indexed: string | undefined;
  readonly #names: Name[] = [];
  readonly #mined = new Map<string, number | undefined>();
  /** Every mined file that has been seen, whether or not the base has it. */
  readonly #byStem = new Map<string, number[]>();
  readonly #byFolder = new Map<string, number[]>();

  readonly #folderNames = new Set<string>();

  static async open(repository: Repository, selection: Selection, cache: Cache | undefined): Promise<Content> {
    const texts = new BlobTexts(repository);
    const [recent, tree, edits] = await Promise.all([
      RecentCommits.open(repository, selection.settings, cache),
      TreeIndex.open(cache),
      PastEdits.open(texts, cache),
    ]);
    return new Content(repository, selection, cache, { recent, tree, edits, texts });
  }

  private constructor({ engine }: Repository, selection: Selection, cache: Cache | undefined, parts: Parts) {
    this.#engine = engine;
    this.#selection = selection;
    this.#cache = cache;
    this.#parts = parts;
    this.#kinds = new PathKinds(parts.recent.paths);
  }

  /** Reads a commit's latest ancestors in one go, for a caller that will ask about many of them. */
  async readAhead(tip: string, count: number): Promise<void> {
    await this.#parts.recent.read(tip, count);
  }

  /** The files of past changes, with their texts. */
  async filesOf(changes: readonly Change[]): Promise<ChangedFile[]> {
    const contents = await this.#parts.texts.all(
      changes.flatMap(({ before, after }) => [before, after]).filter((blob) => blob !== null),
    );
    return changes.map((change) => fileOf(change, contents));
  }

  /** What `base` and its ancestors say about a change to it. The answer holds until this is asked again. */
  async about(base: string, files: readonly ChangedFile[], reading: Reading = {}): Promise<ChangeEvidence> {
    const { recent, tree, edits } = this.#parts;
    const { since } = this.#selection.settings;
    const [window] = await Promise.all([recent.before(base, reading.onProgress), this.#moveTree(base, reading)]);
    const past = new Past(window, this.#kinds, since === undefined ? 0 : startOfDay(since));
    const mined = files.flatMap((file) => {
      const number = this.#numberOf(namesOf(file)[0]);
      return number === undefined ? [] : [{ file, number }];
    });
    const isScored = mined.length <= MAX_SCORED_FILES;
    const missingEdits = isScored
      ? await edits.read(
          mined.map(({ number }) => number),
          past,
        )
      : 0;
    const changed = mined.map(
      ({ file, number }): Changed => ({
        file,
        number,
        name: this.#nameOf(number),
        edit: editOf(file),
        sketches: isScored ? edits.of(number, past) : [],
      }),
    );
    const scene = this.#sceneOf(past);
    const holders = tree.holdersOf(changed.flatMap((one) => hashesAsked(one, scene)));
    return new ChangeEvidence(changed, { ...scene, holders }, { isScored, missingBlobs: missingEdits + tree.missing });
  }

  async save(): Promise<void> {
    const { recent, tree, edits } = this.#parts;
    await Promise.all([recent, tree, edits].map((part) => part.save(this.#cache)));
  }

  async #moveTree(to: string, { listing, onProgress }: Reading): Promise<void> {
    const [{ tree, texts }, from] = [this.#parts, this.#indexed];
    if (from === to) return;
    // One commit on is the usual step of a replay, and needs no new process.
    const isNext = from !== undefined && this.#parts.recent.parentsOf(to)?.join() === from;
    const engine = this.#engine;
    const step = async (): Promise<TreeDiff> => (await engine.diff([{ oid: to, parents: [from as string] }]))[0];
    const between = isNext ? step() : from !== undefined && engine instanceof Git && engine.between(from, to);
    if (!between) tree.files.clear();
    const diff = await (between || listing || engine.list(to));
    await tree.apply(diff, texts, (path) => this.#numberOf(path), onProgress);
    this.#indexed = to;
  }

  #sceneOf(past: Past): Omit<Scene, 'holders'> {
    const { tree, texts } = this.#parts;
    const present = (files: readonly number[] = []): number[] =>
      files
        .filter((file) => tree.files.has(file))
        .sort((a, b) => (this.#nameOf(a).path < this.#nameOf(b).path ? -1 : 1));
    return {
      past,
      tree,
      nameOf: (file) => this.#nameOf(file),
      numberOf: (path) => {
        const number = this.#mined.get(path);
        return number !== undefined && tree.files.has(number) ? number : undefined;
      },
      withStem: (stem) => present(this.#byStem.get(stem)),
      inFolder: (folder) => present(this.#byFolder.get(folder)),
      hasFolder: (name) => this.#folderNames.has(name),
      async textsOf(files) {
        const blobs = [...files]
          .map((file) => [file, tree.files.get(file)?.blob ?? ''] as const)
          .filter(([, blob]) => blob !== '');
        const contents = await texts.all(blobs.map(([, blob]) => blob));
        return new Map(
          blobs.flatMap(([file, blob]) => {
            const content = contents.get(blob);
            return content && 'text' in content ? [[file, content.text]] : [];
          }),
        );
      },
    };
  }

  #nameOf(file: number): Name {
    const path = this.#parts.recent.paths[file];
    this.#names[file] ??= nameOf(path, this.#selection.roleOf(path));
    return this.#names[file];
  }

  /** Undefined for a file that the settings leave out. */
  #numberOf(path: string): number | undefined {
    if (this.#mined.has(path)) return this.#mined.get(path);
    const number = this.#selection.isMined(path) ? this.#parts.recent.numberOf(path) : undefined;
    this.#mined.set(path, number);
    if (number === undefined) return undefined;
    if (!this.#byFolder.has(folderOf(path))) for (const name of folderOf(path).split('/')) this.#folderNames.add(name);
    for (const [groups, key] of [
      [this.#byStem, stemOf(path)],
      [this.#byFolder, folderOf(path)],
    ] as const) {
      const group = groups.get(key);
      if (group) group.push(number);
      else groups.set(key, [number]);
    }
    return number;
  }
}
