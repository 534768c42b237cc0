// The names that recent commits changed. Only a bounded window of history is read, and only once.
import type { Link } from '../git/engine.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import { readBatches } from '../history/read-commits.js';
import type { Progress } from '../history/read-table.js';
import { MARK } from '../history/table.js';
import type { Change } from '../model/commit.js';
import { detached } from '../model/text.js';
import type { Settings } from '../settings/settings.js';
import { botFinder } from '../signals/authorship.js';

/** The commits before a change that count as its recent past, merges included. */
export const WINDOW = 6000;
const BATCH = 1000;
const MAX_STORED = 3 * WINDOW;

export const STATUS: Record<Change['status'], number> = { modified: 0, added: 1, deleted: 2, renamed: 3 };

export interface RecentCommit {
  oid: string;
  time: number;
  parents: string[];
  /** Whether it says anything about which files belong together. Of the others, only moves and additions are kept. */
  isUsed: boolean;
  /** For each change: its status, its path's number, and its former path's number or -1. */
  changes: number[];
  /** For each change of a used commit: the ids before and after, with blanks where there is none. */
  blobs: string;
}

/** A commit with its parents at hand, and the last walk that met it. */
interface Node {
  commit: RecentCommit;
  parents: Node[] | undefined;
  walk: number;
}

interface Stored {
  paths: string[];
  commits: RecentCommit[];
}

export class RecentCommits {
  /** A path's number is its place here. */
  readonly paths: string[];
  readonly #numbers: Map<string, number>;
  readonly #commits: Map<string, Node>;
  readonly #repository: Repository;
  readonly #settings: Settings;
  #hasNews = false;
  #walks = 0;

  static async open(repository: Repository, settings: Settings, cache: Cache | undefined): Promise<RecentCommits> {
    const stored = await cache?.load<Stored>('recent', keyOf(settings));
    return new RecentCommits(repository, settings, stored?.value ?? { paths: [], commits: [] });
  }

  private constructor(repository: Repository, settings: Settings, { paths, commits }: Stored) {
    this.#repository = repository;
    this.#settings = settings;
    this.paths = paths;
    this.#numbers = new Map(paths.map((path, number) => [path, number]));
    this.#commits = new Map(commits.map((commit) => [commit.oid, { commit, parents: undefined, walk: 0 }]));
  }

  numberOf(path: string): number {
    const known = this.#numbers.get(path);
    if (known !== undefined) return known;
    this.#numbers.set(detached(path), this.paths.length);
    return this.paths.push(detached(path)) - 1;
  }

  /** A commit and its latest ancestors, newest first. The order rests on the history alone, never on the cache. */
  async before(base: string, onProgress?: (progress: Progress) => void): Promise<RecentCommit[]> {
    const window: RecentCommit[] = [];
    const walk = ++this.#walks;
    const waiting: Node[] = [];
    const nodeOf = async (oid: string): Promise<Node> => {
      const left = window.length === 0 ? WINDOW : Math.min(BATCH, WINDOW - window.length);
      return this.#commits.get(oid) ?? this.read(oid, left, onProgress).then(() => this.#commits.get(oid) as Node);
    };
    for (let next = [await nodeOf(base)]; ; ) {
      for (const node of next) {
        if (node.walk === walk) continue;
        node.walk = walk;
        let at = waiting.length;
        for (; at > 0 && waiting[at - 1].commit.time >= node.commit.time; at--) waiting[at] = waiting[at - 1];
        waiting[at] = node;
      }
      const newest = waiting.pop();
      if (!newest || window.push(newest.commit) === WINDOW) return window;
      if (!newest.parents) {
        const parents: Node[] = [];
        for (const oid of newest.commit.parents) parents.push(this.#commits.get(oid) ?? (await nodeOf(oid)));
        newest.parents = parents;
      }
      next = newest.parents;
    }
  }

  parentsOf(oid: string): string[] | undefined {
    return this.#commits.get(oid)?.commit.parents;
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (!this.#hasNews) return;
    const commits = [...this.#commits.values()].slice(-MAX_STORED).map(({ commit }) => commit);
    await cache?.save<Stored>('recent', keyOf(this.#settings), {
      value: { paths: this.paths, commits },
      missingBlobs: [],
    });
  }

  /** Reads those of a commit's `count` latest ancestors that are not known yet. */
  async read(tip: string, count: number, onProgress?: (progress: Progress) => void): Promise<void> {
    const links: Link[] = [];
    let listed = 0;
    for await (const some of this.#repository.engine.ancestry(tip, [])) {
      const unknown = some.slice(0, count - listed).filter(({ oid }) => !this.#commits.has(oid));
      links.push(...unknown);
      listed += some.length;
      // Once all are known the rest likely are, and any that is not will be asked for.
      if (listed >= count || (unknown.length === 0 && some.length > 0)) break;
    }
    const batches = Array.from({ length: Math.ceil(links.length / BATCH) }, (_, at) =>
      links.slice(at * BATCH, (at + 1) * BATCH),
    );
    const isBot = botFinder(this.#settings);
    const reading = readBatches(this.#repository, batches, ({ author, committer, message }) => ({
      time: committer.time ?? 0,
      isBot: isBot(author, message),
    }));
    let read = 0;
    const report = (): void =>
      void (links.length > BATCH && onProgress?.({ read, total: links.length, unit: 'recent commit' }));
    report();
    for await (const { links: some, digests, diffs } of reading) {
      for (const [index, link] of some.entries()) {
        const { changes, marks } = diffs[index];
        this.#add(link, digests[index], marks & MARK.boundary ? [] : changes);
      }
      read += some.length;
      report();
    }
  }

  #add({ oid, parents }: Link, { time, isBot }: { time: number; isBot: boolean }, all: readonly Change[]): void {
    const real = all.filter(({ from, before, after }) => from !== undefined || before !== after);
    const isUsed = !isBot && real.length > 0 && real.length <= this.#settings.maxCommitFiles;
    const kept = isUsed ? real : real.filter(({ status }) => status === 'added' || status === 'renamed');
    const changes = kept.flatMap(({ status, path, from }) => [
      STATUS[status],
      this.numberOf(path),
      from === undefined ? -1 : this.numberOf(from),
    ]);
    const blobs = isUsed
      ? kept.flatMap(({ before, after }) => [before, after].map((blob) => blob ?? ' '.repeat(oid.length))).join('')
      : '';
    const commit = { oid: detached(oid), time, parents: parents.map(detached), isUsed, changes, blobs };
    this.#commits.set(commit.oid, { commit, parents: undefined, walk: 0 });
    this.#hasNews = true;
  }
}

function keyOf({ agents, bots, notBots, maxCommitFiles }: Settings): unknown {
  return [agents, bots, notBots, maxCommitFiles];
}

/** The ids before and after a used commit's change. */
export function blobsOf({ oid: { length }, blobs }: RecentCommit, change: number): [string | null, string | null] {
  const [before, after] = [2 * change, 2 * change + 1].map(
    (at) => blobs.slice(at * length, (at + 1) * length).trim() || null,
  );
  return [before, after];
}
