// Counts for each file, and its fragility: recent, focused change, on a fixed scale.
import { type Activity, lengthAt } from './activity.js';
import { AUTHOR } from './authorship.js';
import { QUARTER, quarterStart } from './dates.js';
import type { FragilityEvent } from './events.js';
import type { Role } from './roles.js';

/** The heat at which a file scores one half: five commits of it alone, this quarter. */
const HALF_SCORE_HEAT = 5;

/** Tests, docs and manifests change often because other files do. Tools write the rest, which scores nothing. */
const ROLE_WEIGHT: Record<Role, number> = {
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
  /** The last commit that changed it, other than a sweep or a bot's; -1 for none. */
  lastUsed: Int32Array;
  fragility: Float64Array;
}

export function isScored(role: Role): boolean {
  return ROLE_WEIGHT[role] > 0;
}

export function measureFiles(
  activity: Activity,
  authors: Uint8Array,
  roles: readonly Role[],
  events: ReadonlyMap<number, readonly FragilityEvent[]>,
): FileStats {
  const { touched, time, used } = activity;
  const perFile = (): Int32Array => new Int32Array(roles.length);
  const [changes, byAi, byHuman, lastUsed] = [perFile(), perFile(), perFile(), perFile().fill(-1)];
  const heat = new Float64Array(roles.length);
  const now = quarterStart(activity.newest ?? 0);
  const heatOf = (at: number, files: number): number => 1 / (Math.sqrt(files) * (1 + Math.max(0, now - at) / QUARTER));

  for (let commit = 0, nextUsed = 0; commit < time.length; commit++) {
    const isUsed = used[nextUsed] === commit;
    if (isUsed) nextUsed++;
    const author = authors[commit];
    const warmth = author === AUTHOR.bot ? 0 : heatOf(time[commit], lengthAt(touched, commit));
    for (let at = touched.start[commit]; at < touched.start[commit + 1]; at++) {
      const file = touched.items[at];
      changes[file]++;
      heat[file] += warmth;
      if (author === AUTHOR.ai) byAi[file]++;
      if (author === AUTHOR.human) byHuman[file]++;
      if (isUsed) lastUsed[file] = commit;
    }
  }
  // A revert or an incident counts a second time.
  for (const [file, list] of events) {
    for (const event of list) heat[file] += heatOf(event.time, event.commit < 0 ? 1 : lengthAt(touched, event.commit));
  }
  const fragility = heat.map((own, file) => {
    const weighted = own * ROLE_WEIGHT[roles[file]];
    return weighted / (weighted + HALF_SCORE_HEAT);
  });
  return { changes, byAi, byHuman, lastUsed, fragility };
}
