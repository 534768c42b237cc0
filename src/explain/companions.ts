// What else some commits changed: files, and the packages that those lie in.
import type { Homes } from '../manifests/homes.js';
import { compareText } from '../model/text.js';
import { listAt } from '../signals/activity.js';
import { TOOLING_ROLES } from '../signals/co-change.js';
import type { Signals } from '../signals/signals.js';
import { tally, usedCommits } from './commits.js';

const MAX_PACKAGES = 5;
/** One shared commit is a coincidence. */
export const LEAST_SHARED = 2;

export interface Companion {
  path: string;
  /** The commits that changed it too. */
  count: number;
}

export interface Packages {
  /** Top-level folders stand in for packages where there are fewer than two. */
  by: Homes['kind'];
  /** The commits that each `count` was taken over. */
  of: number;
  /** The root is '.'. `through` is the package's file that was in the most of those commits. */
  partners: (Companion & { through: Companion })[];
}

/** The files of a commit that still exist, without lockfiles and other tooling, which change with everything. */
export function sourcesIn({ history, activity, roles }: Signals, commit: number): string[] {
  return Array.from(listAt(activity.touched, commit)).flatMap((file) =>
    TOOLING_ROLES.includes(roles[file]) ? [] : (history.currentPath[file] ?? []),
  );
}

/** The most frequent first. */
export function companionsAmong(paths: Iterable<string>): Companion[] {
  return tally(paths, compareText).map(([path, count]) => ({ path, count }));
}

/** The other packages in the commits of these files. */
export function packagesWith(signals: Signals, files: readonly number[], homes: Homes): Packages {
  const own = new Set(files.flatMap((file) => signals.history.currentPath[file] ?? []).map(homes.of));
  const commits = usedCommits(signals, files).map((commit) =>
    sourcesIn(signals, commit).filter((path) => !own.has(homes.of(path))),
  );
  const others = companionsAmong(commits.flat());
  const partners = companionsAmong(commits.flatMap((paths) => [...new Set(paths.map(homes.of))]))
    .filter(({ count }) => count >= LEAST_SHARED)
    .slice(0, MAX_PACKAGES)
    .map(({ path, count }) => ({
      path: path || '.',
      count,
      through: others.find((other) => homes.of(other.path) === path) as Companion,
    }));
  return { by: homes.kind, of: commits.length, partners };
}
