// Paths as people and programs give them. A slip in one must not pass for a file about which nothing is recorded.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { Lookup } from '../facts/lookup.js';
import { decodeText } from '../files/decode.js';
import { existsIn, throughSymlinks } from '../files/disk.js';
import { Git } from '../git/git.js';
import { baseName } from '../model/path.js';
import { unquotePath } from '../model/quoted-path.js';
import type { Gate } from './open.js';

const MAX_TYPOS = 3;
const MAX_PATH_LENGTH = 4096;

export interface GivenPath {
  given: string;
  kind: 'file' | 'folder' | 'unknown' | 'outside';
  /** From the repository root; as given when it lies outside. */
  path: string;
}

/**
 * Names separated by NULs, or else by lines, where git's quoting is undone. Each name is decoded by itself, so that an
 * odd one garbles no other. Only UTF-16, whose mark no name can start with, cannot be split as bytes.
 */
export function parsePathList(bytes: Buffer): string[] {
  const list = (bytes[0] >= 0xfe && bytes[1] >= 0xfe ? Buffer.from(decodeText(bytes)) : bytes).toString('latin1');
  const isQuoted = !list.includes('\0');
  const names = list.split(isQuoted ? /\r\n?|\n/ : '\0').map((name) => decodeText(Buffer.from(name, 'latin1')));
  return names.filter((name) => name.trim() !== '').map((name) => (isQuoted ? unquotePath(name) : name));
}

export class PathResolver {
  readonly #root: string;
  readonly #lookup: Lookup;
  readonly #known: ReadonlySet<string>;

  static async open({ tree: { root }, workspace }: Gate): Promise<PathResolver> {
    const git = new Git(root);
    const committed = await git.blobsAt((await git.resolve('HEAD')) ?? null);
    return new PathResolver(root, new Lookup(workspace), committed.keys());
  }

  private constructor(root: string, lookup: Lookup, committed: Iterable<string>) {
    this.#root = root;
    this.#lookup = lookup;
    this.#known = new Set([...committed, ...lookup.paths()]);
  }

  /** What a path names, from the first of the `starts` folders in which it names something. */
  resolve(given: string, starts: readonly string[]): GivenPath {
    const spellings = [...new Set([given, given.trim()])];
    const readings = spellings.flatMap((spelling) => starts.map((cwd) => this.#read(spelling, cwd)));
    const named = readings.find(({ kind }) => kind === 'file' || kind === 'folder');
    return named ?? readings.find(({ kind }) => kind === 'unknown') ?? readings[0];
  }

  /** Why a path names no file, with the likeliest one that was meant. */
  describeSlip({ given, kind, path }: GivenPath): string {
    if (kind === 'outside') return `${given} is outside the repository.`;
    if (kind === 'folder') return `${given} is a folder.`;
    const meant = this.#likeliest(path);
    const hint = meant === undefined ? '' : ` Did you mean ${meant}, from the repository root?`;
    return `${given} is in neither the work tree, HEAD nor the artifact.${hint}`;
  }

  #read(given: string, cwd: string): GivenPath {
    const spelt = isAbsolute(given) && given.length <= MAX_PATH_LENGTH ? throughSymlinks(given) : given;
    const path = this.#lookup.normalise(spelt, { root: this.#root, cwd });
    if (path === undefined) return { given, kind: 'outside', path: given };
    if (this.#known.has(path)) return { given, kind: 'file', path };
    if (given === '' || !existsIn(this.#root, path)) return { given, kind: 'unknown', path };
    const onDisk = join(this.#root, path);
    if (!existsSync(onDisk)) return { given, kind: 'file', path };
    // A symlinked folder, or a file system that ignores case, gives a known file a second name.
    const real = this.#lookup.normalise(realpathSync.native(onDisk), { root: this.#root }) ?? path;
    if (this.#known.has(real)) return { given, kind: 'file', path: real };
    return statSync(onDisk).isDirectory() ? { given, kind: 'folder', path: real } : { given, kind: 'file', path };
  }

  #likeliest(path: string): string | undefined {
    if (this.#known.size === 0 || path.length > MAX_PATH_LENGTH) return undefined;
    const known = [...this.#known];
    const nearest = closest(path, known);
    if (distance(path, nearest) <= MAX_TYPOS) return nearest;
    const namesakes = known.filter((file) => baseName(file).toLowerCase() === baseName(path).toLowerCase());
    return namesakes.length > 0 ? closest(path, namesakes) : undefined;
  }
}
