// Which files of a commit hold a word or a line. Hashes are cached by blob, so any commit costs only what is new in it.
import type { TreeDiff } from '../git/engine.js';
import type { Cache } from '../history/cache.js';
import { type Slices, sliced, unsliced } from '../history/packing.js';
import type { Progress } from '../history/read-table.js';
import { folderOf } from '../model/path.js';
import type { BlobTexts } from './blob-texts.js';
import { stemOf } from './file-names.js';
import { hashesOf, holds } from './words.js';

/** Of a wider tree, the other files are known by name alone. */
export const MAX_INDEXED_FILES = 40_000;
/** The small pack is joined to the large one once it is this share of it. */
const REPACK_SHARE = 0.1;
const PROGRESS_STEP = 500;
const NO_TEXT =
  /\.(?:png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|pdf|[gx]z|bz2|zip|jar|exe|dll|so|wasm|mp[34]|map)$/i;
const NOTHING: Int32Array = new Int32Array();
const FILTER_BITS = 17;
/** For fewer hashes than this, a search in each file is quicker than a pass over all. */
const FEW_HASHES = 24;

/** `filter` counts, by their first bits, the hashes whose holders are still wanted. */
function collect(path: string, hashes: Int32Array, filter: Uint16Array, holders: Holders, most: number): void {
  for (let at = 0; at < hashes.length; at++) {
    const slot = hashes[at] >>> (32 - FILTER_BITS);
    if (filter[slot] === 0) continue;
    const found = holders.get(hashes[at]);
    if (found && found.length < most && found.push(path) === most) filter[slot]--;
  }
}

type Groups = Map<string, Set<string>>;

function group(groups: Groups, key: string, path: string, isThere: boolean): void {
  if (isThere) groups.set(key, (groups.get(key) ?? new Set<string>()).add(path));
  else groups.get(key)?.delete(path);
}

/** By hash, the files that hold it. */
export type Holders = Map<number, string[]>;

export class TreeIndex {
  readonly files = new Map<string, { blob: string; hashes: Int32Array }>();
  /** Files whose blob this clone lacks. */
  missing = 0;
  readonly #known = new Map<string, Int32Array>();
  /** How many of the first blobs of `#known` are in the large pack. */
  readonly #packed: number;
  /** Each is made when it is first asked for. */
  readonly #groups = new Map<(path: string) => string, Groups>();
  readonly #filter = new Uint16Array(1 << FILTER_BITS);
  #hasNews = false;

  static async open(cache: Cache | undefined): Promise<TreeIndex> {
    const packs = await Promise.all(
      ['tree', 'tree-new'].map(async (name) => (await cache?.load<Slices>(name, null))?.value),
    );
    return new TreeIndex(packs);
  }

  private constructor([large, small]: readonly (Slices | undefined)[]) {
    if (large) unsliced(large, this.#known);
    this.#packed = this.#known.size;
    if (small) unsliced(small, this.#known);
  }

  get byFolder(): Groups {
    return this.#groupedBy(folderOf);
  }

  get byStem(): Groups {
    return this.#groupedBy(stemOf);
  }

  /** Takes in what differs from the commit indexed so far. A file that is not mined is known by name alone. */
  async apply(
    { changes, irregular }: TreeDiff,
    texts: BlobTexts,
    isMined: (path: string) => boolean,
    onProgress?: (progress: Progress) => void,
  ): Promise<void> {
    const wanted: { blob: string; hashes: Int32Array }[] = [];
    for (const { path, after: blob } of changes) {
      for (const [keyOf, groups] of this.#groups) group(groups, keyOf(path), path, blob !== null);
      this.files.delete(path);
      if (blob === null) continue;
      const file = { blob, hashes: NOTHING };
      this.files.set(path, file);
      const isText = !NO_TEXT.test(path) && !irregular?.has(path);
      if (this.files.size > MAX_INDEXED_FILES || !isText || !isMined(path)) continue;
      const hashes = this.#known.get(blob);
      if (hashes) file.hashes = hashes;
      else wanted.push(file);
    }
    const unread = new Set(wanted.map(({ blob }) => blob));
    let read = 0;
    await texts.each(
      unread,
      (blob, content) => {
        if ('skipped' in content && content.skipped === 'missing') this.missing++;
        else {
          this.#known.set(blob, 'text' in content ? hashesOf(content.text) : NOTHING);
          this.#hasNews = true;
        }
        if (++read % PROGRESS_STEP === 0) onProgress?.({ read, total: unread.size, unit: 'file' });
      },
      unread.size < PROGRESS_STEP,
    );
    for (const file of wanted) file.hashes = this.#known.get(file.blob) ?? NOTHING;
  }

  hashesOf(path: string): Int32Array {
    return this.files.get(path)?.hashes ?? NOTHING;
  }

  /** A list ends at `most`, for a caller that only needs to know that the hash is common. */
  holdersOf(wanted: Iterable<number>, most: number = Number.POSITIVE_INFINITY): Holders {
    const holders: Holders = new Map(Array.from(wanted, (hash) => [hash, []]));
    if (holders.size < FEW_HASHES) {
      for (const [hash, found] of holders)
        this.files.forEach(({ hashes }, path) => {
          if (found.length < most && holds(hashes, hash)) found.push(path);
        });
      return holders;
    }
    const filter = this.#filter.fill(0);
    for (const hash of holders.keys()) filter[hash >>> (32 - FILTER_BITS)]++;
    for (const [path, { hashes }] of this.files) collect(path, hashes, filter, holders, most);
    return holders;
  }

  async save(cache: Cache | undefined): Promise<void> {
    if (!this.#hasNews || !cache) return;
    this.#hasNews = false;
    const save = (name: string, entries: [string, Int32Array][]): Promise<void> =>
      cache.save(name, null, { value: sliced(entries), missingBlobs: [] });
    const fresh = [...this.#known].slice(this.#packed);
    if (fresh.length <= REPACK_SHARE * this.#packed) return save('tree-new', fresh);
    const current = new Set([...this.files.values()].map(({ blob }) => blob));
    await Promise.all([
      save(
        'tree',
        [...this.#known].filter(([blob]) => current.has(blob)),
      ),
      save('tree-new', []),
    ]);
  }

  #groupedBy(keyOf: (path: string) => string): Groups {
    let groups = this.#groups.get(keyOf);
    if (groups) return groups;
    groups = new Map();
    for (const path of this.files.keys()) group(groups, keyOf(path), path, true);
    this.#groups.set(keyOf, groups);
    return groups;
  }
}
