// Our one comment on a pull request.
import { PACKAGE_NAME } from '../../../files/package.js';
import type { Api } from './api.js';

const MARKER = `<!-- ${PACKAGE_NAME} check -->`;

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
  readonly #api: Api;
  readonly #issues: string;
  readonly #number: number;

  constructor(api: Api, number: number) {
    this.#api = api;
    this.#issues = `${api.repository}/issues`;
    this.#number = number;
  }

  /** Anyone can write the marker, so a comment is ours only if the token's own account wrote it. */
  async find(): Promise<Comment | undefined> {
    let isOurs: ((author: Account | null) => boolean) | undefined;
    for await (const comment of this.#api.list<Comment>(`${this.#issues}/${this.#number}/comments`)) {
      if (!comment.body?.startsWith(MARKER)) continue;
      isOurs ??= await this.#recogniser();
      if (isOurs(comment.user)) return comment;
    }
    return undefined;
  }

  /** Replaces `earlier`, or starts a comment. The same text is not written again. */
  async write(text: string, earlier: Comment | undefined): Promise<void> {
    const body = `${MARKER}\n${text.trimEnd()}`;
    if (!earlier) await this.#api.request('POST', `${this.#issues}/${this.#number}/comments`, { body });
    else if (earlier.body !== body)
      await this.#api.request('PATCH', `${this.#issues}/comments/${earlier.id}`, { body });
  }

  /** A person's token can ask who it is. The job's own token and an app's cannot, and write as a bot. */
  async #recogniser(): Promise<(author: Account | null) => boolean> {
    try {
      const { login } = await this.#api.request<Account>('GET', '/user');
      return (author) => author?.login === login;
    } catch {
      return (author) => author?.type === 'Bot';
    }
  }
}
