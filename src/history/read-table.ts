import { Readable } from 'node:stream';
import type { CommitObject } from '../git/commit-object.js';
import type { Link } from '../git/engine.js';
import type { Repository } from '../git/repository.js';
import type { Cache } from './cache.js';
import { landingOrder } from './order.js';
import { readBatches } from './read-commits.js';
import { reorderRows, selectRows } from './select-rows.js';
import { type CommitTable, commitFinder, type MessageFacts } from './table.js';
import { type Digest, emptyTable, TableBuilder } from './table-builder.js';

/** Small batches get every core working early; large ones start fewer processes. */
const FIRST_BATCH = 500;
const LARGEST_BATCH = 2000;
/** So that a progress bar soon knows its total. The heap grows to four times what is under way, so that is kept small. */
const BATCHES_LISTED_AHEAD = 40;
const TIPS_KEPT = 32;
/** Commits of other branches stay cached until they outnumber the mined ones by this many. */
const SPARE_COMMITS = 10_000;

const GUARDED_TOGETHER = 200;
const UNREAD = { subjectKey: 0, pull: 0, marks: 0 };

export interface Progress {
  /** Commits read so far. */
  read: number;
  /** Commits to read; undefined while they are still being listed. */
  total: number | undefined;
  /** What a check is reading for its cache. Absent while history is mined. */
  unit?: 'landed change' | 'file' | 'replayed change' | 'draft' | 'replayed draft';
}

interface TableOptions<Note> {
  readMessage(message: string): MessageFacts<Note>;
  /** Runs work that calls `readMessage` and may not end. It is costly, so it gets many messages at a time. */
  guard?(work: () => void): void;
  /** Everything that `readMessage` depends on. */
  cacheKey: unknown;
  cache: Cache | undefined;
  onProgress?(progress: Progress): void;
}

export interface TableResult<Note> {
  table: CommitTable<Note>;
  /** Commits that did not come from the cache. */
  read: number;
  missingBlobs: string[];
  /** Settles when the cache is written. It never fails. */
  saved: Promise<void>;
}

/** Commits with all their ancestors, and the tips that they were read from. */
interface Stored<Note> {
  table: CommitTable<Note>;
  tips: string[];
}

async function* growingBatches(
  links: AsyncIterable<Link[]>,
  isNew: (link: Link) => boolean,
  onListed: (total: number) => void,
): AsyncGenerator<Link[]> {
  let [batch, size, total]: [Link[], number, number] = [[], FIRST_BATCH, 0];
  for await (const some of links) {
    for (const link of some.filter(isNew)) {
      total++;
      if (batch.push(link) < size) continue;
      yield batch;
      [batch, size] = [[], Math.min(size * 2, LARGEST_BATCH)];
    }
  }
  onListed(total);
  if (batch.length > 0) yield batch;
}

/** The facts of the tip's ancestry in landing order, reading only the commits that the cache lacks. */
export async function readTable<Note>(repository: Repository, options: TableOptions<Note>): Promise<TableResult<Note>> {
  const { tip, engine } = repository;
  const { cache, cacheKey, readMessage, guard, onProgress } = options;
  if (tip === undefined) return { table: emptyTable(20), read: 0, missingBlobs: [], saved: Promise.resolve() };

  const cached = await cache?.load<Stored<Note>>('commits', cacheKey);
  const { table: base, tips } = cached?.value ?? { table: emptyTable<Note>(tip.length / 2), tips: [] };
  const builder = new TableBuilder(base);
  const progress: Progress = { read: 0, total: undefined };
  const unread: [Digest<Note>, string][] = [];
  const readUnread = (): void => {
    while (guard && unread.length > 0) {
      const some = unread.splice(-GUARDED_TOGETHER);
      guard(() => {
        for (const [digest, message] of some) digest.facts = readMessage(message);
      });
    }
  };
  const digest = ({ author, committer, message }: CommitObject): Digest<Note> => {
    const made = {
      time: committer.time ?? Number.NaN,
      authored: author.time ?? 0,
      author: builder.personRow(author),
      committer: builder.personRow(committer),
      facts: guard ? UNREAD : readMessage(message),
    };
    if (guard) unread.push([made, message]);
    return made;
  };
  const findInBase = commitFinder(base);
  const cachedTip = findInBase(tip);
  if (cachedTip < 0) {
    const isNew = ({ oid }: Link): boolean => base.size === 0 || findInBase(oid) < 0;
    const batches = growingBatches(engine.ancestry(tip, tips), isNew, (total) => {
      progress.total = total;
    });
    const listed = onProgress ? Readable.from(batches, { highWaterMark: BATCHES_LISTED_AHEAD }) : batches;
    for await (const batch of readBatches(repository, listed, digest)) {
      readUnread();
      builder.add(batch);
      progress.read += batch.links.length;
      onProgress?.({ ...progress });
    }
  }

  const all = builder.finish();
  // An engine lists the tip first.
  const tipRow = cachedTip < 0 ? base.size : cachedTip;
  const order = landingOrder(tipRow, all.parentStart, all.parents);
  const table = order.length === all.size ? reorderRows(all, order) : selectRows(all, order);
  const missingBlobs = [...new Set([...(cached?.missingBlobs ?? []), ...builder.missingBlobs])];
  const crowded = all.size > 2 * table.size + SPARE_COMMITS;
  const tipsKept = crowded ? [tip] : [tip, ...tips].slice(0, TIPS_KEPT);
  // The ordered table is the quicker to order again.
  const value: Stored<Note> = { table: crowded || all.size === table.size ? table : all, tips: tipsKept };
  const saved =
    cache && progress.read > 0 ? cache.save('commits', cacheKey, { value, missingBlobs }) : Promise.resolve();
  return { table, read: progress.read, missingBlobs, saved };
}
