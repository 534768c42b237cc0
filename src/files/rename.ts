import fs from 'stubborn-fs';

/** Well within the life of a lock, under which a file may be renamed. */
const PATIENCE_MS = 2000;

/** On Windows a rename fails for as long as a virus scanner or an indexer has either file open. */
export function renamePatiently(from: string | Buffer, to: string | Buffer): void {
  fs.retry.renameSync({ timeout: PATIENCE_MS })(from, to);
}
