// Why a changed file points to another, in terms that a person can check in seconds.
import { IMPORT, isCommentLine } from '../facts/definitions.js';
import type { Piece } from '../facts/edit.js';
import type { History } from '../facts/facts.js';
import { COUNTED } from '../facts/habits.js';
import { type LandedChange, tally } from '../facts/past.js';
import { COMPOUND, holds, lineHash, wholly, wordHash } from '../facts/words.js';
import type { CommonReason, HintReason, SharedReason, Tally } from '../model/reasons.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { type Changed, type Links, placeLikeness, RARE } from './links.js';

const LEAST_LIKENESS = 0.15;

type PastRecord = Tally & { among: 'all' | 'similar'; place?: string };

function countOf(other: string, changes: readonly LandedChange[], { past }: History): Tally {
  return tally(past.sinceAdded(other, changes), (change) => change.has(other));
}

/** How often another file came with a file's last changes, with all of them, and with those that are like this edit. */
export function recordsOf(
  { name, edit }: Changed,
  likeness: readonly number[],
  history: History,
): (other: string) => PastRecord[] {
  const [own, edits] = [history.past.of(name.path), history.editsOf(name.path)];
  const places = new Set(edit?.blocks.slice(0, 20).flatMap(({ place }) => place ?? []));
  const within = (hash: number): LandedChange[] =>
    own.filter((_, age) => !!edits[age] && placeLikeness([hash], edits[age]) > 0);
  const groups: [Omit<PastRecord, keyof Tally>, readonly LandedChange[]][] = [
    [{ among: 'all' }, own.slice(0, COUNTED)],
    [{ among: 'all' }, own],
    [{ among: 'similar' }, own.filter((_, age) => likeness[age] >= LEAST_LIKENESS)],
  ];
  for (const place of places) groups.push([{ among: 'similar', place }, within(wordHash(place))]);
  return (other) => groups.map(([group, changes]) => ({ ...group, ...countOf(other, changes, history) }));
}

/** The strongest record of the other file's coming along, since it has existed. */
export function fromHistory(links: Links, other: string): CommonReason | undefined {
  const { changed, likeness, repo, byKind } = links;
  const { path } = changed.file;
  const pair = { source: 'mined', strength: rounded(links.to(other).strength), tooling: false, recent: true } as const;
  const reasons = [
    ...recordsOf(
      changed,
      likeness,
      repo,
    )(other).map(({ among, ...record }) =>
      among === 'all'
        ? ({ kind: 'co-change', path, ...pair, ...record, changeCount: record.of } as const)
        : ({ kind: 'similar-edits', path, ...record } as const),
    ),
    ...byKind.map(({ glob }) => {
      const record = countOf(other, repo.past.adding(glob).slice(0, COUNTED), repo);
      return { kind: 'new-file', path, glob, source: 'mined', ...record } as const;
    }),
  ];
  const weight = ({ count, of }: (typeof reasons)[number]): number => wilsonLowerBound(count, of);
  return reasons.filter(({ count }) => count > 0).sort((a, b) => weight(b) - weight(a))[0];
}

/** A line of the other file that has a line, a quoted text or a definition which the edit alters. */
export function fromText({ changed: { edit }, repo }: Links, path: string, text: string): SharedReason | undefined {
  const isShared = (hash: number): boolean =>
    (repo.holders.get(hash)?.length ?? 0) <= RARE && holds(repo.base.hashesOf(path), hash);
  const shared = (pieces: ReadonlyMap<number, Piece> = new Map()): Piece[] =>
    [...pieces]
      .filter(([hash, { text }]) => isShared(hash) && !IMPORT.test(text) && !isCommentLine(text))
      .map(([, piece]) => piece);
  const lines = text.split('\n');
  const lineWith = (test: (line: string) => boolean): number =>
    lines.findIndex((line) => test(line) && !isCommentLine(line) && !IMPORT.test(line)) + 1;
  const names = [
    ...shared(edit?.changedWords).flatMap(({ text, defined, gain }) =>
      defined && defined !== 'local' && gain <= 0 ? text : [],
    ),
    ...(edit?.blocks.slice(0, 20).flatMap(({ place }) => (place && isShared(wordHash(place)) ? place : [])) ?? []),
  ];
  const found: SharedReason[] = [
    ...shared(edit?.lostLines)
      .slice(0, 3)
      .map(
        (lost) =>
          ({ kind: 'shared-line', path, line: lineWith((line) => lineHash(line) === lineHash(lost.text)) }) as const,
      ),
    ...shared(edit?.lostQuoted)
      .slice(0, 3)
      .map((lost) => ({ kind: 'shared-text', path, line: lineWith((line) => line.includes(lost.text)) }) as const),
    ...names
      .filter((name) => COMPOUND.test(name))
      .slice(0, 3)
      .map(
        (name) =>
          ({
            kind: 'shared-name',
            path,
            line: lineWith(RegExp.prototype.test.bind(wholly(name))),
            text: name,
          }) as const,
      ),
  ];
  return found.find(({ line }) => line > 0);
}

/** For a file to which no changed one has a link that can be shown. */
export function hintFor(links: Links, path: string): HintReason {
  const commit = links.repo.past.of(path)[0]?.stored.commit;
  return links.to(path).sameStem || commit === undefined
    ? { kind: 'named-alike', path }
    : { kind: 'recently-changed', path, commit, commits: [commit] };
}
