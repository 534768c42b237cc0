// Takes the secrets out of all that a review sends, and says where they were.
import { unquotePath } from '../model/quoted-path.js';
import { type Line, secretsIn, WITHHELD } from './secrets.js';

export interface Withheld {
  /** Null outside a file's part of the diff, as in a commit message or a finding. */
  path: string | null;
  kind: string;
  /** Lines of the diff that was given, from 1. None for a finding. */
  lines: number[];
}

interface DiffLine extends Line {
  /** The diff's own marks before the text, and its line ending. */
  marks: string;
  ending: string;
  role: 'header' | 'content' | 'binary';
}

const HUNK = /^(@@+) -\d+(?:,(\d+))? (?:-\S+ )*\+\d+(?:,(\d+))? @@+ ?/;
const FILE_NAME = /^(?:\+\+\+|---) (?!\/dev\/null)([^\t]+)/;

function* linesOf(diff: string): Generator<DiffLine> {
  let [path, columns, oldLeft, newLeft, isBinary] = ['', 1, 0, 0, false];
  for (const whole of diff.split(/(?<=\n)/)) {
    const line = whole.replace(/\r?\n$/, '');
    const split = (at: number, role: DiffLine['role']): DiffLine => ({
      path,
      role,
      marks: line.slice(0, at),
      text: line.slice(at),
      ending: whole.slice(line.length),
    });
    const hunk = HUNK.exec(line);
    if (hunk) {
      // A merge's diff has a column for each parent, and its hunks end only at the next file.
      columns = hunk[1].length - 1;
      [oldLeft, newLeft] = columns > 1 ? [Number.POSITIVE_INFINITY, 0] : [Number(hunk[2] ?? 1), Number(hunk[3] ?? 1)];
      // After the numbers, git repeats a line from above the hunk.
      yield split(hunk[0].length, 'content');
    } else if ((oldLeft > 0 || newLeft > 0) && /^(?:[ +-]|$)/.test(line)) {
      if (line[0] !== '+') oldLeft--;
      if (line[0] !== '-') newLeft--;
      yield split(columns, 'content');
    } else {
      if (/^(?:diff |(?:From|commit) [0-9a-f]{40})/.test(line)) {
        [path, oldLeft, newLeft, isBinary] = [/^diff .* "?b\/(.*?)"?$/.exec(line)?.[1] ?? '', 0, 0, false];
      }
      const name = FILE_NAME.exec(line)?.[1];
      if (name) path = unquotePath(name).replace(/^[ab]\//, '');
      yield split(0, isBinary && /^\S+$/.test(line) ? 'binary' : 'header');
      isBinary ||= line === 'GIT binary patch';
    }
  }
}

/** The diff keeps its shape: every line stays, with its mark. */
export async function withholdFromDiff(diff: string, known: readonly string[]): Promise<[string, Withheld[]]> {
  const lines = [...linesOf(diff)];
  const secrets = await secretsIn(
    lines.map(({ text, path, role }) => ({ text, path: role === 'content' ? path : '' })),
    known,
  );
  const withheld = new Map<string, Withheld>();
  const sent = lines.map(({ path, role, marks, text, ending }, at) => {
    const secret = role === 'binary' ? { kind: 'binary data', rest: WITHHELD } : secrets[at];
    if (!secret) return marks + text + ending;
    const key = `${secret.kind} ${path}`;
    if (!withheld.has(key)) withheld.set(key, { path: path || null, kind: secret.kind, lines: [] });
    withheld.get(key)?.lines.push(at + 1);
    return marks + secret.rest + ending;
  });
  return [sent.join(''), [...withheld.values()]];
}

/** Findings quote commit subjects and people's notes. */
export async function withholdFromFindings(
  findings: object[],
  known: readonly string[],
): Promise<[object[], Withheld[]]> {
  const lines: Line[] = [];
  const json = JSON.stringify(findings, (_, value) => {
    if (typeof value === 'string') lines.push({ text: value, path: '' });
    return value;
  });
  const secrets = await secretsIn(lines, known);
  const rests = new Map(lines.map(({ text }, at) => [text, secrets[at]?.rest]));
  const kinds = new Set(secrets.flatMap((secret) => secret?.kind ?? []));
  return [
    JSON.parse(json, (_, value) => rests.get(value) ?? value),
    [...kinds].map((kind) => ({ path: null, kind, lines: [] })),
  ];
}
