// The files that a unified diff changes. Hunks are skipped by their line counts, so no content can pass for a header.

import { MinerError } from '../model/errors.js';
import { QUOTED_PATH, unquotePath } from '../model/quoted-path.js';

const GIT_HEADER = /^diff --(git|cc|combined) (.+)$/s;
const QUOTED_PAIR = new RegExp(`^(${QUOTED_PATH}) (${QUOTED_PATH})$`);
const EXTENDED_HEADER = /^(?:old|new|deleted|copy|rename|similarity|dissimilarity|index) /;
const MOVE_HEADER = /^(?:rename from|rename to|copy to) (.+)$/s;
const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const MAX_HEADER_LENGTH = 20_000;

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf('/') + 1);
}

function sameFile(before: string, after: string): string | undefined {
  if (before === after) return after;
  return withoutPrefix(before) === withoutPrefix(after) ? withoutPrefix(after) : undefined;
}

/** The name in "a/name b/name", which may hold spaces and have any prefix or none. Undefined for two different names. */
function nameInPair(pair: string): string | undefined {
  if (pair.length > MAX_HEADER_LENGTH) return undefined;
  const quoted = QUOTED_PAIR.exec(pair);
  if (quoted) return sameFile(unquotePath(quoted[1]), unquotePath(quoted[2]));
  return [...pair.matchAll(/ /g)]
    .map(({ index }) => sameFile(pair.slice(0, index), pair.slice(index + 1)))
    .find((name) => name !== undefined);
}

/** The names on a "---" line and the "+++" line after it, where a tab may bring a date. */
function namesInMarkers(lines: readonly string[], at: number): string[] {
  if (!lines[at]?.startsWith('--- ') || !lines[at + 1]?.startsWith('+++ ')) return [];
  const names = lines
    .slice(at, at + 2)
    .map((line) => unquotePath(line.slice(4).split('\t')[0]))
    .filter((name) => name !== '/dev/null');
  return names.every((name) => /^[ab]\//.test(name)) ? names.map(withoutPrefix) : names;
}

/** The index of the hunk's last line. */
function endOfHunk(lines: readonly string[], start: number, [, before = '1', after = '1']: RegExpExecArray): number {
  let [removed, added, at] = [Number(before), Number(after), start];
  while (removed > 0 || added > 0) {
    // Mailers and editors trim the blank that marks an empty line of context.
    const mark = lines[++at] === '' ? ' ' : lines[at]?.[0];
    if (mark === ' ' || mark === '-') removed--;
    if (mark === ' ' || mark === '+') added--;
    if (mark === undefined || !' -+\\'.includes(mark) || removed < 0 || added < 0) {
      throw new MinerError(
        'BAD_ARGUMENT',
        `The hunk at line ${start + 1} of the diff is cut short or miscounted.`,
        'Pipe in all of it.',
      );
    }
  }
  return at;
}

/** The names in the header of one of git's sections, which starts at `start`. */
function namesInSection(lines: readonly string[], start: number, [, kind, names]: RegExpExecArray): string[] {
  if (kind !== 'git') return [unquotePath(names)];
  let end = start + 1;
  while (EXTENDED_HEADER.test(lines[end] ?? '')) end++;
  const moves = lines.slice(start, end).flatMap((line) => MOVE_HEADER.exec(line)?.[1] ?? []);
  if (moves.length > 0) return moves.map(unquotePath);
  const name = nameInPair(names);
  return name === undefined ? namesInMarkers(lines, end) : [name];
}

export function pathsInDiff(diff: string): string[] {
  const lines = diff.replace(/\r?\n$/, '').split(/\r?\n/);
  const paths: string[] = [];
  // Between git's sections there may be commit messages, which can say anything.
  const fromGit = lines.some((line) => GIT_HEADER.test(line));
  for (let at = 0; at < lines.length; at++) {
    const header = GIT_HEADER.exec(lines[at]);
    const hunk = HUNK_HEADER.exec(lines[at]);
    if (header) paths.push(...namesInSection(lines, at, header));
    else if (hunk && paths.length > 0) at = endOfHunk(lines, at, hunk);
    else if (!fromGit) paths.push(...namesInMarkers(lines, at));
  }
  return [...new Set(paths)];
}
