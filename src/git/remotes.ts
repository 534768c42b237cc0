// Read without git, since the embedded engine must give the same content.
import { join } from 'node:path';
import { readBounded } from '../files/read.js';
import type { Location } from './locate.js';

const MAX_CONFIG_BYTES = 20_000_000;
/** Any other remote may be a contributor's fork, or a project that is merged into a folder. */
const OWN_REMOTE = /^\s*remote\s+"(?:origin|upstream)"\s*\]/i;
const ADDRESS = /^\s*url\s*=\s*"?([^\s"]+)/gim;

/** The addresses of the remotes `origin` and `upstream`. They may hold a password. */
export function ownRemotes({ commonDir }: Location): string[] {
  const sections = String(readBounded(join(commonDir, 'config'), MAX_CONFIG_BYTES, 'BAD_FILE') ?? '').split(/^\s*\[/m);
  return sections
    .filter((section) => OWN_REMOTE.test(section))
    .flatMap((section) => [...section.matchAll(ADDRESS)].map(([, address]) => address));
}
