// A disposable store. Whatever goes wrong with it costs time and nothing else.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_NAME, packageVersion } from '../files/package.js';
import { writeDisposable } from '../files/write.js';
import type { Repository } from '../git/repository.js';
import { messageOf } from '../model/errors.js';
import { pack, unpack } from './packing.js';

/** A hash of the source, set by the build: two builds of one version may read history differently. */
declare const BUILD_ID: string | undefined;

const CHECKSUM_BYTES = 32;

/** A result, and the blobs without which it was reached. It is void once any of them arrives. */
export interface Entry<T> {
  value: T;
  missingBlobs: string[];
}

function isPartialClone({ commonDir }: Repository): boolean {
  const packs = join(commonDir, 'objects', 'pack');
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith('.promisor'));
}

export class Cache {
  /** Why the cache could not be written, if so. */
  problem: string | undefined;
  readonly #repository: Repository;
  readonly #folder: string;
  readonly #context: string;

  constructor(repository: Repository, folder: string = join(repository.commonDir, PACKAGE_NAME, 'cache')) {
    this.#repository = repository;
    this.#folder = folder;
    const build = typeof BUILD_ID === 'undefined' ? packageVersion() : BUILD_ID;
    const boundaries = [...repository.boundaries].sort();
    this.#context = JSON.stringify([build, repository.tip?.length, boundaries, isPartialClone(repository)]);
  }

  /** What was saved under this name with an equal key, by this build, in a clone of this depth. */
  async load<T>(name: string, key: unknown): Promise<Entry<T> | undefined> {
    let entry: Entry<T>;
    try {
      const bytes = await readFile(this.#file(name));
      const body = bytes.subarray(CHECKSUM_BYTES);
      if (!this.#checksum(key, [body]).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined;
      entry = unpack(body) as Entry<T>;
    } catch {
      return undefined;
    }
    let arrived = false;
    await this.#repository.engine.read(entry.missingBlobs, (content) => {
      arrived ||= content !== undefined;
    });
    return arrived ? undefined : entry;
  }

  async save<T>(name: string, key: unknown, entry: Entry<T>): Promise<void> {
    try {
      const body = pack(entry);
      await writeDisposable(this.#file(name), [this.#checksum(key, body), ...body]);
    } catch (error) {
      this.problem = `The cache in ${this.#folder} could not be written: ${messageOf((error as Error).cause ?? error)}.`;
    }
  }

  /** The folder may be one of the user's own, where a plain name such as `result` could be taken. */
  #file(name: string): string {
    return join(this.#folder, `${PACKAGE_NAME}-${name}`);
  }

  #checksum(key: unknown, body: readonly Uint8Array[]): Buffer {
    const hash = createHash('sha256').update(this.#context).update(JSON.stringify(key));
    return body.reduce((sum, part) => sum.update(part), hash).digest();
  }
}
