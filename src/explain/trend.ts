// How often something changed, quarter by quarter, and whether that is rising or falling.
import { remembered, rememberedWeakly } from '../model/remembered.js';
import { counted, grouped } from '../model/text.js';
import { type Activity, lengthAt } from '../signals/activity.js';
import { DAY, dayOf } from '../signals/dates.js';

const LONGEST_DAYS = 180;
const SHORTEST_DAYS = 30;
/** With fewer changes in both spans together, there is nothing to compare. */
const LEAST_CHANGES = 4;
/** One span must have this many times the changes of the other. */
const LEAST_RATIO = 1.5;

export type Direction = 'heating' | 'cooling' | 'steady' | 'quiet' | 'new';

type Spans = Pick<Trend, 'direction' | 'recent' | 'earlier'>;

export interface Trend {
  /** From its first change to the quarter of the newest commit, which is not over. A name reads `2026-Q3`. */
  quarters: { quarter: string; changes: number }[];
  direction: Direction;
  /** The changes in the last `days` up to the newest commit, and in as many days before those. */
  recent: number;
  earlier: number;
  days: number;
  /** The day of the newest commit. */
  until: string;
  /** All the changes of the repository in the same two spans. */
  repository: Spans;
}

function quarterOf(time: number): number {
  const date = new Date(time * 1000);
  return date.getUTCFullYear() * 4 + Math.floor(date.getUTCMonth() / 3);
}

function directionOf(recent: number, earlier: number): Direction {
  if (recent + earlier < LEAST_CHANGES) return 'quiet';
  // Counts that differ by less than the root of their sum do so by chance about as often as not.
  const isClear = Math.abs(recent - earlier) > Math.sqrt(recent + earlier);
  if (isClear && recent >= LEAST_RATIO * earlier) return 'heating';
  return isClear && earlier >= LEAST_RATIO * recent ? 'cooling' : 'steady';
}

function spansOf(times: readonly number[], newest: number, days: number): Spans {
  const within = (span: number): number => times.filter((at) => at > newest - span * DAY).length;
  const [recent, earlier] = [within(days), within(2 * days) - within(days)];
  return { direction: directionOf(recent, earlier), recent, earlier };
}

const repositorySpans = rememberedWeakly(({ time, touched, newest = 0 }: Activity) => {
  const times = Array.from(time).filter(
    (at, commit) => at > newest - 2 * LONGEST_DAYS * DAY && lengthAt(touched, commit) > 0,
  );
  return remembered((days: number) => spansOf(times, newest, days));
});

/** Of at least one commit. What is younger than both spans has its life cut in halves instead. */
export function trendOf(activity: Activity, commits: readonly number[]): Trend {
  const { time, newest = 0 } = activity;
  const times = commits.map((commit) => time[commit]);
  const born = times.reduce((a, b) => Math.min(a, b));
  const first = quarterOf(born);
  const quarters = Array.from({ length: quarterOf(newest) - first + 1 }, (_, at) => ({
    quarter: `${(first + at) >> 2}-Q${((first + at) % 4) + 1}`,
    changes: 0,
  }));
  for (const at of times) quarters[quarterOf(at) - first].changes++;

  const half = Math.ceil((newest - born + 1) / (2 * DAY));
  const isNew = half < SHORTEST_DAYS;
  const days = isNew ? 2 * SHORTEST_DAYS : Math.min(half, LONGEST_DAYS);
  const { direction, recent, earlier } = spansOf(times, newest, days);
  const [until, repository] = [dayOf(newest), repositorySpans(activity)(days)];
  return { quarters, direction: isNew ? 'new' : direction, recent, earlier, days, until, repository };
}

export function trendSentence({ direction, recent, earlier, days, until }: Trend): string {
  const lately = `${counted(recent, 'change')} in the ${days} days to ${until}`;
  if (direction === 'new') return `Too new for a trend: ${lately}.`;
  return `${direction[0].toUpperCase()}${direction.slice(1)}: ${lately}, and ${grouped(earlier)} in the ${days} before.`;
}

/** To follow `trendSentence`. */
export function repositorySentence({ direction: own, repository: { direction, recent, earlier } }: Trend): string {
  return own === 'new'
    ? `The whole repository had ${grouped(recent)}.`
    : `The whole repository is ${direction}, with ${grouped(recent)} and ${grouped(earlier)}.`;
}
