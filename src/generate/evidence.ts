// Dated claims about a file, each with a command that shows the commit touching it.

import type { Engine } from '../git/engine.js';
import { readMessages } from '../history/read-commits.js';
import { type History, oidOf } from '../history/table.js';
import { detached } from '../model/text.js';
import { dayOf } from '../signals/dates.js';
import type { FragilityEvent } from '../signals/events.js';
import { isScored } from '../signals/fragility.js';
import { splitMessage } from '../signals/messages/subject.js';
import type { Signals } from '../signals/signals.js';
import { touchCommand } from '../workspace/evidence-command.js';
import type { StoredEvidence } from '../workspace/mined-model.js';
import { quotable } from './quotable.js';

const RECORDS_KEPT = 3;

/** Subjects are not kept while mining; only those of these few commits are read again. */
export async function readSubjects(
  engine: Engine,
  history: History,
  commits: Iterable<number>,
): Promise<Map<number, string>> {
  const rows = [...new Set(commits)];
  const oids = rows.map((commit) => oidOf(history, commit));
  const subjects = await readMessages(engine, oids, (message) => detached(quotable(splitMessage(message).subject)));
  return new Map(rows.map((commit, index) => [commit, subjects[index]]));
}

/** Newest first. A commit that is both a revert and an incident is shown once. Weak events cannot crowd out all others. */
function mostRecent(events: readonly FragilityEvent[]): FragilityEvent[] {
  const isRepeat = ({ commit }: FragilityEvent, at: number): boolean =>
    commit >= 0 && events[at - 1]?.commit === commit;
  const all = events.filter((event, at) => !isRepeat(event, at));
  const [last, strong] = [all.slice(-RECORDS_KEPT), all.findLast(({ weak }) => !weak)];
  return (strong === undefined || last.includes(strong) ? last : [strong, ...last.slice(1)]).reverse();
}

function recordOf(history: History, event: FragilityEvent, subjects: ReadonlyMap<number, string>): StoredEvidence {
  const { kind, time, label, title, commit, path } = event;
  const date = dayOf(time);
  const what = kind === 'revert' ? label : `incident (${quotable(label)})`;
  const quoted = title ? quotable(title) : subjects.get(commit);
  const claim = `${date} ${what}${quoted ? `: ${quoted}` : ''}`;
  if (commit < 0) return { kind, date, claim };
  const oid = oidOf(history, commit);
  const proof = { command: touchCommand(oid, path), output: oid };
  return { kind, date, commit: oid, claim, ...(event.weak && { weak: true }), ...proof };
}

/** By file, for the files that exist and that people write. */
export async function gatherEvidence(
  engine: Engine,
  { history, events, roles }: Signals,
): Promise<Map<number, StoredEvidence[]>> {
  const chosen = [...events.byFile]
    .filter(([file]) => history.currentPath[file] !== undefined && isScored(roles[file]))
    .map(([file, list]) => [file, mostRecent(list)] as const);
  const commits = chosen.flatMap(([, list]) => list.map(({ commit }) => commit)).filter((commit) => commit >= 0);
  const subjects = await readSubjects(engine, history, commits);
  return new Map(chosen.map(([file, list]) => [file, list.map((event) => recordOf(history, event, subjects))]));
}
