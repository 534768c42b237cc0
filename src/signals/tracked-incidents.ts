import { commitFinder, type History } from '../history/table.js';
import type { IncidentRow } from '../model/incident.js';
import { commitsOf } from './changes.js';
import { fileFinder } from './path-tenures.js';
import type { Role } from './roles.js';

/** `commit` and `change` are -1 for a file named only by path. */
interface Mark {
  file: number;
  commit: number;
  change: number;
}

export interface TrackedIncident {
  row: IncidentRow;
  /** One for each file. */
  marks: Mark[];
}

/** A merge stands for the commits that it brought in. */
function marksOf(history: History, landed: number): Mark[] {
  const marks: Mark[] = [];
  for (const commit of commitsOf(history, landed)) {
    for (let change = history.changeStart[commit]; change < history.changeStart[commit + 1]; change++) {
      marks.push({ file: history.file[change], commit, change });
    }
  }
  return marks;
}

function commitsByPull(history: History, rows: readonly IncidentRow[]): Map<number, number[]> {
  const commits = new Map<number, number[]>(rows.flatMap(({ pulls }) => pulls.map((pull) => [pull, []])));
  commits.delete(0);
  for (let commit = 0; commit < history.size; commit++) commits.get(history.pull[commit])?.push(commit);
  return commits;
}

function productionOrAll(marks: Mark[], roles: readonly Role[]): Mark[] {
  const production = marks.filter(({ file }) => roles[file] === 'production');
  return production.length > 0 ? production : marks;
}

/** Keeps each file's latest commit. */
function onePerFile(marks: readonly Mark[]): Mark[] {
  return [...new Map(marks.toSorted((a, b) => a.commit - b.commit).map((mark) => [mark.file, mark])).values()];
}

/** Finds the files of each incident. `unknown` has a sentence for each reference that marks nothing. */
export function linkIncidents(
  history: History,
  rows: readonly IncidentRow[],
  roles: readonly Role[],
  maxCommitFiles: number,
): { incidents: TrackedIncident[]; unknown: string[] } {
  const unknown: string[] = [];
  if (rows.length === 0) return { incidents: [], unknown };
  const findCommit = commitFinder(history);
  const pullCommits = commitsByPull(history, rows);
  const findFiles = rows.some(({ paths }) => paths.length > 0) ? fileFinder(history) : () => [];

  const incidents = rows.map((row) => {
    const found = (reference: string, numbers: number[]): number[] => {
      if (numbers.length === 0) {
        unknown.push(`In the incident export, ${row.place} names ${reference}, which is not in this history.`);
      }
      return numbers;
    };
    const commits = [
      ...row.commits.flatMap((id) =>
        found(
          `commit ${id}`,
          [findCommit(id)].filter((commit) => commit >= 0),
        ),
      ),
      ...row.pulls.flatMap((pull) => found(`pull request #${pull}`, pullCommits.get(pull) ?? [])),
    ];
    const byCommit = commits.flatMap((commit) => marksOf(history, commit));
    const isSweep = (commit: number): boolean =>
      onePerFile(productionOrAll(marksOf(history, commit), roles)).length > maxCommitFiles;
    const focused = commits.filter((commit) => !isSweep(commit));
    if (focused.length < commits.length && row.paths.length === 0) {
      unknown.push(
        `In the incident export, ${row.place} names a change of more than ${maxCommitFiles} files, which marks none of them. Name the paths that the incident was about.`,
      );
    }
    const byPath = row.paths.map((path, at, { length }) =>
      // The sentence is stored, and what is no path here may be any text.
      found(length > 1 ? `a path (number ${at + 1} of ${length})` : 'a path', findFiles(path, row.day)).map((file) => ({
        file,
        commit: -1,
        change: -1,
      })),
    );
    const marks = [focused.flatMap((commit) => marksOf(history, commit)), ...byPath].flatMap((group) =>
      productionOrAll(group, roles),
    );
    // A file named by path keeps its commit as evidence, even when it is not production code.
    const files = new Set(marks.map(({ file }) => file));
    return { row, marks: onePerFile([...marks, ...byCommit.filter(({ file }) => files.has(file))]) };
  });
  return { incidents, unknown };
}
