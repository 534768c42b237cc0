// Whether a reference is to this repository. Every project has a pull request 812, and many a src/index.js.
import { webPageOf } from '../model/web-page.js';

interface Project {
  /** Such as "github". Undefined where the address does not tell, as with an alias for ssh. */
  site?: string;
  /** The owner's names, then the repository's. */
  names: string[];
}

/** What GitLab, Azure DevOps, Bitbucket and the forges' APIs put around the names, in some addresses and not in others. */
const SCAFFOLDING = /^(?:-|_git|api|v[13]|scm|projects|users|repos)$/;

function namesIn(path: string): string[] {
  const names = path
    .toLowerCase()
    .replace(/\/-\/?$/, '')
    .split('/')
    .filter(Boolean);
  return names
    .filter((name, at) => at === names.length - 1 || !SCAFFOLDING.test(name))
    .map((name) => name.replace(/^~/, ''));
}

/** Of an address, "owner/name" or "name". */
function projectOf(written: string): Project {
  const page = webPageOf(/^[\w-]+(?:\.[\w-]+)+\/.+\//.test(written) ? `https://${written}` : written);
  if (page === undefined) return { names: namesIn(written) };
  const { hostname, pathname } = new URL(page);
  return { site: hostname.split('.').at(-2), names: namesIn(pathname) };
}

/** A reference may leave out the site and the owner. */
function isSame(reference: Project, own: Project): boolean {
  const bothHaveSites = reference.site !== undefined && own.site !== undefined;
  const names = reference.site === undefined ? own.names.slice(-reference.names.length) : own.names;
  return (!bothHaveSites || reference.site === own.site) && names.join('/') === reference.names.join('/');
}

/** Tells whether a project, as a reference writes it, is one of those at `addresses`. */
export function projectMatcher(addresses: readonly string[]): (project: string) => boolean {
  const own = addresses.map(projectOf);
  return (project) => own.some((one) => isSame(projectOf(project), one));
}
