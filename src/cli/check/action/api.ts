// GitHub's REST API.
import { Octokit } from '@octokit/core';
import { composePaginateRest } from '@octokit/plugin-paginate-rest';
import { PACKAGE_NAME } from '../../../files/package.js';

const TIMEOUT_MS = 30_000;

export class Api {
  /** The path of the repository's own endpoints. */
  readonly repository: string;
  readonly #client: Octokit;

  /** Undefined where the job has no token. */
  static ofJob(): Api | undefined {
    const { GITHUB_API_URL: url, GITHUB_REPOSITORY: repository, INPUT_TOKEN: token } = process.env;
    return url && repository && token ? new Api(url, token, repository) : undefined;
  }

  private constructor(baseUrl: string, token: string, repository: string) {
    this.repository = `/repos/${repository}`;
    this.#client = new Octokit({ baseUrl, userAgent: PACKAGE_NAME });
    this.#client.hook.wrap('request', async (send, options) => {
      // The address of a next page comes from the reply, and the token must not follow it elsewhere.
      if (new URL(options.url, baseUrl).origin !== new URL(baseUrl).origin)
        throw new Error("GitHub's next page is on another host");
      options.headers.authorization = `Bearer ${token}`;
      options.request = { ...options.request, signal: AbortSignal.timeout(TIMEOUT_MS) };
      try {
        const response = await send(options);
        // A reply that is not labelled as JSON comes as text.
        return typeof response.data === 'string' ? { ...response, data: JSON.parse(response.data) } : response;
      } catch (error) {
        const { response } = error as { response?: { status: number } };
        throw response ? new Error(`GitHub answered ${response.status}`) : error;
      }
    });
  }

  async request<Data>(method: string, path: string, body?: Record<string, string>): Promise<Data> {
    return (await this.#client.request(`${method} ${path}`, body)).data;
  }

  /** The items of every page. */
  async *list<Item>(path: string): AsyncGenerator<Item> {
    for await (const { data } of composePaginateRest.iterator<Item>(this.#client, `GET ${path}`, { per_page: 100 }))
      yield* data;
  }
}
