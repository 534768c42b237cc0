// What the last edits of a file were about. They are worked out when the file is first in a change, and then cached.
import type { Cache } from '../history/cache.js';
import type { BlobTexts } from './blob-texts.js';
import { blocksBetween } from './blocks.js';
import { type EditSummary, summaryOf } from './edit.js';
import type { Past } from './past.js';

const EDITS_A_FILE = 32;
const MAX_STORED = 4000;
const KEY_DIGITS = 12;

type Blobs = [before: string | null, after: string | null];

function editsOf(path: string, past: Past): Blobs[] {
  return past
    .of(path)
    .slice(0, EDITS_A_FILE)
    .map((change) => change.blobsOf(path));
}

function keyOf(blobs: Blobs): string {
  return blobs.map((blob) => blob?.slice(0, KEY_DIGITS)).join();
}

export class PastEdits {
  /** Null for an edit of a binary or a large file. */
  readonly #summaries: Map<string, EditSummary | null>;
  readonly #texts: BlobTexts;
  #hasNews = false;

  static async open(texts: BlobTexts, cache: Cache | undefined): Promise<PastEdits> {
    return new PastEdits(
      texts,
      (await cache?.load<Map<string, EditSummary | null>>('edits', null))?.value ?? new Map(),
    );
  }

  private constructor(texts: BlobTexts, summaries: Map<string, EditSummary | null>) {
    this.#texts = texts;
    this.#summaries = summaries;
  }

  /** Works out the last edits of these files. Returns how many this clone lacks a blob for. */
  async read(paths: readonly string[], past: Past): Promise<number> {
    let missing = 0;
    const unknown = paths.flatMap((path) => editsOf(path, past)).filter((blobs) => !this.#summaries.has(keyOf(blobs)));
    // A few at a time, so that the old texts are never all in memory.
    while (unknown.length > 0) {
      const some = unknown.splice(0, 2 * EDITS_A_FILE);
      const contents = await this.#texts.all(some.flat().filter((blob) => blob !== null));
      for (const blobs of some) {
        const [before, after] = blobs.map((blob) => contents.get(blob ?? '') ?? { text: '' });
        if ([before, after].some((content) => 'skipped' in content && content.skipped === 'missing')) missing++;
        else {
          const texts = 'text' in before && 'text' in after && { before: before.text, after: after.text };
          this.#summaries.set(keyOf(blobs), texts ? summaryOf(blocksBetween(texts)) : null);
          this.#hasNews = true;
        }
      }
    }
    return missing;
  }

  /** In the order of `past.of(path)`, as far as they were read. */
  of(path: string, past: Past): (EditSummary | undefined)[] {
    return editsOf(path, past).map((blobs) => this.#summaries.get(keyOf(blobs)) ?? undefined);
  }

  async save(cache: Cache | undefined): Promise<void> {
    const value = new Map([...this.#summaries].slice(-MAX_STORED));
    if (this.#hasNews) await cache?.save('edits', null, { value, missingBlobs: [] });
  }
}
