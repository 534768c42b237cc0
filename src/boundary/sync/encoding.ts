// A block takes the encoding of the file that it is copied into. Text here has one character a byte.
import { isUtf8 } from 'node:buffer';
import { decodeAs, decodeText } from '../../files/decode.js';

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');

/** `body` for a file whose other text is `around`; undefined if that file's encoding lacks one of its characters. */
export function encodedLike(around: string, body: string): string | undefined {
  const isUnicode = isUtf8(bytesOf(around));
  if (isUtf8(bytesOf(body)) === isUnicode) return body;
  const text = decodeText(bytesOf(body));
  if (isUnicode) return Buffer.from(text).toString('latin1');
  const alphabet = decodeAs(
    'windows-1252',
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
  );
  const bytes = Array.from(text, (character) => alphabet.indexOf(character));
  return bytes.includes(-1) ? undefined : Buffer.from(bytes).toString('latin1');
}
