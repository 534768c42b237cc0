import type { Progress } from '../history/read-table.js';
import { counted } from '../model/text.js';
import { warn } from './output.js';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

const FIRST_CHECK = 'Reading recent commits and the tree for the first time. Later checks use the cache.';

function bar({ read, total, unit }: Progress): string {
  const title = unit === undefined ? 'Reading history' : 'Reading for the first check';
  if (total === undefined) return `${title}: ${counted(read, 'commit')}`;
  const filled = Math.round((WIDTH * read) / total);
  return `${title} [${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${Math.round((100 * read) / total)}% of ${counted(total, unit ?? 'commit')}`;
}

/** A check is expected to be quick, so a log gets one line when it is not. */
function notice(): (progress: Progress) => void {
  let isSaid = false;
  return ({ unit }) => {
    if (unit !== undefined && !isSaid) warn(FIRST_CHECK);
    isSaid ||= unit !== undefined;
  };
}

/** Runs the work under a progress bar when stderr is a terminal, and leaves no trace of the bar. */
export async function withProgress<T>(work: (onProgress?: (progress: Progress) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work(notice());
  const show = (progress: Progress): void => {
    process.stderr.write(CLEAR_LINE + bar(progress).slice(0, (process.stderr.columns || 80) - 1));
  };
  try {
    return await work(show);
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
