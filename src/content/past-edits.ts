// What the last edits of a file were about. They are worked out when the file is first in a change, and then cached.
import type { Cache } from '../history/cache.js';
import type { BlobTexts } from './blob-texts.js';
import { blocksBetween } from './blocks.js';
import { type Sketch, sketchOf } from './edit.js';
import type { Past, PastCommit } from './past.js';
import { blobsOf } from './recent-commits.js';

const EDITS_A_FILE = 32;
const MAX_STORED = 4000;
const KEY_DIGITS = 12;

type Pair = [before: string | null, after: string | null];

function pairOf(file: number, { files, commit }: PastCommit): Pair {
  return blobsOf(commit, files.indexOf(file));
}

function keyOf(pair: Pair): string {
  return pair.map((blob) => blob?.slice(0, KEY_DIGITS)).join();
}

export class PastEdits {
  /** Null for an edit of a binary or a large file. */
  readonly #sketches: Map<string, Sketch | null>;
  readonly #texts: BlobTexts;
  #hasNews = false;

  static async open(texts: BlobTexts, cache: Cache | undefined): Promise<PastEdits> {
    return new PastEdits(texts, (await cache?.load<Map<string, Sketch | null>>('edits', null))?.value ?? new Map());
  }

  private constructor(texts: BlobTexts, sketches: Map<string, Sketch | null>) {
    this.#texts = texts;
    this.#sketches = sketches;
  }

  /** Works out the last edits of these files. Returns how many this clone lacks a blob for. */
  async read(files: readonly number[], past: Past): Promise<number> {
    let missing = 0;
    const unknown = files.map((file) =>
      past
        .of(file)
        .slice(0, EDITS_A_FILE)
        .map((commit) => pairOf(file, commit))
        .filter((pair) => !this.#sketches.has(keyOf(pair))),
    );
    // A few files at a time, so that their old texts are never all in memory.
    for (let pairs: Pair[] = []; unknown.length > 0; pairs = []) {
      while (unknown.length > 0 && pairs.length < 2 * EDITS_A_FILE) pairs.push(...(unknown.pop() as Pair[]));
      const contents = await this.#texts.all(pairs.flat().filter((blob) => blob !== null));
      for (const pair of pairs) {
        const [before, after] = pair.map((blob) => (blob === null ? undefined : contents.get(blob)) ?? { text: '' });
        if ([before, after].some((content) => 'skipped' in content && content.skipped === 'missing')) missing++;
        else {
          const isText = 'text' in before && 'text' in after;
          this.#sketches.set(
            keyOf(pair),
            isText ? sketchOf(blocksBetween({ before: before.text, after: after.text })) : null,
          );
          this.#hasNews = true;
        }
      }
    }
    return missing;
  }

  /** In the order of `past.of(file)`, as far as they were read. */
  of(file: number, past: Past): (Sketch | undefined)[] {
    return past
      .of(file)
      .slice(0, EDITS_A_FILE)
      .map((commit) => this.#sketches.get(keyOf(pairOf(file, commit))) ?? undefined);
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (this.#hasNews)
      await cache?.save('edits', null, { value: new Map([...this.#sketches].slice(-MAX_STORED)), missingBlobs: [] });
  }
}
