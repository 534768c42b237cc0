// Links into a repository's pages, in the form that GitHub and GitLab both serve.
import { join } from 'node:path';
import { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';

const ORIGIN = 'remote.origin.url\n';

export function urlPath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** A remote's web page, without any name or password. A folder on disk has none. */
export function webPageOf(remote: string): string | undefined {
  const address = remote.replace(/^(?:[\w.-]+@)?([\w.-]{2,}):(?!\/\/)\/?/, 'ssh://$1/');
  if (!URL.canParse(address)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(address);
  if (hostname === '' || protocol === 'file:') return undefined;
  const site = /^https?:$/.test(protocol) ? `${protocol}//${host}` : `https://${hostname}`;
  return site + pathname.replace(/(?:\.git)?\/*$/, '');
}

export async function originPage({ commonDir }: WorkTree): Promise<string | undefined> {
  const entries = await Git.listConfiguration(join(commonDir, 'config'));
  const remote = entries.find((entry) => entry.startsWith(ORIGIN));
  return remote && webPageOf(remote.slice(ORIGIN.length));
}
