// A file name is bytes. In a name that is not UTF-8, each high byte is held as a lone surrogate, which no real
// text contains: two such names never merge, and JSON stores them exactly.
import { isUtf8 } from 'node:buffer';

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /[\udc80-\udcff]/u;

function decodeSegment(segment: string): string {
  const bytes = Buffer.from(segment, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return segment.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE_BASE + byte.charCodeAt(0)));
}

/** A name, a path, or git's NUL-separated list of paths. */
export function decodeName(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').replace(/[^/\0]+/g, decodeSegment);
}

/** What to give the file system for a path below `root`. */
export function onDisk(root: string, path: string): string | Buffer {
  const full = `${root}/${path}`;
  if (!ESCAPED_BYTE.test(full)) return full;
  const bytesOf = (mark: string): Buffer =>
    ESCAPED_BYTE.test(mark) ? Buffer.of(mark.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(mark);
  return Buffer.concat([...full].map(bytesOf));
}

/** Text for people, with such bytes spelt `\xe9`. */
export function spellBytes(text: string): string {
  return text.replace(
    new RegExp(ESCAPED_BYTE, 'gu'),
    (mark) => `\\x${(mark.charCodeAt(0) - ESCAPE_BASE).toString(16)}`,
  );
}
