// The files that a task may be about, each with the numbers that the ranking weighs.
import { type FileName, stemOf } from '../facts/file-names.js';
import { termIdsIn } from '../facts/terms.js';
import { type HistoryMatches, matchHistory } from './in-history.js';
import { matchIndex } from './in-index.js';
import { matchPaths, type PathMatches } from './in-paths.js';
import { type Outline, outlineOf, type TextMatch, textMatcher } from './in-text.js';
import { best, type Column, columnsOf, highest } from './scores.js';
import type { Sources } from './sources.js';
import type { Task } from './task.js';

/** So many files are read, besides the first few by each single kind of match. */
const SHORTLIST = 50;
const FIRST_OF_EACH = 2;
/** Puts every file that matches somehow before those that are only busy, or of the right kind. */
const MATCHED = 100;
const TESTS_FOLLOWED = 8;
/** What each kind of match counts for the shortlist, as a share of its highest. */
const WEIGHTS = {
  words: 2,
  titleWords: 2,
  rareInTitle: 0.7,
  joined: 0.5,
  defines: 0.7,
  definesInTitle: 0.7,
  excerpts: 0.7,
  named: 2,
  module: 0.7,
  frame: 1,
  name: 0.7,
  nameInTitle: 0.7,
  wholeNameInTitle: 0.5,
  folderInTitle: 0.5,
  votes: 0.7,
  titleVotes: 0.7,
  messages: 1,
  titleMessages: 1,
  sameScope: 0.7,
  testNamed: 0.5,
  testChanged: 0.5,
};

export interface Candidate {
  file: FileName;
  /** Its place among the tree's files. */
  at: number;
  features: Record<string, number>;
  text: TextMatch;
  /** The words of the task's prose that its path has. */
  pathWords: string[];
}

export interface Matches {
  candidates: Candidate[];
  paths: PathMatches;
  history: HistoryMatches;
}

/** An issue's example often reads like a test. That test leads to the file of its name, and to those that it changed with. */
function throughTests(
  { paths, roles, placeOf, past, tree }: Sources,
  words: Column,
  names: Column,
): Record<'testNamed' | 'testChanged', Column> {
  const columns = columnsOf(paths.length, 'testNamed', 'testChanged');
  const [topWords, topName] = [highest(words) || 1, highest(names) || 1];
  const scores = roles.map((role, at) => (role === 'test' ? words[at] / topWords + names[at] / topName / 2 : 0));
  const tests = best(scores, TESTS_FOLLOWED);
  for (const test of tests.toReversed()) {
    const strength = (scores[test] / scores[tests[0]]) ** 3;
    for (const at of tree.withStem(stemOf(paths[test])).map((path) => placeOf.get(path)))
      if (at !== undefined) columns.testNamed[at] = strength;
    const changes = past.of(paths[test]);
    for (const change of changes) {
      const worth = strength / (changes.length + 1) / Math.sqrt(change.files.length);
      for (const at of change.files.map((path) => placeOf.get(path)))
        if (at !== undefined) columns.testChanged[at] += worth;
    }
  }
  return columns;
}

function shortlist(
  { paths, roles }: Sources,
  columns: Record<keyof typeof WEIGHTS | 'lately' | 'sameKind' | 'sameType', Column>,
): number[] {
  const total = new Float64Array(paths.length);
  const tests = [...roles.keys()].filter((at) => roles[at] === 'test');
  const firsts = Object.entries(WEIGHTS).flatMap(([name, weight]) => {
    const column = columns[name as keyof typeof WEIGHTS].slice();
    for (const at of tests) column[at] = 0;
    const places = best(column, FIRST_OF_EACH);
    if (places.length > 0)
      for (let at = 0; at < total.length; at++) total[at] += (weight * column[at]) / column[places[0]];
    return places;
  });
  // The index knows no part of a name, so where there is room, files that seem not to match are read too.
  const { lately, sameKind, sameType } = columns;
  const helped = total.map((score, at) =>
    roles[at] === 'test'
      ? 0
      : (score && score + MATCHED) +
        Math.log1p(lately[at]) +
        sameKind[at] +
        sameType[at] +
        (roles[at] === 'production' ? 0.6 : 0.1),
  );
  return [...new Set([...best(helped, SHORTLIST), ...firsts])];
}

function isMatch({ features, text, pathWords }: Candidate): boolean {
  const { named, module, frame, excerpts, votes, titleVotes } = features;
  return text.words.length + pathWords.length + named + module + frame + excerpts + votes + titleVotes > 0;
}

/** `outlines` may be kept from one task to the next. It goes by blob. */
export async function findCandidates(
  task: Task,
  sources: Sources,
  outlines: Map<string, Outline> = new Map(),
): Promise<Matches> {
  const { paths, tree } = sources;
  const [index, byPath, history] = [matchIndex(task, sources), matchPaths(task, sources), matchHistory(task, sources)];
  const tests = throughTests(sources, index.columns.words, byPath.columns.name);
  const columns = { ...index.columns, ...byPath.columns, ...history.columns, ...tests };
  const places = shortlist(sources, columns);
  const blobOf = (path: string): string => tree.base.files.get(path)?.blob as string;
  const unread = places.filter((at) => columns.size[at] > 0 && !outlines.has(blobOf(paths[at])));
  for (const { path, text, language } of await tree.readAll(unread.map((at) => paths[at])))
    outlines.set(blobOf(path), outlineOf(text, language !== undefined));
  const matchText = textMatcher(task, index.rarities);
  const candidates = places.map((at): Candidate => {
    const text = matchText(outlines.get(blobOf(paths[at])) ?? { sections: [] });
    const features = Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[at]]));
    const inPath = termIdsIn(paths[at].replace(/(?<=[^/])\.\w+$/, ''));
    const pathWords = task.terms
      .filter(({ id, inProse }) => inProse > 0 && inPath.includes(id))
      .map(({ word }) => word);
    return { file: tree.nameOf(paths[at]), at, features: { ...features, ...text.scores }, text, pathWords };
  });
  return { candidates: candidates.filter(isMatch), paths: byPath, history };
}
