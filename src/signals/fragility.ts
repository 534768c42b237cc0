// Counts for each file, and its fragility: recent, focused change, on a fixed scale.

import type { History } from '../history/table.js';
import { type Activity, lengthAt } from './activity.js';
import { agedTo } from './ageing.js';
import { AUTHOR } from './authorship.js';
import { QUARTER } from './dates.js';
import type { FragilityEvent } from './events.js';
import type { Role } from './roles.js';

/** The heat at which a file scores one half: five commits of it alone, this quarter. */
const HALF_SCORE_HEAT = 5;

/** Tests, docs and manifests change often because other files do. Tools write the rest, which scores nothing. */
export const ROLE_WEIGHT: Record<Role, number> = {
  production: 1,
  test: 0.25,
  docs: 0.25,
  manifest: 0.25,
  config: 0.25,
  changelog: 0,
  lockfile: 0,
  generated: 0,
};

/** By file. */
export interface FileStats {
  changes: Int32Array;
  byAi: Int32Array;
  byHuman: Int32Array;
  /** The place in `activity.used` of the last of those commits that changed it; -1 for none. */
  lastUsed: Int32Array;
  /** The last commit of any kind that changed it; -1 for none. */
  lastChange: Int32Array;
}

export function isScored(role: Role): boolean {
  return ROLE_WEIGHT[role] > 0;
}

export function measureFiles(
  { touched, time, used }: Activity,
  authors: Uint8Array,
  roles: readonly Role[],
): FileStats {
  const perFile = (): Int32Array => new Int32Array(roles.length);
  const [changes, byAi, byHuman] = [perFile(), perFile(), perFile()];
  const [lastUsed, lastChange] = [perFile().fill(-1), perFile().fill(-1)];
  for (let commit = 0, nextUsed = 0; commit < time.length; commit++) {
    const isUsed = used[nextUsed] === commit;
    if (isUsed) nextUsed++;
    const author = authors[commit];
    for (let at = touched.start[commit]; at < touched.start[commit + 1]; at++) {
      const file = touched.items[at];
      changes[file]++;
      lastChange[file] = commit;
      if (author === AUTHOR.ai) byAi[file]++;
      if (author === AUTHOR.human) byHuman[file]++;
      if (isUsed) lastUsed[file] = nextUsed - 1;
    }
  }
  return { changes, byAi, byHuman, lastUsed, lastChange };
}

interface Scored {
  history: History;
  activity: Activity;
  authors: Uint8Array;
  roles: readonly Role[];
  events: { byFile: ReadonlyMap<number, readonly FragilityEvent[]> };
  stats: FileStats;
}

/** By file, from 0 to 1. */
export function fragilityScores({ history, activity, authors, roles, events, stats }: Scored): Float64Array {
  const { touched, time } = activity;
  const now = agedTo(history, activity, stats.lastChange);
  const heat = new Float64Array(roles.length);
  const warm = (file: number, at: number, spread: number): void => {
    heat[file] += 1 / (spread * (1 + Math.max(0, now[file] - at) / QUARTER));
  };
  for (let commit = 0; commit < time.length; commit++) {
    if (authors[commit] === AUTHOR.bot) continue;
    const spread = Math.sqrt(lengthAt(touched, commit));
    for (let at = touched.start[commit]; at < touched.start[commit + 1]; at++)
      warm(touched.items[at], time[commit], spread);
  }
  // A revert or an incident counts a second time.
  for (const [file, list] of events.byFile) {
    for (const event of list) warm(file, event.time, event.commit < 0 ? 1 : Math.sqrt(lengthAt(touched, event.commit)));
  }
  return heat.map((own, file) => {
    const weighted = own * ROLE_WEIGHT[roles[file]];
    return weighted / (weighted + HALF_SCORE_HEAT);
  });
}
