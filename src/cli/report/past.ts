// What the report takes from the history itself: trends, dates, habits, the gate's figures and, on request, people.
import { changesByFile } from '../../explain/commits.js';
import { peopleFinder } from '../../explain/people.js';
import { repositorySentence, trendOf, trendSentence } from '../../explain/trend.js';
import { FactReader } from '../../facts/reader.js';
import { cacheOf, type GenerateOptions } from '../../generate/options.js';
import { quotable } from '../../generate/quotable.js';
import { withHistory } from '../../generate/with-history.js';
import { oidOf } from '../../history/table.js';
import { homesIn } from '../../manifests/homes.js';
import { CommitList } from '../../report/commits.js';
import { gateFigures } from '../../report/gate-figures.js';
import { findHabits } from '../../report/habits.js';
import type { FilePast, Past, ReportEvent } from '../../report/report-model.js';
import { RULES } from '../../rules/index.js';
import { listAt } from '../../signals/activity.js';
import { HALF_LIFE } from '../../signals/co-change.js';
import { DAY, dayOf } from '../../signals/dates.js';
import type { Signals } from '../../signals/signals.js';
import type { Workspace } from '../../workspace/standard-model.js';

const QUARTERS = 12;
/** A pair or a habit that no commit has shown for this long is over. */
const LIFETIME = 365 * DAY;

interface Wanted {
  paths: readonly string[];
  topology: Workspace['generated']['topology'];
  people: boolean;
  replay: boolean;
}

/** Newest first. */
function eventsOf({ history, activity, events }: Signals, file: number, commits: CommitList): ReportEvent[] {
  return (events.byFile.get(file) ?? [])
    .toReversed()
    .map(({ kind, time, label, commit }) =>
      commit < 0
        ? { kind, date: dayOf(time), label: quotable(label) }
        : { kind, date: dayOf(time), commit: commits.add(oidOf(history, commit), activity.time[commit]) },
    );
}

function filePasts(signals: Signals, wanted: Wanted, commits: CommitList): Pick<Past, 'quarters' | 'files'> {
  const { history, activity, roles } = signals;
  const paths = new Set<string | undefined>(wanted.paths);
  const numbers = history.currentPath.flatMap((path, file) => (paths.has(path) ? [file] : []));
  const peopleOf = wanted.people ? peopleFinder(signals, Number.POSITIVE_INFINITY) : undefined;
  const past = { quarters: [] as string[], files: new Map<string, FilePast>() };
  for (const [file, changes] of changesByFile(signals, numbers)) {
    if (changes.length === 0) continue;
    const trend = trendOf(activity, changes);
    const quarters = trend.quarters.slice(-QUARTERS);
    if (quarters.length > past.quarters.length) past.quarters = quarters.map(({ quarter }) => quarter);
    past.files.set(history.lastPath[file], {
      role: roles[file],
      trend: {
        direction: trend.direction,
        growth: trend.recent - trend.earlier,
        sentence: `${trendSentence(trend)} ${repositorySentence(trend)}`,
        quarters: quarters.map(({ changes }) => changes),
      },
      events: eventsOf(signals, file, commits),
      people: peopleOf?.(changes) ?? undefined,
    });
  }
  return past;
}

function togetherIn({ history, activity, coChange }: Signals): Past['together'] {
  const numbers = new Map(history.currentPath.map((path, file) => [path, file]));
  return (path, partner) => {
    const [own, other] = [numbers.get(path), numbers.get(partner)];
    if (own === undefined || other === undefined) return undefined;
    const shared = coChange.sharedCommits(own, other);
    if (shared.length === 0) return undefined;
    const latest = listAt(coChange.commits, own).slice(-HALF_LIFE);
    return {
      last: dayOf(shared.reduce((newest, commit) => Math.max(newest, activity.time[commit]), 0)),
      lately: [shared.filter((commit) => commit >= latest[0]).length, latest.length],
    };
  };
}

export function readPast(wanted: Wanted, options: GenerateOptions): Promise<Past> {
  return withHistory(options, async (open) => {
    const { repository, signals } = open;
    const { history, activity, context } = signals;
    const { newest = 0, time, touched } = activity;
    const [cache, commits] = [cacheOf(repository, options), new CommitList()];
    const current = new Set(history.currentPath);
    const reader = await FactReader.open(repository, context, cache);
    const habits = await findHabits(reader, newest - LIFETIME, {
      exists: (path) => current.has(path),
      homes: homesIn(wanted.topology),
    });
    await reader.save();
    const all = [...time.keys()].filter((commit) => touched.start[commit + 1] > touched.start[commit]);
    const past = {
      until: dayOf(newest),
      aliveSince: dayOf(newest - LIFETIME),
      trend: all.length > 0 ? trendSentence(trendOf(activity, all)) : undefined,
      ...filePasts(signals, wanted, commits),
      together: togetherIn(signals),
      habits: habits.map(({ rule, when, brings, changes, had }) => ({
        rule,
        severity: context.settings.rules[rule] ?? RULES.find(({ code }) => code === rule)?.severity,
        sentence: `${when} ${brings}`,
        changes: changes.map((change) => ({
          commit: commits.add(change.stored.commit, change.stored.time),
          had: had(change),
        })),
      })),
      gate: await gateFigures(open, commits, { cache, replay: wanted.replay, onProgress: options.onProgress }),
    };
    return { ...past, commits: await commits.read(repository.engine) };
  });
}
