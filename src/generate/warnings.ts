// What limited the result, in words for the artifact.

import { countMarked, MARK } from '../history/table.js';
import { isStoredPath } from '../model/path.js';
import { compareText, counted, plainText } from '../model/text.js';
import { LEAST_TO_CALIBRATE } from '../replay/calibrate.js';
import type { Activity, Reason } from '../signals/activity.js';
import type { Signals } from '../signals/signals.js';
import { LISTED_PAIR } from './file-records.js';
import { idleSettings } from './idle-settings.js';
import type { MinedHistory } from './mine-history.js';

const MAX_LISTED = 20;

const BY_MARK: [number, (commits: string) => string][] = [
  [MARK.boundary, () => 'The history is partial: this is a shallow clone, and its oldest commits count for nothing.'],
  [
    MARK.blobsMissing,
    (commits) => `In ${commits}, renames were matched by name, because this clone lacks blobs to compare.`,
  ],
  [
    MARK.renamesCapped,
    (commits) => `In ${commits}, too many or too large files came and went to compare them all; renames may be missed.`,
  ],
];

const SETTING_FOR: Partial<Record<Reason, string>> = {
  oversized: 'raise "maxCommitFiles"',
  beforeSince: 'move "since" back',
  excluded: 'widen "include" or narrow "exclude"',
  bots: 'check "bots"',
};

function whyNoPairs({ used, leftOut }: Activity): string {
  const remedies = Object.entries(leftOut).flatMap(([reason, count]) => {
    const setting = SETTING_FOR[reason as Reason];
    return setting ? [`${setting} (${counted(count, 'commit')} left out)`] : [];
  });
  const cause = `No pair is listed: in the ${counted(used.length, 'commit')} used, no two files changed together at least ${LISTED_PAIR.count} times and regularly.`;
  return `${cause} ${remedies.length > 0 ? `To use more, ${remedies.join(', or ')}.` : 'No setting left any out; more history is needed.'}`;
}

function unstorableWarning({ history, isMined }: Signals): string[] {
  const paths = history.currentPath.flatMap((path, file) => (path && isMined[file] && !isStoredPath(path) ? path : []));
  if (paths.length === 0) return [];
  const files = counted(paths.length, 'file is', 'files are');
  const example = plainText(paths.sort(compareText)[0], 200);
  return [`${files} left out, such as ${example}: the standard allows no backslash or drive letter in a path.`];
}

export function firstFew(warnings: readonly string[]): string[] {
  const more = warnings.length - MAX_LISTED;
  return more > 0 ? [...warnings.slice(0, MAX_LISTED), `And ${more} more of that kind.`] : [...warnings];
}

export function warningsOf(
  { signals, snapshot, exportWarnings }: MinedHistory,
  found: { pairs: number; calibrated: boolean },
): string[] {
  const { history, activity, unknownIncidents } = signals;
  if (activity.total === 0) return ['There are no commits yet.'];
  const warnings = BY_MARK.flatMap(([mark, wording]) => {
    const commits = countMarked(history, mark);
    return commits > 0 ? [wording(counted(commits, 'commit'))] : [];
  });
  if (snapshot.unreadableNames || countMarked(history, MARK.unreadableNames) > 0) {
    warnings.push('Files whose names are not UTF-8 are left out.');
  }
  warnings.push(...unstorableWarning(signals));
  if (snapshot.unread.length > 0) {
    const names = snapshot.unread.slice(0, 3).map(({ path }) => plainText(path, 200));
    const files = counted(snapshot.unread.length, 'manifest or git setting', 'manifests or git settings');
    warnings.push(`${files} could not be read, being too large or not in this clone, such as ${names.join(', ')}.`);
  }
  if (found.pairs === 0) warnings.push(whyNoPairs(activity));
  if (!found.calibrated) {
    warnings.push(
      `The gate is uncalibrated: it uses its lowest thresholds until ${LEAST_TO_CALIBRATE} commits can be replayed.`,
    );
  }
  return [...firstFew(idleSettings(signals)), ...warnings, ...firstFew(exportWarnings), ...firstFew(unknownIncidents)];
}
