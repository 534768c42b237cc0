// From when each file's heat is aged. If all files moved on to a new quarter at once, one commit would rewrite the
// artifact. So they take turns, a group with each commit, and a change of the file brings it up to date as well.
import { firstParent, type History } from '../history/table.js';
import type { Activity } from './activity.js';
import { QUARTER, quarterStart } from './dates.js';

const GROUPS = 64;
/** So few lines are no rewrite, and move together. */
const FEW_FILES = 50;

/** FNV-1a, by its high bits. */
function groupOf(path: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < path.length; at++) hash = Math.imul(hash ^ path.charCodeAt(at), 0x01000193);
  return (hash >>> 16) % GROUPS;
}

/** Newest first: the first-parent commits that landed a change of mined files. */
function landings(history: History, { touched }: Activity): number[] {
  const commits: number[] = [];
  for (let commit = history.size - 1; commit >= 0; commit = firstParent(history, commit)) {
    if (touched.start[commit + 1] > touched.start[Math.max(-1, firstParent(history, commit)) + 1]) commits.push(commit);
  }
  return commits;
}

/** By group. In a quiet project the turns come too slowly, so no group falls over two quarters behind. */
function quartersOfGroups(history: History, activity: Activity): number[] {
  const { time, newest = 0 } = activity;
  const quarters = Array.from({ length: GROUPS }, (_, group) => quarterStart(newest - (1 + group / GROUPS) * QUARTER));
  const commits = landings(history, activity);
  for (const [back, commit] of commits.slice(0, GROUPS).entries()) {
    const group = (commits.length - back) % GROUPS;
    quarters[group] = Math.max(quarters[group], quarterStart(time[commit]));
  }
  return quarters;
}

/** By file: the start of the quarter that it has reached. `lastChange` is by file too, and -1 for none. */
export function agedTo(history: History, activity: Activity, lastChange: Int32Array): Float64Array {
  const present = quarterStart(activity.newest ?? 0);
  const quarters = new Float64Array(history.fileCount).fill(present);
  if (history.currentPath.filter((path) => path !== undefined).length <= FEW_FILES) return quarters;
  const ofGroup = quartersOfGroups(history, activity);
  if (ofGroup.every((quarter) => quarter === present)) return quarters;
  return quarters.map((_, file) => {
    const reached = ofGroup[groupOf(history.lastPath[file])];
    const changed = activity.time[lastChange[file]] ?? 0;
    return changed > reached ? quarterStart(changed) : reached;
  });
}
