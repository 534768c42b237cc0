import { isRecord } from '../model/json.js';
import { folderOf, repositoryPath } from '../model/path.js';

export interface Homes {
  /** Top-level folders stand in for packages where there are fewer than two. */
  kind: 'package' | 'folder';
  of(path: string): string;
}

/** The standard leaves `topology` open, so another producer's may hold anything. */
function packageFolders(listed: unknown): Set<string> {
  const paths = Array.isArray(listed) ? listed.map((entry) => (isRecord(entry) ? entry.path : entry)) : [];
  return new Set(
    paths.flatMap((path) => (typeof path === 'string' ? (repositoryPath(path, { root: '/' }) ?? []) : [])),
  );
}

/** Tells which package a file belongs to: the nearest around it, or else its top-level folder. The root is ''. */
export function homesIn(topology: { packages?: unknown } | undefined): Homes {
  const packages = packageFolders(topology?.packages);
  if (packages.size < 2) return { kind: 'folder', of: (path) => folderOf(path).split('/')[0] };
  return {
    kind: 'package',
    of(path) {
      let folder = folderOf(path);
      while (folder !== '' && !packages.has(folder)) folder = folderOf(folder);
      return folder;
    },
  };
}
