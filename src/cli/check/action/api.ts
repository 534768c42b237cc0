// GitHub's REST API.
import { PACKAGE_NAME } from '../../../files/package.js';

const TIMEOUT_MS = 30_000;

export class Api {
  /** The path of the repository's own endpoints. */
  readonly repository: string;
  readonly #url: string;
  readonly #token: string;

  /** Undefined where the job has no token. */
  static ofJob(): Api | undefined {
    const { GITHUB_API_URL: url, GITHUB_REPOSITORY: repository, INPUT_TOKEN: token } = process.env;
    return url && repository && token ? new Api(url, token, repository) : undefined;
  }

  private constructor(url: string, token: string, repository: string) {
    this.#url = url;
    this.#token = token;
    this.repository = `/repos/${repository}`;
  }

  async request(method: string, path: string, body?: object): Promise<Response> {
    const response = await fetch(this.#url + path, {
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

  /** The items of every page. */
  async *list<Item>(path: string): AsyncGenerator<Item> {
    for (let page = 1; ; page++) {
      const response = await this.request('GET', `${path}?per_page=100&page=${page}`);
      yield* (await response.json()) as Item[];
      if (!response.headers.get('link')?.includes('rel="next"')) return;
    }
  }
}
