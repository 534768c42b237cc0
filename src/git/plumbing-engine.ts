// The fast engine: the installed git's plumbing, which no user setting can change, in bounded parallel.
import pLimit, { type LimitFunction } from 'p-limit';
import { plainText } from '../model/text.js';
import { Differ } from './differ.js';
import { damagedHistory, type Engine, type Link, type TreeDiff } from './engine.js';
import { NO_FILE } from './environment.js';
import { GitExit } from './failures.js';
import { ObjectReader } from './object-reader.js';
import { parseDiffs, parseLinks, parseListing, parseObjects } from './plumbing-output.js';
import { askGit, type GitOptions, gitText, runGit, streamGit } from './process.js';

/** Keeps a damaged index out of the way, and has git write in blocks instead of commit by commit. */
const ENVIRONMENT = { GIT_INDEX_FILE: NO_FILE, GIT_FLUSH: '0' };
/** For more objects, a process that writes in blocks is worth starting. */
const FEW_OBJECTS = 200;

function lines(items: readonly string[]): string {
  return items.length === 0 ? '' : `${items.join('\n')}\n`;
}

export function asDamage(error: unknown): never {
  if (!(error instanceof GitExit) || error.status === null) throw error;
  const said = error.stderr.split('\n').filter((line) => /^(?:fatal|error):/.test(line));
  throw damagedHistory(`git says "${plainText(said.slice(0, 2).join('; ') || error.stderr.trim(), 300)}"`, error);
}

export class PlumbingEngine implements Engine {
  readonly name = 'git';
  readonly #options: GitOptions;
  readonly #limit: LimitFunction;
  /** Reading objects is bound by our one thread, so a second reader would only take a core from diffing. */
  readonly #oneReader = pLimit(1);
  readonly #idleDiffers: Differ[] = [];
  /** Ids that have been found to be commits. */
  readonly #commits = new Set<string>();
  /** Those who ask for the same name at the same time share one process. */
  readonly #resolving = new Map<string, Promise<string | undefined>>();
  #lastListing: { commit: string; listing: Promise<TreeDiff> } | undefined;
  #reader: ObjectReader | undefined;
  #diesOnMissing = false;

  constructor(cwd: string, concurrency: number, signal: AbortSignal | undefined) {
    this.#options = { cwd, signal, env: ENVIRONMENT };
    this.#limit = pLimit(concurrency);
  }

  keepReader(): void {
    this.#reader ??= new ObjectReader(this.#options);
  }

  /** Ends the processes that wait for more work. The engine can still be used. */
  rest(): void {
    for (const idle of [this.#reader, ...this.#idleDiffers.splice(0)]) idle?.close();
    this.#reader = undefined;
  }

  async resolve(rev: string): Promise<string | undefined> {
    if (this.#commits.has(rev)) return rev;
    const resolving = this.#resolving.get(rev) ?? this.#resolve(rev).finally(() => this.#resolving.delete(rev));
    this.#resolving.set(rev, resolving);
    const commit = await resolving;
    if (commit) this.#commits.add(commit);
    return commit;
  }

  async #resolve(rev: string): Promise<string | undefined> {
    const verify = (name: string): Promise<string | undefined> =>
      askGit(['rev-parse', '--verify', '--quiet', '--end-of-options', name], this.#options).catch((error) => {
        // A reflog entry or an upstream that is not there is fatal even when asked quietly.
        if (error instanceof GitExit && name.includes('@{')) return undefined;
        throw error;
      });
    // After a colon, as in `:/fix`, a suffix would be read as part of the search.
    const direct = rev.includes(':') ? undefined : await verify(`${rev}^{commit}`).catch(asDamage);
    if (direct !== undefined && /^[0-9a-f]+$/.test(direct)) return direct;
    const object = await verify(rev);
    if (object === undefined || !/^[0-9a-f]+$/.test(object)) return undefined;
    const commit = await verify(`${object}^{commit}`).catch(asDamage);
    if (commit === undefined && rev === 'HEAD') throw damagedHistory(`commit ${object} is missing`);
    return commit;
  }

  async *ancestry(tip: string, known: readonly string[]): AsyncGenerator<Link[]> {
    // Known commits may be gone after a rewrite, and must not be fetched. The caller notices a missing parent.
    const args = ['rev-list', '--parents', '--missing=allow-any', tip, '--ignore-missing', '--stdin', '--'];
    const input = lines(known.map((oid) => `^${oid}`));
    try {
      yield* parseLinks(streamGit(args, { ...this.#options, input }));
    } catch (error) {
      asDamage(error);
    }
  }

  async read(oids: readonly string[], receive: (content: Buffer | undefined, index: number) => void): Promise<void> {
    let done = this.#reader && oids.length <= FEW_OBJECTS ? await this.#reader.read(oids, receive) : 0;
    if (!this.#diesOnMissing) {
      try {
        return await this.#catFile(oids.slice(done), (content) => receive(content, done++));
      } catch (error) {
        if (!(error instanceof GitExit && /promisor|not allowed/.test(error.stderr))) asDamage(error);
        this.#diesOnMissing = true;
      }
    }
    // In a partial clone, older gits die on an object that they may not fetch, so ask first which are here.
    const present = new Set(await this.#limit(() => this.#present(oids.slice(done))));
    const indexes: number[] = [];
    for (let index = done; index < oids.length; index++) {
      if (present.has(oids[index])) indexes.push(index);
      else receive(undefined, index);
    }
    let next = 0;
    const wanted = indexes.map((index) => oids[index]);
    await this.#catFile(wanted, (content) => receive(content, indexes[next++])).catch(asDamage);
  }

  async diff(commits: readonly Link[]): Promise<TreeDiff[]> {
    if (commits.length === 0) return [];
    const input = lines(commits.map(({ oid, parents }) => [oid, ...parents].join(' ')));
    const output = await this.#limit(async () => {
      const differ = this.#idleDiffers.pop() ?? new Differ(this.#options);
      const diffed = await differ.diff(input).catch(asDamage);
      this.#idleDiffers.push(differ);
      return diffed;
    });
    return parseDiffs(output, commits);
  }

  list(commit: string): Promise<TreeDiff> {
    if (this.#lastListing?.commit === commit) return this.#lastListing.listing;
    const args = ['ls-tree', '-r', '-z', '--full-tree', commit];
    const listing = this.#limit(() => runGit(args, this.#options)).then(parseListing, asDamage);
    this.#lastListing = { commit, listing };
    return listing;
  }

  async #catFile(oids: readonly string[], receive: (content: Buffer | undefined) => void): Promise<void> {
    if (oids.length === 0) return;
    const args = ['cat-file', '--batch=%(objectsize)', '--buffer'];
    const read = (): Promise<void> => parseObjects(streamGit(args, { ...this.#options, input: lines(oids) }), receive);
    await this.#oneReader(() => this.#limit(read));
  }

  /** Those of the objects that are in this clone. `--missing` is the one way to ask that never tries to fetch. */
  async #present(oids: readonly string[]): Promise<string[]> {
    if (oids.length === 0) return [];
    const list = 'rev-list --ignore-missing --missing=allow-any --objects --filter=tree:0 --no-walk --stdin';
    const found = await gitText(list.split(' '), { ...this.#options, input: lines(oids) }).catch(asDamage);
    const ids = new Set(found.split(/\s+/));
    return oids.filter((oid) => ids.has(oid));
  }
}
