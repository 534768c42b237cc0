// Reads the facts of a repository: its landed changes, their edits and its tree, behind the disposable cache.
import { type ChangedFile, type ChangeSet, namesOf } from '../change/change-set.js';
import { markCosmetic } from '../change/edit.js';
import { fileOf } from '../change/texts.js';
import { parseCommit } from '../git/commit-object.js';
import type { TreeDiff } from '../git/engine.js';
import { Git } from '../git/git.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import type { Change } from '../model/commit.js';
import { once, remembered } from '../model/remembered.js';
import { startOfDay } from '../signals/dates.js';
import type { Context } from '../signals/signals.js';
import { type Answers, answersToKeep, recallAnswers } from '../syntax/answers.js';
import { BlobTexts } from './blob-texts.js';
import { editOf } from './edit.js';
import { type EditedFile, type History, MAX_COMPARED_FILES } from './facts.js';
import { fileNameOf } from './file-names.js';
import { isSource } from './habits.js';
import { LandedChanges, type StoredChange } from './landed-changes.js';
import { type LandedChange, Past } from './past.js';
import { PastEdits } from './past-edits.js';
import { Tree } from './tree.js';
import { TreeIndex } from './tree-index.js';
import { undoneBy } from './undone.js';

/** In a wider change, what seems to be gone may have moved into a file that was not read, so nothing is searched for. */
export const MAX_SEARCHED_FILES = 2000;

const MAX_BRANCH_COMMITS = 40;
const MAIN_BRANCHES = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];

type Selection = Pick<Context, 'settings' | 'isMined' | 'roleOf'>;
type OnProgress = (progress: Progress) => void;

export class FactReader {
  readonly nameOf = remembered((path: string) => fileNameOf(path, this.selection.roleOf(path)));
  readonly #texts: BlobTexts;
  #index: TreeIndex | undefined;
  #indexed: string | undefined;
  #missingEdits = 0;
  #isReplay = false;
  #last: { key: string; past: Past } | undefined;

  static async open(repository: Repository, selection: Selection, cache: Cache | undefined): Promise<FactReader> {
    const texts = new BlobTexts(repository);
    const [landed, edits, answers] = await Promise.all([
      LandedChanges.open(repository, selection.settings, cache),
      PastEdits.open(texts, cache),
      cache?.load<Answers>('syntax', null),
    ]);
    recallAnswers(answers?.value);
    return new FactReader(repository, selection, cache, landed, edits, texts);
  }

  /** For replays, in which every base has landed and nothing is cached. */
  static async forReplay(repository: Repository, selection: Selection): Promise<FactReader> {
    const reader = await FactReader.open(repository, selection, undefined);
    reader.#isReplay = true;
    return reader;
  }

  private constructor(
    readonly repository: Repository,
    readonly selection: Selection,
    private readonly cache: Cache | undefined,
    readonly landed: LandedChanges,
    private readonly pastEdits: PastEdits,
    texts: BlobTexts,
  ) {
    this.#texts = texts;
  }

  /** The files of a past change, with their texts. */
  async filesOf(changes: readonly Change[]): Promise<ChangedFile[]> {
    const blobs = changes
      .slice(0, MAX_SEARCHED_FILES)
      .flatMap(({ before, after }) => [before, after])
      .filter((blob) => blob !== null);
    const contents = await this.#texts.all(blobs);
    const files = changes.map((change) => fileOf(change, contents));
    await markCosmetic(files);
    return files;
  }

  /** What landed up to `tip`. `mined` is the artifact's commit. */
  async history(
    tip: string,
    mined: string | null,
    files: readonly ChangedFile[],
    onProgress?: OnProgress,
  ): Promise<History> {
    const past = await this.#pastUpTo(tip, mined, onProgress);
    const compared = this.#comparedAmong(files);
    const paths = new Set(compared.map((file) => namesOf(file)[0]));
    this.#missingEdits = await this.pastEdits.read([...paths], past);
    const unlanded = once(() => this.#unlanded(tip, past));
    return {
      past,
      compared,
      editsOf: remembered((path: string) => (paths.has(path) ? this.pastEdits.of(path, past) : [])),
      undoneBy: remembered((file: ChangedFile) => undoneBy(file, past, this.repository.engine, this.#texts)),
      async earlierWork(path) {
        const files = (await unlanded()).flatMap((change) => change.files);
        return files.includes(path) ? files : [];
      },
    };
  }

  /** The tree holds until this is asked about another base. */
  async content(
    { base, files, listing }: ChangeSet,
    onProgress?: OnProgress,
  ): Promise<{ tree: Tree; edits?: EditedFile[] }> {
    const index = await this.#indexAt(base, listing, onProgress);
    const mined = files.filter((file) => this.selection.isMined(file.path));
    const tree = new Tree(index, files, this.#texts, this.nameOf);
    if (mined.length > MAX_SEARCHED_FILES || mined.some(({ skipped }) => skipped === 'too many')) return { tree };
    const edits = mined.flatMap((file) => {
      const edit = file.texts && !(file.isCosmetic && file.status === 'modified') && editOf(file);
      return edit && file.texts ? [{ file, name: this.nameOf(namesOf(file)[0]), edit, ...file.texts }] : [];
    });
    return { tree, edits };
  }

  /** Does ahead what any change to a base will need, unless git would have to be read for it. Nothing else may be under way. */
  async prepare(base: string, mined: string | null): Promise<void> {
    if (!this.landed.has(base)) return;
    await Promise.all([this.#pastUpTo(base, mined), this.#indexAt(base)]);
  }

  /** The files and past edits whose content this clone lacks. */
  get missing(): number {
    return this.#missingEdits + (this.#index?.missing ?? 0);
  }

  /** Of the base that `content` was last asked about. */
  hasInBase(path: string): boolean {
    return this.#index?.files.has(path) ?? false;
  }

  async save(): Promise<void> {
    const answers = answersToKeep();
    await Promise.all([
      ...[this.landed, this.pastEdits, this.#index].map((part) => part?.save(this.cache)),
      answers && this.cache?.save('syntax', null, { value: answers, missingBlobs: [] }),
    ]);
  }

  async #indexAt(base: ChangeSet['base'], listing?: TreeDiff, onProgress?: OnProgress): Promise<TreeIndex> {
    const { engine } = this.repository;
    this.#index ??= await TreeIndex.open(this.cache);
    if (base && base !== this.#indexed) {
      const step = this.#indexed && (await engine.diff([{ oid: base, parents: [this.#indexed] }]))[0];
      const differences = step || listing || (await engine.list(base));
      await this.#index.apply(differences, this.#texts, this.selection.isMined, onProgress);
      this.#indexed = base;
    }
    return this.#index;
  }

  async #pastUpTo(tip: string, mined: string | null, onProgress?: OnProgress): Promise<Past> {
    const key = `${tip} ${mined}`;
    if (this.#last?.key === key) return this.#last.past;
    const { since } = this.selection.settings;
    const window = await this.landed.upTo(tip, undefined, onProgress);
    const newer = await this.#countAfter(mined, window);
    this.#last = { key, past: new Past(window, this.landed.paths, since ? startOfDay(since) : 0, newer) };
    return this.#last.past;
  }

  #comparedAmong(files: readonly ChangedFile[]): ChangedFile[] {
    const mined = files.filter((file) => file.skipped !== 'link' && this.selection.isMined(namesOf(file)[0]));
    if (mined.length <= MAX_COMPARED_FILES) return mined;
    if (mined.length > MAX_SEARCHED_FILES) return [];
    const isCode = (file: ChangedFile): number => Number(isSource(this.nameOf(file.path)));
    const size = (file: ChangedFile): number => editOf(file)?.code ?? 0;
    return mined
      .filter((file) => !file.isCosmetic)
      .sort((a, b) => isCode(b) - isCode(a) || size(b) - size(a))
      .slice(0, MAX_COMPARED_FILES);
  }

  /** The commits of a short branch that the remote's main branch, or else the local one, lacks. */
  async #unlanded(tip: string, { changes }: Past): Promise<LandedChange[]> {
    const git = this.repository.engine;
    if (this.#isReplay || !(git instanceof Git)) return [];
    const tips = await git.refs(...MAIN_BRANCHES);
    for (const main of MAIN_BRANCHES.map((name) => tips.get(name))) {
      if (main === tip) return [];
      const fork = main && (await git.mergeBase(main, tip));
      if (!fork) continue;
      const own = (await this.landed.upTo(tip, MAX_BRANCH_COMMITS)).map(({ commit }) => commit);
      const ahead = own.slice(0, Math.max(0, own.indexOf(fork)));
      return changes.slice(0, ahead.length).filter(({ stored }) => ahead.includes(stored.commit));
    }
    return [];
  }

  /** An artifact that was mined on a side branch is placed by its date. */
  async #countAfter(mined: string | null, window: readonly StoredChange[]): Promise<number> {
    let count = window.findIndex(({ commit }) => commit === mined);
    if (mined === null || count >= 0) return Math.max(0, count);
    count = 0;
    await this.repository.engine.read([mined], (content) => {
      const time = content && parseCommit(content).committer.time;
      while (time && window[count]?.time > time) count++;
    });
    return count;
  }
}
