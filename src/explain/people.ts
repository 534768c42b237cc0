// Who has worked on something lately. Names are worked out when asked for, and are never put in the artifact.
import { compareText } from '../model/text.js';
import { AUTHOR } from '../signals/authorship.js';
import { DAY, dayOf } from '../signals/dates.js';
import { parseMailmap } from '../signals/mailmap.js';
import { knownAccount, listedAccount } from '../signals/messages/accounts.js';
import type { Signals } from '../signals/signals.js';

const YEAR = 365 * DAY;
const MAX_AUTHORS = 5;

export interface People {
  /** The first and the last day of the commits counted. */
  since: string;
  until: string;
  commits: number;
  /** Those that an agent wrote or helped with. A person who had such help is still their author. */
  byAgents: number;
  /** The five with the most commits, of `authorCount`. */
  authors: { name: string; commits: number; last: string }[];
  authorCount: number;
}

/** The commits within a year of the latest among them. */
export function lastYearOf({ activity: { time } }: Signals, commits: readonly number[]): number[] {
  const latest = commits.reduce((most, commit) => Math.max(most, time[commit]), 0);
  return commits.filter((commit) => time[commit] > latest - YEAR);
}

/** Tells who made the last year of some commits; null when bots made them all. */
export function peopleFinder(
  signals: Signals,
  maxAuthors: number = MAX_AUTHORS,
): (commits: readonly number[]) => People | null {
  const { history, activity, authors, context } = signals;
  const canonical = parseMailmap(context.mailmap);
  const used = new Set(activity.used);
  const names = new Map<number, string | undefined>();

  function nameOf(row: number): string | undefined {
    if (!names.has(row)) {
      const person = canonical(history.people[row]);
      const account = listedAccount(context.settings, person, history.people[row]) ?? knownAccount(person);
      names.set(row, account === 'person' ? person.name : undefined);
    }
    return names.get(row);
  }

  return (all) => {
    // Whoever reformatted every file knows none of them for that, unless nobody did anything else.
    const focused = all.filter((commit) => used.has(commit));
    const commits = lastYearOf(
      signals,
      focused.length > 0 ? focused : all.filter((one) => authors[one] !== AUTHOR.bot),
    );
    if (commits.length === 0) return null;
    commits.sort((a, b) => activity.time[a] - activity.time[b]);
    const day = (commit: number): string => dayOf(activity.time[commit]);
    const byName = new Map<string, People['authors'][number]>();
    for (const commit of commits) {
      const name = nameOf(history.author[commit]);
      if (name !== undefined)
        byName.set(name, { name, commits: (byName.get(name)?.commits ?? 0) + 1, last: day(commit) });
    }
    return {
      since: day(commits[0]),
      until: day(commits[commits.length - 1]),
      commits: commits.length,
      byAgents: commits.filter((commit) => authors[commit] === AUTHOR.ai).length,
      authors: [...byName.values()]
        .sort((a, b) => b.commits - a.commits || compareText(b.last, a.last) || compareText(a.name, b.name))
        .slice(0, maxAuthors),
      authorCount: byName.size,
    };
  };
}
