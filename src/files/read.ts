import { readFileSync, statSync } from 'node:fs';
import { type ErrorCode, MinerError, messageOf, systemCode } from '../model/errors.js';
import { counted } from '../model/text.js';

/** A regular file's bytes, or undefined when there is none. Anything else, or more than `limit`, is refused unread. */
export function readBounded(file: string, limit: number, code: ErrorCode): Buffer | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new MinerError(code, `${file} is not a regular file.`, 'Move it away.');
    if (stats.size > limit) {
      throw new MinerError(code, `${file} is over the limit of ${counted(limit, 'byte')}.`, 'Make it smaller.');
    }
    return readFileSync(file);
  } catch (cause) {
    if (cause instanceof MinerError) throw cause;
    if (systemCode(cause) === 'ENOENT' || systemCode(cause) === 'ENOTDIR') return undefined;
    throw new MinerError(code, `Could not read ${file}: ${messageOf(cause)}.`, 'Check its permissions.', { cause });
  }
}
