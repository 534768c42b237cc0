import { parseObjects } from './plumbing-output.js';
import { type GitOptions, startGit } from './process.js';

type Receive = (content: Buffer | undefined, index: number) => void;

interface Request {
  count: number;
  done: number;
  receive: Receive;
  /** What `receive` threw. The rest of its objects are passed over. */
  failure?: unknown;
  settle(): void;
}

/** One `cat-file` for many small reads, where starting one for each would cost more than the reading. */
export class ObjectReader {
  readonly #git: ReturnType<typeof startGit>;
  readonly #waiting: Request[] = [];
  #hasEnded = false;

  constructor(options: GitOptions) {
    this.#git = startGit(['cat-file', '--batch=%(objectsize)'], options);
    const end = (): void => {
      this.#hasEnded = true;
      for (const request of this.#waiting.splice(0)) request.settle();
    };
    parseObjects(this.#git.child.stdout, (content) => this.#deliver(content)).then(end, end);
  }

  /** How many of the objects it handed over: fewer if git died, as an older one does at a blob that a partial clone lacks. */
  async read(oids: readonly string[], receive: Receive): Promise<number> {
    if (oids.length === 0 || this.#hasEnded) return 0;
    const request: Request = { count: oids.length, done: 0, receive, settle: () => undefined };
    this.#git.child.stdin.write(`${oids.join('\n')}\n`);
    await new Promise<void>((settle) => this.#waiting.push(Object.assign(request, { settle })));
    if (request.failure) throw request.failure;
    return request.done;
  }

  /** Git ends once it has answered. */
  close(): void {
    this.#git.child.stdin.end();
  }

  #deliver(content: Buffer | undefined): void {
    const [request] = this.#waiting;
    try {
      if (!request.failure) request.receive(content, request.done);
    } catch (error) {
      request.failure = error;
    }
    if (++request.done === request.count) this.#waiting.shift()?.settle();
  }
}
