// Raw objects through isomorphic-git, which knows neither linked worktrees nor alternates, nor its own limits.
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Errors, expandOid, type PromiseFsClient, readObject } from 'isomorphic-git';
import { MinerError, messageOf } from '../model/errors.js';
import { remembered } from '../model/remembered.js';
import { damagedHistory } from './engine.js';

const MAX_PACK_BYTES = 2 ** 31 - 1;
/** Git's own limit. */
const MAX_ALTERNATE_DEPTH = 5;

function textOf(file: string): string {
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
}

function namesIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}

function objectFolders(objects: string, depth: number = 0): string[] {
  const alternates = depth > MAX_ALTERNATE_DEPTH ? [] : textOf(join(objects, 'info/alternates')).split(/\r?\n/);
  const borrowed = alternates.filter((line) => line !== '' && !line.startsWith('#'));
  return [objects, ...borrowed.flatMap((line) => objectFolders(resolve(objects, line), depth + 1))];
}

function unsupportedFeature(commonDir: string, folders: readonly string[]): string | undefined {
  const config = textOf(join(commonDir, 'config'));
  if (/^\s*objectformat\s*=\s*"?sha256/im.test(config)) return 'SHA-256 object ids';
  if (/^\s*refstorage\s*=\s*"?reftable/im.test(config)) return 'reftable references';
  const packs = folders.flatMap((folder) => namesIn(join(folder, 'pack')).map((name) => join(folder, 'pack', name)));
  return packs.some((pack) => fs.statSync(pack).size > MAX_PACK_BYTES) ? 'a pack over 2 GiB' : undefined;
}

/**
 * For every object, isomorphic-git examines the git folder, tries a loose file and lists the packs. Remembering
 * those answers, and giving them without the thread pool, is most of this engine's speed.
 */
function rememberingFileSystem(): PromiseFsClient {
  const absent = Object.assign(new Error('No such file'), { code: 'ENOENT' });
  const list = remembered(namesIn);
  const stat = remembered((path: string) => fs.statSync(path));
  const readFile = async (path?: string): Promise<Buffer> => {
    const slash = path?.lastIndexOf('/') ?? -1;
    if (path === undefined || !list(path.slice(0, slash)).includes(path.slice(slash + 1))) throw absent;
    return fs.readFileSync(path);
  };
  return {
    promises: {
      ...fs.promises,
      readFile,
      readdir: async (path: string) => [...list(path)],
      stat: async (path: string) => stat(path),
    },
  };
}

export class ObjectStore {
  readonly #gitDirs: string[];
  readonly #fs = rememberingFileSystem();
  readonly #cache = {};

  constructor(commonDir: string) {
    const folders = objectFolders(join(commonDir, 'objects')).filter((folder) => fs.existsSync(folder));
    const feature = unsupportedFeature(commonDir, folders);
    if (feature) {
      throw new MinerError(
        'GIT_NEEDED',
        `The embedded engine cannot read a repository with ${feature}.`,
        'Install git, and leave out --engine embedded.',
      );
    }
    this.#gitDirs = folders.map((folder) => dirname(folder));
  }

  async read(oid: string): Promise<{ type: string; content: Buffer } | undefined> {
    for (const gitdir of this.#gitDirs) {
      try {
        const { type, object } = await readObject({ fs: this.#fs, gitdir, oid, format: 'content', cache: this.#cache });
        const bytes = object as Uint8Array;
        return { type, content: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
      } catch (error) {
        if (error instanceof Errors.NotFoundError) continue;
        const reason = error instanceof Errors.InternalError ? error.data.message : messageOf(error);
        throw damagedHistory(`object ${oid} is corrupt (${reason})`, error);
      }
    }
    return undefined;
  }

  /** The one object whose id starts so. */
  async expand(prefix: string): Promise<string | undefined> {
    for (const gitdir of this.#gitDirs) {
      const oid = await expandOid({ fs: this.#fs, gitdir, oid: prefix, cache: this.#cache }).catch(() => undefined);
      if (oid) return oid;
    }
    return undefined;
  }
}
