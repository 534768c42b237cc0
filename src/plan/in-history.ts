// What landed changes say: which were worded like the task, and where those went.
import { isVersion } from '../facts/terms.js';
import { best, type Column, columnsOf, rarity, saturated, weightOf } from './scores.js';
import type { Landed, Sources } from './sources.js';
import type { Task } from './task.js';

/** So many of the likest changes vote for their files. */
const VOTERS = 30;
/** In landed changes: after so many, a change counts half. */
const HALF_LIFE = { last: 1.5, lately: 12, wording: 1500 };

export interface HistoryMatches {
  columns: Record<
    | 'votes'
    | 'titleVotes'
    | 'closeVotes'
    | 'messages'
    | 'titleMessages'
    | 'sameKind'
    | 'sameScope'
    | 'sameType'
    | 'last'
    | 'lately'
    | 'ever',
    Column
  >;
  /** The changes that are worded most like the task, likest first. */
  alike: Landed[];
}

/** What stands before the colon in `fix(parser): …` or `parser: …`. */
function prefixOf(subject: string): string | undefined {
  return /^[^\s:]{1,40}(?=!?: )/.exec(subject)?.[0].toLowerCase();
}

/** For each term of the task, the changes that have it, and whether in their subject. */
function holdersOf(task: Task, landed: readonly Landed[]): Map<number, [age: number, isInSubject: boolean][]> {
  const holders = new Map(task.terms.map(({ id }) => [id, [] as [number, boolean][]]));
  for (let age = 0; age < landed.length; age++) {
    const { terms, subjectTerms } = landed[age].message;
    for (let at = 0; at < terms.length; at++) holders.get(terms[at])?.push([age, at < subjectTerms]);
  }
  return holders;
}

export function matchHistory(task: Task, { paths, roles, kinds, placeOf, landed }: Sources): HistoryMatches {
  const columns = columnsOf(
    paths.length,
    'votes',
    'titleVotes',
    'closeVotes',
    'messages',
    'titleMessages',
    'sameKind',
    'sameScope',
    'sameType',
    'last',
    'lately',
    'ever',
  );
  const placesOf = landed.map((one) =>
    one.files.map((path) => placeOf.get(path) ?? -1).filter((at) => at >= 0 && roles[at] !== 'test'),
  );
  const shareOf = placesOf.map((places, age) => 0.5 ** (age / HALF_LIFE.wording) / Math.sqrt(places.length || 1));
  const activity = new Float64Array(paths.length);
  for (const [age, places] of placesOf.entries()) {
    const [last, lately] = [0.5 ** (age / HALF_LIFE.last) / Math.sqrt(places.length), 0.5 ** (age / HALF_LIFE.lately)];
    for (const at of places) {
      activity[at] += shareOf[age];
      columns.last[at] += last;
      columns.lately[at] += lately;
      columns.ever[at]++;
    }
  }

  const [likeness, titleLikeness] = [new Float64Array(landed.length), new Float64Array(landed.length)];
  let titleWorth = 0;
  const holders = holdersOf(task, landed);
  for (const term of task.terms.filter((one) => !isVersion(one))) {
    const changes = (holders.get(term.id) ?? []).filter(([age]) => placesOf[age].length > 0);
    const [worth, weight] = [rarity(changes.length, landed.length), weightOf(term)];
    if (term.isInTitle) titleWorth += worth;
    const counts = new Map<number, number>();
    for (const [age, isInSubject] of changes) {
      const { terms, subjectTerms } = landed[age].message;
      const held = isInSubject ? saturated(1, subjectTerms / 6, 0.5) : saturated(0.4, terms.length / 30, 0.5);
      likeness[age] += weight * worth * held;
      if (term.isInTitle) titleLikeness[age] += worth * held;
      const share = shareOf[age] * (isInSubject ? 1 : 0.4);
      for (const at of placesOf[age]) counts.set(at, (counts.get(at) ?? 0) + share);
    }
    for (const [at, count] of counts) {
      const said = worth * saturated(count, activity[at] / 10, 0.3);
      columns.messages[at] += weight * said;
      if (term.isInTitle) columns.titleMessages[at] += said;
    }
  }

  /** Adds up to 1 for a file that all the voters changed alone. */
  const vote = (column: Column, voters: readonly number[], voice: (age: number) => number): void => {
    const total = voters.reduce((sum, age) => sum + voice(age), 0);
    for (const age of voters) for (const at of placesOf[age]) column[at] += (voice(age) * shareOf[age]) / total;
  };
  /** For each file, the share of the voters that changed one with its role and ending. */
  const voteForKind = (column: Column, voters: readonly number[]): void => {
    const shares = new Map<number, number>();
    for (const kind of voters.flatMap((age) => [...new Set(placesOf[age].map((at) => kinds[at]))]))
      shares.set(kind, (shares.get(kind) ?? 0) + 1 / (voters.length + 1));
    column.set(kinds.map((kind) => shares.get(kind) ?? 0));
  };
  const [voters, titleVoters] = [best(likeness, VOTERS), best(titleLikeness, VOTERS)];
  vote(columns.votes, voters, (age) => likeness[age] ** 3);
  vote(columns.titleVotes, titleVoters, (age) => titleLikeness[age] ** 3);
  // These are not shared out, so changes that have little of the title give little.
  for (const age of titleVoters)
    for (const at of placesOf[age])
      columns.closeVotes[at] += shareOf[age] * Math.min(1, titleLikeness[age] / titleWorth) ** 3;
  voteForKind(columns.sameKind, titleVoters);

  const prefix = prefixOf(task.title);
  if (prefix !== undefined) {
    const prefixes = landed.map(({ message }, age) => (placesOf[age].length > 0 && prefixOf(message.subject)) || '');
    const sharing = (part: (whole: string) => string): number[] =>
      [...prefixes.keys()].filter((age) => part(prefixes[age]) === part(prefix)).slice(0, 2 * VOTERS);
    vote(
      columns.sameScope,
      sharing((whole) => /\((.+)\)/.exec(whole)?.[1] ?? whole),
      () => 1,
    );
    voteForKind(
      columns.sameType,
      sharing((whole) => whole.replace(/\(.*/, '')),
    );
  }
  return { columns, alike: voters.map((age) => landed[age]) };
}
