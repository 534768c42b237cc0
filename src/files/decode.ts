// The one place where bytes become text.
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as Encodings from '@exodus/bytes/encoding.js';
import { packageFile } from './package.js';

/** Bundled, so that the gate needs nothing installed, and loaded on first use, since UTF-8 does without it. */
function encodings(): typeof Encodings {
  return createRequire(import.meta.url)(fileURLToPath(packageFile('dist/encodings.cjs')));
}

/** The encoding that a byte order mark names, if there is one. */
export function markedEncoding(bytes: Uint8Array): string | null {
  return encodings().getBOMEncoding(bytes);
}

/** Text in the encoding that its byte order mark names, or else in the given one. Throws at an unknown name. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  return encodings().legacyHookDecode(bytes, encoding);
}

/** For bytes without a byte order mark. Detectors guess wrong on short texts, whereas valid UTF-8 is hardly ever chance. */
export function plainEncoding(bytes: Uint8Array): 'utf-8' | 'windows-1252' {
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A text file as editors save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = plainEncoding(bytes);
  return encoding === 'utf-8' ? new TextDecoder().decode(bytes) : decodeAs(encoding, bytes);
}
