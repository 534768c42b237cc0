// Reverts, incidents from messages and incidents from an export, as one list for each file.
import { type History, oidOf } from '../history/table.js';
import { type Activity, lengthAt } from './activity.js';
import { changesOf, commitOfChange } from './changes.js';
import type { Copies } from './copies.js';
import { startOfDay } from './dates.js';
import type { Incident } from './incidents.js';
import type { Revert } from './reverts.js';
import type { TrackedIncident } from './tracked-incidents.js';

export interface FragilityEvent {
  kind: 'revert' | 'incident';
  time: number;
  /** Such as "revert of 1a2b3c4d", "hotfix" or "INC-123". */
  label: string;
  /** Too slight to arm a denial by itself. */
  weak?: true;
  /** From the export. Otherwise the commit's subject describes it. */
  title?: string;
  /** The commit that changed the file, and the file's name then. An export may name no commit: -1. */
  commit: number;
  path: string;
}

interface Findings {
  reverts: readonly Revert[];
  incidents: readonly Incident[];
  tracked: readonly TrackedIncident[];
  copies: Copies;
}

export interface FragilityEvents {
  /** Oldest first. */
  byFile: Map<number, FragilityEvent[]>;
  reverts: number;
  incidents: number;
}

export const SHORT_ID = 10;

function revertLabel(history: History, { target, wordless }: Revert): string {
  const of = target < 0 ? '' : ` of ${oidOf(history, target).slice(0, SHORT_ID)}`;
  return `${wordless ? 'unannounced revert' : 'revert'}${of}`;
}

export function gatherEvents(
  history: History,
  activity: Activity,
  isMined: readonly boolean[],
  { reverts, incidents, tracked, copies }: Findings,
  since: number = 0,
): FragilityEvents {
  const byFile = new Map<number, FragilityEvent[]>();
  const seen = new Set<string>();

  function add(file: number, found: number, written: Omit<FragilityEvent, 'path'>): boolean {
    // What is said of a cherry-picked copy is said of its original.
    const change = copies.changes.get(found) ?? found;
    const event = change === found ? written : { ...written, commit: commitOfChange(history, change, written.commit) };
    const { kind, commit, time } = event;
    if (!isMined[file] || time < since || (commit >= 0 && lengthAt(activity.touched, commit) === 0)) return false;
    // A commit that both the export and its own message call an incident is one incident.
    const key = `${kind} ${file} ${commit}`;
    if (event.title === undefined && seen.has(key)) return false;
    seen.add(key);
    const path = change < 0 ? history.lastPath[file] : history.paths[history.path[change]];
    const list = byFile.get(file) ?? [];
    byFile.set(file, list);
    list.push({ ...event, path });
    return true;
  }

  function addCommit(
    kind: FragilityEvent['kind'],
    label: string,
    { commit, changes, weak }: Omit<Incident, 'label'>,
  ): boolean {
    const added = changes.filter((change) => {
      // The changes of a merge's incident belong to the commits of its branch.
      const own = commitOfChange(history, change, commit);
      return add(history.file[change], change, {
        kind,
        label,
        commit: own,
        time: activity.time[own],
        ...(weak && { weak }),
      });
    });
    return added.length > 0;
  }

  const addRow = ({ row: { id: label, title, day }, marks }: TrackedIncident): boolean =>
    marks.filter(({ file, change, commit }) =>
      add(file, change, { kind: 'incident', label, title, commit, time: startOfDay(day) }),
    ).length > 0;

  const addRevert = (revert: Revert): boolean =>
    addCommit('revert', revertLabel(history, revert), revert) ||
    // The revert of a sweep marks no file, and is a revert all the same.
    (revert.changes.length === 0 &&
      changesOf(history, revert.commit).some(
        (change) => isMined[history.file[change]] && !copies.changes.has(change),
      ) &&
      activity.time[revert.commit] >= since);

  // The first word on a change stands, so the weak come last.
  const strongestFirst = incidents.toSorted((a, b) => Number(a.weak ?? false) - Number(b.weak ?? false));
  const counts = {
    reverts: reverts.filter(addRevert).length,
    incidents:
      tracked.filter(addRow).length +
      strongestFirst.filter((incident) => addCommit('incident', incident.label, incident)).length,
  };
  for (const list of byFile.values()) list.sort((a, b) => a.time - b.time || a.commit - b.commit);
  return { byFile, ...counts };
}
