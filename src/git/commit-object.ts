// The one commit parser, for both engines.
import { decodeAs } from '../files/decode.js';
import type { Signature } from '../model/commit.js';
import { detached } from '../model/text.js';

/** Of a longer message, the start and the end are kept: subjects are at one and trailers at the other. */
const MAX_MESSAGE = 64 * 1024;
const MESSAGE_END = 8 * 1024;
const CUT = '\n[…]\n';
const MAX_SIGNATURE = 1000;

export interface CommitObject {
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

const SECONDS = / +\d{1,15}(?= |$)/y;

function secondsAt(line: string, start: number): number | null {
  SECONDS.lastIndex = start;
  return SECONDS.test(line) ? Number(line.slice(start, SECONDS.lastIndex)) : null;
}

function parseSignature(line: string): Signature {
  const open = line.indexOf('<');
  const close = line.indexOf('>', open);
  if (open < 0 || close < 0) return { name: line.trim(), email: '', time: null };
  return {
    name: line.slice(0, open).trim(),
    email: line.slice(open + 1, close),
    time: secondsAt(line, line.lastIndexOf('>') + 1),
  };
}

function decoded(content: Buffer, encoding: string): string | undefined {
  try {
    return decodeAs(encoding, content);
  } catch {
    return undefined;
  }
}

function bounded(message: string): string {
  if (message.length <= MAX_MESSAGE) return message;
  return detached(message.slice(0, MAX_MESSAGE - MESSAGE_END - CUT.length) + CUT + message.slice(-MESSAGE_END));
}

export function parseCommit(content: Buffer, recoded?: string): CommitObject {
  const text = recoded ?? content.toString();
  const nobody: Signature = { name: '', email: '', time: null };
  const commit: CommitObject = { tree: '', parents: [], author: nobody, committer: nobody, message: '' };
  let at = 0;
  while (at < text.length && text[at] !== '\n') {
    const newline = text.indexOf('\n', at);
    const end = newline < 0 ? text.length : newline;
    const lineEnd = Math.min(end, at + MAX_SIGNATURE);
    if (text.startsWith('tree ', at)) commit.tree ||= text.slice(at + 5, end);
    else if (text.startsWith('parent ', at)) commit.parents.push(text.slice(at + 7, end));
    else if (text.startsWith('author ', at)) commit.author = parseSignature(text.slice(at + 7, lineEnd));
    else if (text.startsWith('committer ', at)) commit.committer = parseSignature(text.slice(at + 10, lineEnd));
    else if (recoded === undefined && text.startsWith('encoding ', at)) {
      const again = decoded(content, text.slice(at + 9, lineEnd));
      if (again?.startsWith('tree ')) return parseCommit(content, again);
    }
    at = end + 1;
  }
  commit.message = bounded(text.slice(at + 1));
  return commit;
}
