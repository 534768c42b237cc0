// What landed on a branch: each first-parent commit against its parent, so that a merged pull request is one change.
// Only a bounded window is read, and only once.
import { damagedHistory, type Link } from '../git/engine.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import { readBatches } from '../history/read-commits.js';
import type { Progress } from '../history/read-table.js';
import { MARK } from '../history/table.js';
import type { Change } from '../model/commit.js';
import { detached } from '../model/text.js';
import type { Settings } from '../settings/settings.js';
import { botFinder } from '../signals/authorship.js';
import { PathTable } from './path-table.js';

/** The landed changes before a commit that count as its recent past. */
export const WINDOW = 6000;
const BATCH = 500;
const MAX_STORED = 3 * WINDOW;
/** A merge's author only pressed the button, so the branch says whether a bot wrote it. */
const BOT_BRANCH = /^Merge .*\b(?:dependabot|renovate|pre-commit-ci)\b/;

export const STATUSES: readonly Change['status'][] = ['modified', 'added', 'deleted', 'renamed'];

export interface StoredChange {
  commit: string;
  parents: string[];
  time: number;
  isBot: boolean;
  /** Whether it says anything about which files belong together. Of the others, only moves and additions are kept. */
  isUsed: boolean;
  /** For each file: its place in `STATUSES`, its path's number, and its former path's number or -1. */
  files: Int32Array;
  /** For each file of a used change: the ids before and after, with blanks where there is none. */
  blobs: string;
}

/** Column by column, since many small values are slow to unpack. */
interface Stored {
  /** Separated by NULs. */
  paths: string;
  /** For each change a line with its id and its parents. */
  links: string;
  times: Float64Array;
  /** Three numbers for each change: its flags, and where its `files` and its `blobs` end. */
  rows: Int32Array;
  files: Int32Array;
  blobs: string;
}

const [BY_BOT, USED] = [1, 2];

function packed(paths: readonly string[], changes: readonly StoredChange[]): Stored {
  const rows = new Int32Array(3 * changes.length);
  const files = new Int32Array(changes.reduce((sum, change) => sum + change.files.length, 0));
  let [filesEnd, blobsEnd] = [0, 0];
  for (const [at, change] of changes.entries()) {
    files.set(change.files, filesEnd);
    filesEnd += change.files.length;
    blobsEnd += change.blobs.length;
    rows.set([(change.isBot ? BY_BOT : 0) | (change.isUsed ? USED : 0), filesEnd, blobsEnd], 3 * at);
  }
  return {
    paths: paths.map((path) => `${path}\0`).join(''),
    links: changes.map(({ commit, parents }) => [commit, ...parents].join(' ')).join('\n'),
    times: Float64Array.from(changes, ({ time }) => time),
    rows,
    files,
    blobs: changes.map(({ blobs }) => blobs).join(''),
  };
}

function changesIn({ links, times, rows, files, blobs }: Stored): Map<string, StoredChange> {
  const [changes, lines] = [new Map<string, StoredChange>(), links.split('\n')];
  for (let at = 0, row = 0, filesStart = 0, blobsStart = 0; at < times.length; at++, row += 3) {
    const parents = lines[at].split(' ');
    const commit = parents.shift() as string;
    changes.set(commit, {
      commit,
      parents,
      time: times[at],
      isBot: (rows[row] & BY_BOT) !== 0,
      isUsed: (rows[row] & USED) !== 0,
      files: files.subarray(filesStart, rows[row + 1]),
      blobs: blobs.slice(blobsStart, rows[row + 2]),
    });
    filesStart = rows[row + 1];
    blobsStart = rows[row + 2];
  }
  return changes;
}

function keyOf({ agents, bots, notBots, maxCommitFiles }: Settings): unknown {
  return [agents, bots, notBots, maxCommitFiles];
}

export class LandedChanges {
  readonly paths: PathTable;
  readonly #changes: Map<string, StoredChange>;
  readonly #repository: Repository;
  readonly #settings: Settings;
  #hasNews = false;

  static async open(repository: Repository, settings: Settings, cache: Cache | undefined): Promise<LandedChanges> {
    const stored = await cache?.load<Stored>('landed', keyOf(settings));
    return new LandedChanges(repository, settings, stored?.value ?? packed([], []));
  }

  private constructor(repository: Repository, settings: Settings, stored: Stored) {
    this.#repository = repository;
    this.#settings = settings;
    this.paths = new PathTable(stored.paths.split('\0').slice(0, -1));
    this.#changes = changesIn(stored);
  }

  has(commit: string): boolean {
    return this.#changes.has(commit);
  }

  /** A commit and those that landed before it, newest first. */
  async upTo(tip: string, count: number = WINDOW, onProgress?: (progress: Progress) => void): Promise<StoredChange[]> {
    const window: StoredChange[] = [];
    for (let commit = tip; commit !== undefined && window.length < count; ) {
      const change = this.#changes.get(commit);
      if (change) commit = window[window.push(change) - 1].parents[0];
      else await this.#read(await this.#unknownFrom(commit, count - window.length), onProgress);
    }
    return window;
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (!this.#hasNews) return;
    this.#hasNews = false;
    const value = packed(this.paths.list, [...this.#changes.values()].slice(-MAX_STORED));
    await cache?.save<Stored>('landed', keyOf(this.#settings), { value, missingBlobs: [] });
  }

  /** The first-parent chain from a commit, as far as one that is known. */
  async #unknownFrom(tip: string, count: number): Promise<Link[]> {
    const [listed, chain] = [new Map<string, Link>(), [] as Link[]];
    let next = tip;
    for await (const links of this.#repository.engine.ancestry(tip, [])) {
      for (const link of links) listed.set(link.oid, link);
      for (let link = listed.get(next); link; link = listed.get(next)) {
        next = link.parents[0];
        if (chain.push(link) === count || next === undefined || this.#changes.has(next)) return chain;
      }
    }
    return chain;
  }

  async #read(chain: readonly Link[], onProgress?: (progress: Progress) => void): Promise<void> {
    if (chain.length === 0) throw damagedHistory('a commit of the branch is missing');
    const links = chain.map(({ oid, parents }) => ({ oid, parents: parents.slice(0, 1) }));
    const batches = Array.from({ length: Math.ceil(links.length / BATCH) }, (_, at) =>
      links.slice(at * BATCH, (at + 1) * BATCH),
    );
    const isBot = botFinder(this.#settings);
    const reading = readBatches(this.#repository, batches, ({ author, committer, message, parents }) => ({
      time: committer.time ?? 0,
      isBot: parents.length > 1 ? BOT_BRANCH.test(message) : isBot(author, message),
    }));
    let read = 0;
    for await (const { digests, diffs } of reading) {
      for (const [index, { changes, marks }] of diffs.entries())
        this.#add(chain[read++], digests[index], marks & MARK.boundary ? [] : changes);
      if (links.length > 2 * BATCH) onProgress?.({ read, total: links.length, unit: 'landed change' });
    }
  }

  #add({ oid, parents }: Link, digest: Pick<StoredChange, 'time' | 'isBot'>, all: readonly Change[]): void {
    const real = all.filter(({ from, before, after }) => from !== undefined || before !== after);
    const isUsed = !digest.isBot && real.length > 0 && real.length <= this.#settings.maxCommitFiles;
    const kept = isUsed ? real : real.filter(({ status }) => status === 'added' || status === 'renamed');
    const files = kept.flatMap(({ status, path, from }) => [
      STATUSES.indexOf(status),
      this.paths.add(path),
      from === undefined ? -1 : this.paths.add(from),
    ]);
    const blobs = (isUsed ? kept : []).flatMap(({ before, after }) => [before, after]);
    const commit = detached(oid);
    this.#changes.set(commit, {
      commit,
      parents: parents.map(detached),
      ...digest,
      isUsed,
      files: Int32Array.from(files),
      blobs: blobs.map((blob) => blob ?? ' '.repeat(oid.length)).join(''),
    });
    this.#hasNews = true;
  }
}
