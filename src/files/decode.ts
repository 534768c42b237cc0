// The one place where bytes become text. The library is bundled, so the gate needs nothing installed.
import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export { getBOMEncoding as markedEncoding } from '@exodus/bytes/encoding-lite.js';

/** A text file as editors save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** Text that names its own encoding, which may be one of the many that only Node has tables for. Throws at others. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}
