import { existsSync, statSync } from 'node:fs';
import { readBounded } from '../files/read.js';
import { MinerError } from '../model/errors.js';

const MAX_FILE_BYTES = 500_000_000;
const HEAD_BYTES = 1000;

interface OwnFile {
  /** Such as "a report". */
  kind: string;
  /** What the start of such a file holds. */
  mark: string;
  remedy: string;
}

/** A file that a flag names may be absent, empty or an earlier one of its kind. Any other is someone's work. */
export function requireReplaceable(file: string, { kind, mark, remedy }: OwnFile): void {
  if (existsSync(file) && !statSync(file).isFile()) {
    throw new MinerError('BAD_ARGUMENT', `${file} is not a regular file.`, remedy);
  }
  const existing = readBounded(file, MAX_FILE_BYTES, 'BAD_FILE');
  if (!existing?.length || existing.subarray(0, HEAD_BYTES).includes(mark)) return;
  throw new MinerError('BAD_FILE', `${file} exists and is not ${kind}, so it is left as it is.`, remedy);
}
