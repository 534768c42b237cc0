// What a plan is made from: one commit's tree, and the changes that landed up to it.
import type { StoredChange } from '../facts/landed-changes.js';
import { type LandedMessage, LandedMessages } from '../facts/landed-messages.js';
import type { Past } from '../facts/past.js';
import { FactReader } from '../facts/reader.js';
import type { Tree } from '../facts/tree.js';
import { contextOf } from '../generate/inputs.js';
import type { TreeDiff } from '../git/engine.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { snapshotOf } from '../history/snapshot.js';
import { ARTIFACT_PLACES, baseName } from '../model/path.js';
import type { Settings } from '../settings/settings.js';
import { startOfDay } from '../signals/dates.js';
import { describeFiles, type TreeFiles } from './tree-files.js';

export interface Landed {
  change: StoredChange;
  message: LandedMessage;
  /** By the names that they have now. Empty for a bot's change and for a sweep. */
  files: readonly string[];
}

export interface Sources extends TreeFiles {
  tree: Tree;
  /** The mined files of the tree, sorted. A column of scores has one number for each. */
  paths: string[];
  placeOf: ReadonlyMap<string, number>;
  past: Past;
  /** Newest first. */
  landed: Landed[];
}

export class SourceReader {
  /** `listing` is the tree of the repository's tip, whose attributes say what is generated. */
  static async open(
    repository: Repository,
    settings: Settings,
    listing: TreeDiff,
    cache: Cache | undefined,
  ): Promise<SourceReader> {
    const attributes = await snapshotOf(repository.engine, listing, (path) => baseName(path) === '.gitattributes');
    const context = contextOf({ settings, incidentRows: [], artifactPaths: [...ARTIFACT_PLACES] }, attributes);
    const [facts, messages] = await Promise.all([
      FactReader.open(repository, context, cache),
      LandedMessages.open(repository, settings, cache),
    ]);
    return new SourceReader(facts, messages, cache);
  }

  private constructor(
    readonly facts: FactReader,
    readonly messages: LandedMessages,
    private readonly cache: Cache | undefined,
  ) {}

  /** They hold until this is asked about another commit. */
  async at(commit: string, listing?: TreeDiff, onProgress?: (progress: Progress) => void): Promise<Sources> {
    const { facts } = this;
    const { settings, isMined, roleOf } = facts.selection;
    const { past } = await facts.history(commit, null, [], onProgress);
    const window = await facts.landed.upTo(commit);
    const { tree } = await facts.content({ base: commit, files: [], listing, exists: () => true }, onProgress);
    const messages = await this.messages.of(window);
    const filesOf = new Map(past.changes.map(({ stored, files }) => [stored, files]));
    const since = settings.since ? startOfDay(settings.since) : 0;
    const landed = window
      .map((change, at) => ({ change, message: messages[at], files: filesOf.get(change) ?? [] }))
      .filter(({ change }) => change.time >= since);
    const paths = tree.paths(isMined);
    const key = [commit, settings];
    let files = (await this.cache?.load<TreeFiles>('paths', key))?.value;
    if (!files) {
      files = describeFiles(paths, roleOf);
      await this.cache?.save('paths', key, { value: files, missingBlobs: [] });
    }
    const placeOf = new Map<string, number>();
    for (let at = 0; at < paths.length; at++) placeOf.set(paths[at], at);
    return { ...files, tree, paths, placeOf, past, landed };
  }

  /** The messages come last, so that their presence says that the rest is there. */
  async save(): Promise<void> {
    await this.facts.save();
    await this.messages.save(this.cache);
  }
}
