// Links into a repository's pages, in the form that GitHub and GitLab both serve.

import { join } from 'node:path';
import { Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import { webPageOf } from '../model/web-page.js';

const ORIGIN = 'remote.origin.url\n';

export function urlPath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export async function originPage({ commonDir }: WorkTree): Promise<string | undefined> {
  const entries = await Git.listConfiguration(join(commonDir, 'config'));
  const remote = entries.find((entry) => entry.startsWith(ORIGIN));
  return remote && webPageOf(remote.slice(ORIGIN.length));
}
