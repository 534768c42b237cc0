import { type History, MARK } from '../history/table.js';
import type { IncidentRow } from '../model/incident.js';
import type { Settings } from '../settings/settings.js';
import { type Activity, selectActivity } from './activity.js';
import { classifyAuthors } from './authorship.js';
import { CoChange } from './co-change.js';
import { findCopies } from './copies.js';
import { startOfDay } from './dates.js';
import { type FragilityEvents, gatherEvents } from './events.js';
import { type FileStats, measureFiles } from './fragility.js';
import { findIncidents } from './incidents.js';
import type { Note } from './messages/message.js';
import { findReverts } from './reverts.js';
import type { Role } from './roles.js';
import { linkIncidents } from './tracked-incidents.js';

/** What the repository and its settings say, besides the history itself. */
export interface Context {
  settings: Settings;
  incidentRows: readonly IncidentRow[];
  mailmap: string;
  ignoredRevs: string;
  isArtifact(path: string): boolean;
  isMined(path: string): boolean;
  roleOf(path: string): Role;
}

/** Everything that a history taught. Arrays are by file or by commit, as in `history`. */
export interface Signals {
  history: History<Note>;
  context: Context;
  isMined: boolean[];
  roles: Role[];
  authors: Uint8Array;
  activity: Activity;
  events: FragilityEvents;
  stats: FileStats;
  coChange: CoChange;
  /** A sentence for each reference in the incident export that this history does not hold. */
  unknownIncidents: string[];
}

function releaseCommits({ size, marks }: History): Uint8Array {
  const releases = new Uint8Array(size);
  for (let commit = 0; commit < size; commit++) if (marks[commit] & MARK.release) releases[commit] = 1;
  return releases;
}

export function foldSignals(history: History<Note>, context: Context): Signals {
  const { settings, mailmap, ignoredRevs } = context;
  const since = settings.since === undefined ? undefined : startOfDay(settings.since);
  const isMined = history.lastPath.map((path) => context.isMined(path));
  const roles = history.lastPath.map((path) => context.roleOf(path));
  const authors = classifyAuthors(history, { ...settings, mailmap });
  const isArtifact = history.paths.map((path) => context.isArtifact(path));
  const { maxCommitFiles } = settings;
  const copies = findCopies(history);
  const activity = selectActivity(history, {
    isMined,
    isArtifact,
    authors,
    copies,
    ignoredRevs,
    maxCommitFiles,
    since,
  });
  const { incidents: tracked, unknown: unknownIncidents } = linkIncidents(
    history,
    context.incidentRows,
    roles,
    maxCommitFiles,
  );
  const known = { roles, authors, maxCommitFiles };
  const findings = { reverts: findReverts(history, known), incidents: findIncidents(history, known), tracked, copies };
  const events = gatherEvents(history, activity, isMined, findings, since);
  const stats = measureFiles(activity, authors, roles);
  const coChange = new CoChange(activity, history.fileCount, releaseCommits(history));
  return { history, context, isMined, roles, authors, activity, events, stats, coChange, unknownIncidents };
}
