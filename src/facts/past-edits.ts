// What the last edits of a file were about. They are worked out when the file is first in a change, and then cached.
import type { Cache } from '../history/cache.js';
import { type Slices, sliced, unsliced } from '../history/packing.js';
import { rememberedWeakly } from '../model/remembered.js';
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

/** Empty for an edit of a binary or a large file. */
function packed(summary: EditSummary | undefined): Int32Array {
  if (!summary) return new Int32Array();
  const { added, removed, code, branches, words, places, nearWords } = summary;
  return Int32Array.from(
    [added, removed, code, branches, words.length, places.length].concat(words, places, nearWords),
  );
}

const unpacked = rememberedWeakly((numbers: Int32Array): EditSummary | undefined => {
  if (numbers.length === 0) return undefined;
  const [added, removed, code, branches, wordCount, placeCount] = numbers;
  const nearWords = Array.from(numbers.subarray(6));
  const [words, places] = [nearWords.splice(0, wordCount), nearWords.splice(0, placeCount)];
  return { added, removed, code, branches, words, places, nearWords };
});

export class PastEdits {
  readonly #summaries = new Map<string, Int32Array>();
  readonly #texts: BlobTexts;
  #hasNews = false;

  static async open(texts: BlobTexts, cache: Cache | undefined): Promise<PastEdits> {
    return new PastEdits(texts, (await cache?.load<Slices>('edits', null))?.value);
  }

  private constructor(texts: BlobTexts, stored: Slices | undefined) {
    this.#texts = texts;
    if (stored) unsliced(stored, this.#summaries);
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
          this.#summaries.set(keyOf(blobs), packed(texts ? summaryOf(blocksBetween(texts)) : undefined));
          this.#hasNews = true;
        }
      }
    }
    return missing;
  }

  /** In the order of `past.of(path)`, as far as they were read. */
  of(path: string, past: Past): (EditSummary | undefined)[] {
    return editsOf(path, past)
      .map((blobs) => this.#summaries.get(keyOf(blobs)))
      .map((numbers) => numbers && unpacked(numbers));
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (!this.#hasNews) return;
    this.#hasNews = false;
    for (const key of [...this.#summaries.keys()].slice(0, -MAX_STORED)) this.#summaries.delete(key);
    await cache?.save('edits', null, { value: sliced([...this.#summaries]), missingBlobs: [] });
  }
}
