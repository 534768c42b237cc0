// Reads a task: a sentence, or a whole issue with its code and stack traces.
import { isVersion, type Term, TOKEN, termsIn, termsOfToken } from '../facts/terms.js';
import { COMPOUND, LONGEST_LINE, lineHash, quotedIn } from '../facts/words.js';
import { MinerError } from '../model/errors.js';

export const MAX_TASK_BYTES = 64 * 1024;
/** Of a longer task, only the first so many different terms, names and lines are searched for. */
const MAX_SEARCHED = 300;
const MAX_TITLE = 300;

/** What a form or a tool adds to an issue: comments, folded logs, pictures, and lists of versions. */
const CLUTTER =
  /<!--[\s\S]{0,2000}?-->|<\/?(?:img|details|summary)\b[^<>]{0,500}>|^[\w -]{1,30}(?:: | |==)(?:v?\d+\.\d\S*|None)$/gm;
const LINK = /\bhttps?:\/\/\S+/g;
const FRAME =
  /^\s*File "([^"]+)", line \d+(?:, in (\w+))?|^(?:File )?(\S+\.\w+)(?::\d+)? in ([\w.]+)|^\s*(?:at|from) (?:async |new )?(?:([^\s(]+) ?\()?([^\s()]+\.\w+):\d+|^\t(\S+\.go):\d+/;
const CODE_LINE = /^(?: {4}|\t|\s*(?:>>>|\.\.\.|\$ |In \[|Out ?\[|-*> \d))/;
const PATH = /[\w@.\xc0-\ud7ff-]+(?:[/\\]+[\w@.\xc0-\ud7ff-]+)*/g;
const PROMPT = /^\s*(?:>>>|[-+](?=\s)|(?:-*> *)?\d+ )/;
const ERROR_TEXT = /(?:Error|Exception|Warning|error|panic): (.+)/;

export interface TaskTerm extends Term {
  /** How often it stands in the prose, and in code or logs. */
  inProse: number;
  inCode: number;
  isInTitle: boolean;
}

/** A word that may be the name of something that a file defines. */
export interface TaskName {
  word: string;
  isInTitle: boolean;
  isInProse: boolean;
  /** It has several parts, or stands in backticks, after a dot or before a parenthesis. */
  looksLikeCode: boolean;
}

export interface Frame {
  path: string;
  name: string | undefined;
}

export interface Task {
  title: string;
  terms: TaskTerm[];
  /** The terms of the title, in its order and with repeats. */
  titleTerms: Term[];
  names: TaskName[];
  /** Neighbouring words of the title, joined as a name would join them. */
  joined: string[];
  /** What may be paths or dotted modules, with forward slashes. */
  paths: string[];
  /** The innermost first. */
  frames: Frame[];
  /** The hashes of lines and quoted texts that it may have from a file. */
  excerpts: number[];
}

export function taskTooLong(): MinerError {
  const remedy = 'Keep its description and its stack trace, and leave out long logs.';
  return new MinerError('BAD_ARGUMENT', `The task is over ${MAX_TASK_BYTES / 1024} KB.`, remedy);
}

function cleaned(given: unknown): string {
  if (typeof given === 'string' && Buffer.byteLength(given) > MAX_TASK_BYTES) throw taskTooLong();
  const text = typeof given === 'string' ? given.replace(/\r\n?/g, '\n').trim() : '';
  if (text !== '') return text;
  throw new MinerError('BAD_ARGUMENT', 'The task is empty.', 'Say in a sentence what is to change, or give an issue.');
}

function framesIn(lines: readonly string[]): Frame[] {
  const matches = lines.map((line) => FRAME.exec(line)).filter((match) => match !== null);
  // Python prints the innermost frame last, and other languages first.
  const ordered = matches[0]?.[1] || matches[0]?.[3] ? matches.reverse() : matches;
  return ordered.map((match) => ({
    path: (match[1] ?? match[3] ?? match[6] ?? match[7]).replace(/\\+/g, '/'),
    name: (match[2] ?? match[4] ?? match[5])?.replace(/.*\./, ''),
  }));
}

function pathsIn(lines: readonly string[]): string[] {
  const pieces = lines.filter((line) => !FRAME.test(line)).flatMap((line) => line.match(PATH) ?? []);
  const paths = pieces.map((piece) => piece.replace(/[/\\]+/g, '/').replace(/^\.\/|\.{1,9}$/g, ''));
  return [...new Set(paths.filter((path) => /[./][A-Za-z_\xc0-\ud7ff]/.test(path)))].slice(0, MAX_SEARCHED);
}

function excerptsIn(lines: readonly string[]): number[] {
  const hashes = lines.flatMap((line) => {
    const quoted = quotedIn(`${line} "${ERROR_TEXT.exec(line)?.[1].trim() ?? ''}"`).map(([hash]) => hash);
    return [lineHash(line.replace(PROMPT, '')) ?? [], quoted].flat();
  });
  return [...new Set(hashes)].slice(0, MAX_SEARCHED);
}

function wordsOf(lines: readonly string[]): Pick<Task, 'terms' | 'names'> {
  const [terms, names] = [new Map<number, TaskTerm>(), new Map<string, TaskName>()];
  let isFenced = false;
  for (const [row, whole] of lines.entries()) {
    if (/^\s*(?:```|~~~)[^`]*$/.test(whole)) {
      isFenced = !isFenced;
      continue;
    }
    // Of a frame, only the names of its file and its function are the task's own words.
    const frame = FRAME.exec(whole)
      ?.slice(1)
      .map((part = '') => part.replace(/.*[/\\]/, ''));
    const line = frame ? frame.join(' ') : whole.replace(LINK, '');
    const isInProse = !frame && (row === 0 || !(isFenced || CODE_LINE.test(line)));
    for (const { 0: word, index } of line.matchAll(TOKEN)) {
      const own = termsOfToken(word);
      for (const term of own) {
        const counted = terms.get(term.id) ?? { ...term, inProse: 0, inCode: 0, isInTitle: row === 0 };
        counted[isInProse ? 'inProse' : 'inCode']++;
        terms.set(term.id, counted);
      }
      if (own.length === 0 || isVersion(own[0])) continue;
      const name = names.get(word) ?? { word, isInTitle: row === 0, isInProse, looksLikeCode: false };
      const [before, after] = [line[index - 1], line[index + word.length]];
      name.isInProse ||= isInProse;
      name.looksLikeCode ||= COMPOUND.test(word) || /[`.]/.test(before ?? '') || /[`(]/.test(after ?? '');
      names.set(word, name);
    }
  }
  return { terms: [...terms.values()].slice(0, MAX_SEARCHED), names: [...names.values()].slice(0, MAX_SEARCHED) };
}

function joinedIn(title: string): string[] {
  const words = title.match(/[A-Za-z]\w*/g) ?? [];
  const runs = [words, words.filter((word) => termsIn(word).length > 0)].flatMap((some) =>
    [2, 3, 4].flatMap((length) => some.slice(length - 1).map((_, at) => some.slice(at, at + length).join('_'))),
  );
  return [...new Set(runs)];
}

export function readTask(given: unknown): Task {
  const [first, ...rest] = cleaned(given).split('\n');
  // A paragraph on one line has its first sentence for a title.
  const cut = first.length > MAX_TITLE ? (/^.{20,300}?[.?!] /.exec(first)?.[0].length ?? MAX_TITLE) : first.length;
  const title = first.slice(0, cut);
  const body = [first.slice(cut), ...rest].join('\n').replace(CLUTTER, '');
  const lines = [title, ...(body.match(new RegExp(`.{1,${LONGEST_LINE}}`, 'g')) ?? [])];
  return {
    title,
    ...wordsOf(lines),
    titleTerms: termsIn(title.replace(LINK, '')),
    joined: joinedIn(title),
    paths: pathsIn(lines),
    frames: framesIn(lines).slice(0, MAX_SEARCHED),
    excerpts: excerptsIn(lines),
  };
}
