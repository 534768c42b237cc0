import { setMaxListeners } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MinerError } from '../model/errors.js';
import { parseCommit } from './commit-object.js';
import { damagedHistory, type Engine, type EngineName } from './engine.js';
import { Git, unknownRevision } from './git.js';
import { type Location, locateRepository } from './locate.js';

const MAX_CONCURRENCY = 256;

export interface RepositoryOptions {
  /** Any path in the repository. Default: the working directory. */
  repo?: string;
  /** The commit whose history is read. Default: HEAD. */
  rev?: string;
  /** Default: the installed git, or the embedded engine when there is none. */
  engine?: EngineName;
  /** How many git processes read at once. Default: the cores available. */
  concurrency?: number;
  /** Read a shallow clone's partial history instead of refusing it. */
  allowShallow?: boolean;
  signal?: AbortSignal;
}

export interface Repository extends Location {
  engine: Engine;
  /** Undefined before the first commit. */
  tip: string | undefined;
  /** Commits whose parents a shallow clone lacks. */
  boundaries: ReadonlySet<string>;
  concurrency: number;
  signal: AbortSignal;
  /** Ends whatever is still being read. */
  close(): void;
}

export function shallowClone(): MinerError {
  return new MinerError(
    'SHALLOW_CLONE',
    'This is a shallow clone, so most of its history is missing.',
    'Run `git fetch --unshallow` (in GitHub Actions, check out with `fetch-depth: 0`), or pass --allow-shallow.',
  );
}

function checkOptions({ engine, concurrency = 1 }: RepositoryOptions): void {
  if (engine !== undefined && engine !== 'git' && engine !== 'embedded') {
    throw new MinerError('BAD_ARGUMENT', `There is no engine ${engine}.`, 'Choose git or embedded.');
  }
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw new MinerError(
      'BAD_ARGUMENT',
      `The concurrency is ${concurrency}.`,
      `Give a whole number from 1 to ${MAX_CONCURRENCY}.`,
    );
  }
}

export function shallowCommits({ commonDir }: Location): string[] {
  const file = join(commonDir, 'shallow');
  return existsSync(file) ? (readFileSync(file, 'utf8').match(/[0-9a-f]{40,64}/g) ?? []) : [];
}

/** A HEAD that names no commit is a new repository's, unless its branch is there and unreadable. */
function requireUnborn({ gitDir, commonDir }: Location): void {
  const branch = /^ref: *(.+)/.exec(readFileSync(join(gitDir, 'HEAD'), 'utf8'))?.[1];
  if (branch === undefined || existsSync(join(commonDir, branch)))
    throw damagedHistory(`${branch ?? 'HEAD'} is corrupt`);
}

/** A clone exactly as deep as its history lists true roots as shallow. */
async function boundariesAmong(shallow: string[], engine: Engine): Promise<Set<string>> {
  const boundaries = new Set<string>();
  await engine.read(shallow, (content, index) => {
    if (content && parseCommit(content).parents.length > 0) boundaries.add(shallow[index]);
  });
  return boundaries;
}

/** `git` is an engine of this repository that the caller has started, and will end. */
export async function openRepository(options: RepositoryOptions, git?: Git): Promise<Repository> {
  checkOptions(options);
  options.signal?.throwIfAborted();
  const { repo = '.', rev = 'HEAD', concurrency = availableParallelism() } = options;
  const location = locateRepository(repo);
  const shallow = shallowCommits(location);
  const closing = new AbortController();
  const signal = closing.signal;
  const cancel = (): void => closing.abort(options.signal?.reason);
  const close = (): void => {
    options.signal?.removeEventListener('abort', cancel);
    closing.abort();
  };
  options.signal?.addEventListener('abort', cancel);
  setMaxListeners(0, signal);

  async function start(name: EngineName): Promise<Repository> {
    const engine =
      name === 'git'
        ? (git ?? new Git(location.root ?? location.gitDir, signal, concurrency))
        : new (await import('./embedded-engine.js')).EmbeddedEngine(location, new Set(shallow), signal);
    const tip = await engine.resolve(rev);
    if (tip === undefined && rev !== 'HEAD') throw unknownRevision(rev);
    if (tip === undefined) requireUnborn(location);
    return { ...location, engine, tip, boundaries: await boundariesAmong(shallow, engine), concurrency, signal, close };
  }

  try {
    return await start(options.engine ?? 'git').catch((error) => {
      // Only git's absence changes the engine. Its refusals, such as dubious ownership, stand.
      if (options.engine === undefined && error instanceof MinerError && error.code === 'GIT_NEEDED')
        return start('embedded');
      throw error;
    });
  } catch (error) {
    close();
    throw error;
  }
}
