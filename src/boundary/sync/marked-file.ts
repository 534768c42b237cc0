import { decodeText, markedEncoding } from '../../files/decode.js';
import { readBounded } from '../../files/read.js';
import { MinerError } from '../../model/errors.js';

const MAX_FILE_BYTES = 10_000_000;

interface MarkedFile {
  /** One character a byte; UTF-16 is first turned into UTF-8. */
  text: string;
  /** Such text as bytes, in this file's encoding. */
  encode(text: string): Buffer;
}

function fromUtf16(bytes: Buffer, isBigEndian: boolean): MarkedFile {
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(`\ufeff${decodeText(Buffer.from(text, 'latin1'))}`, 'utf16le');
    return isBigEndian ? encoded.swap16() : encoded;
  };
  return { text: Buffer.from(decodeText(bytes)).toString('latin1'), encode };
}

export function readMarkedFile(file: string): MarkedFile | undefined {
  const bytes = readBounded(file, MAX_FILE_BYTES, 'BAD_FILE');
  if (!bytes) return undefined;
  const encoding = markedEncoding(bytes);
  const marked: MarkedFile = encoding?.startsWith('utf-16')
    ? fromUtf16(bytes, encoding === 'utf-16be')
    : { text: bytes.toString('latin1'), encode: (text) => Buffer.from(text, 'latin1') };
  if (!marked.text.includes('\0') && marked.encode(marked.text).equals(bytes)) return marked;
  throw new MinerError('BAD_FILE', `${file} is not a text file.`, 'Save it as UTF-8.');
}
