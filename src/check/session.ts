// A repository while it is being checked: one git, and the facts of one base. A server keeps it for its next request.
import { setMaxListeners } from 'node:events';
import type { ChangedFile } from '../change/change-set.js';
import { FactReader } from '../facts/reader.js';
import { minedAt } from '../gate/assess.js';
import { contextOf } from '../generate/inputs.js';
import { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import { openRepository, shallowCommits } from '../git/repository.js';
import { Cache } from '../history/cache.js';
import { snapshotOf } from '../history/snapshot.js';
import { ARTIFACT_PLACES, baseName } from '../model/path.js';
import type { Settings } from '../settings/settings.js';
import type { Gate } from './open.js';

/** In characters. The texts of a larger change are not kept. */
const MAX_KEPT_TEXT = 4_000_000;

export interface OpenFacts {
  reader: FactReader;
  cache: Cache;
}

function isSameEdit(a: ChangedFile, b: ChangedFile): boolean {
  return (
    a.texts !== undefined &&
    a.status === b.status &&
    a.from === b.from &&
    a.texts.before === b.texts?.before &&
    a.texts.after === b.texts.after
  );
}

export class Session {
  readonly git: Git;
  /** False once it has met what this clone lacks, which a fetch may bring before the next request. */
  isSound = true;
  readonly #closing = new AbortController();
  #facts: { key: string; opening: Promise<OpenFacts> } | undefined;
  #files = new Map<string, ChangedFile>();

  constructor(readonly tree: WorkTree) {
    setMaxListeners(0, this.#closing.signal);
    this.git = new Git(tree.root, this.#closing.signal);
  }

  factsAt(base: string, settings: Settings): Promise<OpenFacts> {
    const key = JSON.stringify([base, settings, shallowCommits(this.tree)]);
    if (this.#facts?.key !== key) this.#facts = { key, opening: this.#open(base, settings) };
    return this.#facts.opening;
  }

  /** Uses the time in which git looks for the change. A failure shows when the facts are asked for. */
  prepare(base: string, { settings, workspace }: Gate): void {
    const opening = this.factsAt(base, settings).then(async (facts) => {
      await facts.reader.prepare(base, minedAt(workspace));
      return facts;
    });
    opening.catch(() => undefined);
    if (this.#facts) this.#facts.opening = opening;
  }

  /** Counting can take git longer than the rest of a check, and the answer holds until either commit is another. */
  async commitsBehind(mined: string, tip: string): Promise<number | undefined> {
    if (mined === tip) return 0;
    const cache = (await this.#facts?.opening.catch(() => undefined))?.cache;
    const known = await cache?.load<number>('lag', [mined, tip]);
    const value = known?.value ?? (await this.git.commitsBehind(mined, tip));
    if (!known && value !== undefined) await cache?.save('lag', [mined, tip], { value, missingBlobs: [] });
    return value;
  }

  /** The same files. One that the last change edited alike is that very object, with all that was worked out about it. */
  recognised(files: readonly ChangedFile[]): ChangedFile[] {
    const known = files.map((file) => {
      const last = this.#files.get(file.path);
      return last && isSameEdit(last, file) ? last : file;
    });
    const size = known.reduce((sum, { texts }) => sum + (texts?.after.length ?? 0), 0);
    this.#files = new Map(size > MAX_KEPT_TEXT ? [] : known.map((file) => [file.path, file]));
    return known;
  }

  /** Ends its git processes. False if it should not be used again. */
  async rest(): Promise<boolean> {
    const [opened] = await Promise.allSettled([this.#facts?.opening]);
    this.git.rest();
    return this.isSound && opened.status === 'fulfilled' && !this.#closing.signal.aborted;
  }

  close(reason?: unknown): void {
    this.#closing.abort(reason);
  }

  async #open(base: string, settings: Settings): Promise<OpenFacts> {
    const { git } = this;
    const repository = await openRepository({ repo: git.root, rev: base, engine: 'git' }, git);
    const cache = new Cache(repository);
    const attributes = await snapshotOf(git, await git.list(base), (path) => baseName(path) === '.gitattributes');
    const context = contextOf({ settings, incidentRows: [], artifactPaths: [...ARTIFACT_PLACES] }, attributes);
    return { reader: await FactReader.open(repository, context, cache), cache };
  }
}

let isServer = false;
/** At most one, which bounds the memory. It is taken out while it is in use. */
let kept: Session | undefined;

/** From now on this process answers from memory where it can. No git process is left running between requests. */
export function keepSessions(): void {
  isServer = true;
}

export async function inSession<T>(
  tree: WorkTree,
  signal: AbortSignal | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const session = kept?.tree.gitDir === tree.gitDir ? kept : new Session(tree);
  if (session === kept) kept = undefined;
  const cancel = (): void => session.close(signal?.reason);
  signal?.addEventListener('abort', cancel);
  try {
    const result = await work(session);
    if (isServer && (await session.rest())) kept = session;
    return result;
  } finally {
    signal?.removeEventListener('abort', cancel);
    if (session !== kept) session.close();
  }
}
