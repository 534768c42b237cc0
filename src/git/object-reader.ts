import type { Engine } from './engine.js';
import { NO_FILE } from './environment.js';
import { parseObjects } from './plumbing-output.js';
import { startGit } from './process.js';

interface Request {
  oids: readonly string[];
  done: number;
  receive(content: Buffer | undefined, index: number): void;
  settle(): void;
}

/**
 * One `cat-file` for many small reads, where starting one for each would cost more than the reading. It ends when
 * `signal` aborts. Should it die, as an older git does at a blob that a partial clone lacks, the engine takes over.
 */
export class ObjectReader {
  readonly #engine: Engine;
  readonly #start: () => ReturnType<typeof startGit>;
  readonly #waiting: Request[] = [];
  #git: ReturnType<typeof startGit> | 'ended' | undefined;
  #failure: unknown;

  constructor(engine: Engine, cwd: string, signal: AbortSignal) {
    this.#engine = engine;
    if (engine.name === 'embedded') this.#git = 'ended';
    this.#start = () =>
      startGit(['cat-file', '--batch=%(objectsize)'], { cwd, signal, env: { GIT_INDEX_FILE: NO_FILE } });
  }

  async read(oids: readonly string[], receive: Request['receive']): Promise<void> {
    if (oids.length === 0) return;
    const request: Request = { oids, done: 0, receive, settle: () => undefined };
    this.#git ??= this.#listen(this.#start());
    if (this.#git !== 'ended') {
      this.#git.child.stdin.write(`${oids.join('\n')}\n`);
      await new Promise<void>((settle) => this.#waiting.push(Object.assign(request, { settle })));
    }
    if (this.#failure) throw this.#failure;
    const { done } = request;
    await this.#engine.read(oids.slice(done), (content, index) => receive(content, done + index));
  }

  #listen(git: ReturnType<typeof startGit>): ReturnType<typeof startGit> {
    const reading = parseObjects(git.child.stdout, (content) => {
      const [request] = this.#waiting;
      request.receive(content, request.done++);
      if (request.done === request.oids.length) this.#waiting.shift()?.settle();
    });
    void reading
      .catch((error) => {
        this.#failure = error;
      })
      .then(() => {
        this.#git = 'ended';
        for (const request of this.#waiting.splice(0)) request.settle();
      });
    return git;
  }
}
