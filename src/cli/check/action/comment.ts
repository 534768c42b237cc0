// Our one comment on a pull request, through GitHub's REST API.
import { PACKAGE_NAME } from '../../../files/package.js';

const MARKER = `<!-- ${PACKAGE_NAME} check -->`;
const TIMEOUT_MS = 30_000;

interface Account {
  login: string;
  type: string;
}

export interface Comment {
  id: number;
  body: string | null;
  user: Account | null;
}

export class Conversation {
  readonly #api: string;
  readonly #token: string;
  readonly #issues: string;
  readonly #number: number;

  constructor(api: string, token: string, repository: string, number: number) {
    this.#api = api;
    this.#token = token;
    this.#issues = `/repos/${repository}/issues`;
    this.#number = number;
  }

  /** Anyone can write the marker, so a comment is ours only if the token's own account wrote it. */
  async find(): Promise<Comment | undefined> {
    let isOurs: ((author: Account | null) => boolean) | undefined;
    for (let page = 1; ; page++) {
      const response = await this.#request('GET', `${this.#issues}/${this.#number}/comments?per_page=100&page=${page}`);
      for (const comment of (await response.json()) as Comment[]) {
        if (!comment.body?.startsWith(MARKER)) continue;
        isOurs ??= await this.#recogniser();
        if (isOurs(comment.user)) return comment;
      }
      if (!response.headers.get('link')?.includes('rel="next"')) return undefined;
    }
  }

  /** Replaces `earlier`, or starts a comment. The same text is not written again. */
  async write(text: string, earlier: Comment | undefined): Promise<void> {
    const body = `${MARKER}\n${text.trimEnd()}`;
    if (!earlier) await this.#request('POST', `${this.#issues}/${this.#number}/comments`, { body });
    else if (earlier.body !== body) await this.#request('PATCH', `${this.#issues}/comments/${earlier.id}`, { body });
  }

  /** A person's token can ask who it is. The job's own token and an app's cannot, and write as a bot. */
  async #recogniser(): Promise<(author: Account | null) => boolean> {
    try {
      const { login } = (await (await this.#request('GET', '/user')).json()) as Account;
      return (author) => author?.login === login;
    } catch {
      return (author) => author?.type === 'Bot';
    }
  }

  async #request(method: string, path: string, body?: object): Promise<Response> {
    const response = await fetch(this.#api + path, {
      method,
      headers: {
        accept: 'application/vnd.github+json',
        authorization: `Bearer ${this.#token}`,
        'content-type': 'application/json',
        'user-agent': PACKAGE_NAME,
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw new Error(`GitHub answered ${response.status}`);
  }
}
