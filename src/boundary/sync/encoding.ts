// A block takes the encoding of the file that it is copied into. Text here has one character a byte.
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { decodeText, plainEncoding } from '../../files/decode.js';

const ENCODERS = { 'utf-8': (text: string) => Buffer.from(text), 'windows-1252': windows1252fromString };

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');

/** `body` for a file whose other text is `around`; undefined if that file's encoding lacks one of its characters. */
export function encodedLike(around: string, body: string): string | undefined {
  try {
    return Buffer.from(ENCODERS[plainEncoding(bytesOf(around))](decodeText(bytesOf(body)))).toString('latin1');
  } catch {
    return undefined;
  }
}
