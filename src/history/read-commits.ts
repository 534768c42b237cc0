import { type CommitObject, parseCommit } from '../git/commit-object.js';
import { damagedHistory, type Engine, emptyDiff, type Link, MAX_OBJECT_BYTES } from '../git/engine.js';
import type { Repository } from '../git/repository.js';
import type { Change } from '../model/commit.js';
import { type Content, RenameSearch } from './renames.js';
import { fingerprintOf } from './similarity.js';
import { MARK } from './table.js';

interface Diff {
  changes: Change[];
  marks: number;
  missingBlobs?: string[];
}

export interface Batch<Digest> {
  links: readonly Link[];
  digests: Digest[];
  diffs: Diff[];
}

function mayHoldRenames(changes: readonly Change[]): boolean {
  return changes.some(({ before }) => before === null) && changes.some(({ after }) => after === null);
}

export function contentOf(blob: Buffer | undefined): Content {
  if (blob === undefined) return 'missing';
  return blob.length < MAX_OBJECT_BYTES ? fingerprintOf(blob) : 'too large';
}

function commitOf(content: Buffer | undefined, oid: string): CommitObject {
  if (content === undefined) throw damagedHistory(`commit ${oid} is missing`);
  return parseCommit(content);
}

/** What `keep` makes of each commit's message. It is called as a commit arrives, so that the text can go at once. */
export async function readMessages(
  engine: Engine,
  oids: readonly string[],
  keep: (message: string) => string,
): Promise<string[]> {
  const kept = new Array<string>(oids.length);
  await engine.read(oids, (content, index) => {
    kept[index] = keep(commitOf(content, oids[index]).message);
  });
  return kept;
}

function withRenames(diff: Diff, search: RenameSearch, contents: ReadonlyMap<string, Content>): void {
  diff.changes = search.finish(contents);
  if (search.capped) diff.marks |= MARK.renamesCapped;
  if (search.missingBlobs.length === 0) return;
  diff.marks |= MARK.blobsMissing;
  diff.missingBlobs = search.missingBlobs;
}

/** Two git processes: one for the differences, and one for the commits and the blobs that may have been renamed. */
async function readBatch<Digest>(
  { engine, boundaries }: Repository,
  links: readonly Link[],
  digest: (commit: CommitObject) => Digest,
): Promise<Batch<Digest>> {
  const treeDiffs = await engine.diff(links.filter(({ parents }) => parents.length <= 1));
  const searches = new Map<Diff, RenameSearch>();
  let next = 0;
  const diffs = links.map(({ oid, parents }) => {
    const { changes, irregular, unreadableNames } = parents.length <= 1 ? treeDiffs[next++] : emptyDiff();
    const diff: Diff = { changes, marks: unreadableNames ? MARK.unreadableNames : 0 };
    if (parents.length === 0 && boundaries.has(oid)) diff.marks |= MARK.boundary;
    if (mayHoldRenames(changes)) searches.set(diff, new RenameSearch(changes, ({ path }) => !irregular?.has(path)));
    return diff;
  });

  const blobs = new Set([...searches.values()].flatMap((search) => search.blobsNeeded()));
  const oids = [...links.map(({ oid }) => oid), ...blobs];
  const digests = new Array<Digest>(links.length);
  const contents = new Map<string, Content>();
  // Each object is boiled down as it arrives, so that its text can go at once.
  await engine.read(oids, (content, index) => {
    if (index < links.length) digests[index] = digest(commitOf(content, oids[index]));
    else contents.set(oids[index], contentOf(content));
  });
  for (const [diff, search] of searches) withRenames(diff, search, contents);
  return { links, digests, diffs };
}

/** Reads batches of commits in parallel and yields them in order, staying only a few batches ahead of the consumer. */
export async function* readBatches<Digest>(
  repository: Repository,
  batches: AsyncIterable<readonly Link[]> | Iterable<readonly Link[]>,
  digest: (commit: CommitObject) => Digest,
): AsyncGenerator<Batch<Digest>> {
  const underWay: Promise<Batch<Digest>>[] = [];
  for await (const links of batches) {
    const batch = readBatch(repository, links, digest);
    // A failure is thrown when its turn comes, or never, if the consumer has left.
    batch.catch(() => undefined);
    if (underWay.push(batch) > repository.concurrency + 1) yield await underWay.splice(0, 1)[0];
  }
  while (underWay.length > 0) yield await underWay.splice(0, 1)[0];
}
