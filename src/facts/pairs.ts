// A file's partners as the artifact records them, brought up to date with what has landed since.
import type { Partner } from '../model/evidence.js';
import { rounded, shareWithBound, wilsonLowerBound } from '../model/statistics.js';
import { TOOLING_ROLES } from '../signals/co-change.js';
import type { Facts } from './facts.js';
import { tally } from './past.js';
import { roleByName } from './roles.js';

/** The artifact's strength weighs about this many of a file's changes. */
const WEIGHED = 24;

export function currentPartners(path: string, { recorded, history }: Facts): readonly Partner[] {
  const stored = recorded.partners(path);
  const newer = history?.past.of(path).filter((change) => history.past.newerThanArtifact.has(change)) ?? [];
  if (newer.length === 0) return stored;
  const others = new Set(
    newer.flatMap(({ files }) => files).filter((other) => other !== path && !stored.some((one) => one.path === other)),
  );
  const unrecorded = [...others].map(
    (other): Partner => ({
      path: other,
      source: 'mined',
      strength: 0,
      count: 0,
      tooling: [path, other].some((one) => TOOLING_ROLES.includes(roleByName(one))),
    }),
  );
  return [...stored, ...unrecorded].map((partner) => {
    const { source, count = 0, separate, of = recorded.changeCount(path) ?? 0, commits = [] } = partner;
    if (source !== 'mined') return partner;
    const since = tally(newer, (change) => change.has(partner.path));
    const weight = Math.min(of, WEIGHED) * 0.5 ** (newer.length / WEIGHED);
    const hits = shareWithBound(partner.strength, Math.min(of, WEIGHED)) * weight + since.count;
    return {
      ...partner,
      strength: rounded(wilsonLowerBound(hits, weight + since.of)),
      count: count + since.count,
      ...(separate !== undefined && { separate: separate + since.count }),
      of: of + since.of,
      commits: [...(since.commits ?? []), ...commits].slice(0, 2),
    };
  });
}
