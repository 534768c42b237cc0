// The one place where bytes become text.
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as AllEncodings from '@exodus/bytes/encoding.js';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { packageFile } from './package.js';

export { getBOMEncoding as markedEncoding } from '@exodus/bytes/encoding-lite.js';

/** For bytes without a byte order mark. Valid UTF-8 is hardly ever chance, and a detector takes longer than a whole hook. */
export function plainEncoding(bytes: Uint8Array): 'utf-8' | 'windows-1252' {
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A text file as editors save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, plainEncoding(bytes));
}

/** Text in a declared encoding, whose tables are large and so loaded on first use. Throws at an unknown name. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  const all: typeof AllEncodings = createRequire(import.meta.url)(fileURLToPath(packageFile('dist/encodings.cjs')));
  return all.legacyHookDecode(bytes, encoding);
}
