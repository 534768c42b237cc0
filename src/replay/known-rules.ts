// Two well-known rules, reimplemented over the same commits and with renames followed, to compare the gate with.
import { namesOf } from '../change/change-set.js';
import { MAX_RELATED } from '../gate/related.js';
import { lengthAt, listAt } from '../signals/activity.js';
import type { Signals } from '../signals/signals.js';
import type { Contender } from './figures.js';

interface KnownRule {
  leastShared: number;
  leastDegree: number;
  degree(shared: number, own: number, other: number): number;
}

export const KNOWN_RULES = {
  /** 5 shared commits, and 30% of the two files' mean revisions. */
  codeMaat: { leastShared: 5, leastDegree: 0.3, degree: (shared, own, other) => shared / ((own + other) / 2) },
  /** 3 shared commits, and 90% confidence. */
  rose: { leastShared: 3, leastDegree: 0.9, degree: (shared, own) => shared / own },
} satisfies Record<string, KnownRule>;

export function knownRule(
  { leastShared, leastDegree, degree }: KnownRule,
  { history, activity, coChange }: Signals,
): Contender {
  const files = new Map(history.currentPath.map((path, file) => [path, file]));
  const revisions = (file: number): number => lengthAt(coChange.commits, file);
  const known = new Map<string, { path: string; degree: number }[]>();

  function rank(file: number | undefined): { path: string; degree: number }[] {
    if (file === undefined) return [];
    const shared = new Map<number, number>();
    for (const commit of listAt(coChange.commits, file)) {
      for (const other of listAt(activity.touched, commit)) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    const ranked = [...shared].flatMap(([other, count]) => {
      const path = history.currentPath[other];
      if (path === undefined || other === file || count < leastShared) return [];
      return [{ path, degree: degree(count, revisions(file), revisions(other)) }];
    });
    return ranked.sort((a, b) => b.degree - a.degree);
  }

  function partnersOf(path: string): { path: string; degree: number }[] {
    const ranked = known.get(path) ?? rank(files.get(path));
    known.set(path, ranked);
    return ranked;
  }

  return {
    partners: partnersOf,
    related({ files }) {
      const paths = files.flatMap(namesOf);
      const ranked = paths
        .flatMap((path) => partnersOf(path).slice(0, paths.length + MAX_RELATED))
        .sort((a, b) => b.degree - a.degree);
      return [...new Set(ranked.map(({ path }) => path))].filter((path) => !paths.includes(path)).slice(0, MAX_RELATED);
    },
    judge({ files }) {
      const paths = files.flatMap(namesOf);
      const strong = paths.flatMap(partnersOf).filter((partner) => partner.degree >= leastDegree);
      const named = strong.map(({ path }) => path).filter((path) => !paths.includes(path));
      return { action: named.length > 0 ? 'warn' : 'none', named };
    },
  };
}
