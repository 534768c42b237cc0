import { readInWorkTree } from '../../git/work-tree.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { checkJson, isRecord, parseJson } from '../../model/json.js';

const MAX_CONFIG_BYTES = 1_000_000;
const BOM = '\ufeff';

/** One file of a client's configuration, and how our entries get in and out. Both edits throw on broken text. */
export interface ConfigFile {
  path: string;
  /** What a file holds when it holds nothing. */
  blank: string;
  add(text: string): string;
  remove(text: string): string;
  /** What a person has made their own in it, and both edits leave alone. */
  remarks?(text: string): string[];
}

/** Runs `read` on a file's text, naming the file in any fault. */
export function understood<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof MinerError) throw cause;
    const problem = messageOf(cause).split('\n')[0].replace(/\.$/, '');
    throw new MinerError('BAD_FILE', `${path}: ${problem}.`, 'Nothing was changed. Correct it, and try again.', {
      cause,
    });
  }
}

/** The text with its byte order mark, if it has one. The clients read UTF-8 alone. */
export function readConfig(root: string, path: string): string | undefined {
  const bytes = readInWorkTree(root, path, MAX_CONFIG_BYTES, 'BAD_FILE');
  if (!bytes) return undefined;
  const text = bytes.toString();
  if (Buffer.from(text).equals(bytes) && !text.includes('\0')) return text;
  throw new MinerError('BAD_FILE', `${path} is not UTF-8.`, 'Save it as UTF-8, and try again.');
}

export function bodyOf(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** Runs `read` on a file's text, which is empty if there is no such file. */
export function fromConfig<T>(root: string, path: string, read: (text: string) => T): T {
  return understood(path, () => read(bodyOf(readConfig(root, path) ?? '')));
}

export function jsonObjectOf(text: string): Record<string, unknown> {
  if (text.trim() === '') return {};
  checkJson(text, { comments: true });
  const document = parseJson(text, { comments: true });
  if (isRecord(document)) return document;
  throw new Error('it is not a JSON object');
}

/** The object under a key; an empty one where there is none. */
export function sectionOf(document: Record<string, unknown>, key: string): Record<string, unknown> {
  const section = document[key] === undefined ? {} : document[key];
  if (isRecord(section)) return section;
  throw new Error(`"${key}" is not an object`);
}

/** A JSON file that holds only what the client demands of any. */
export function blankJson(preamble: object = {}): string {
  return `${JSON.stringify(preamble, null, 2)}\n`;
}
