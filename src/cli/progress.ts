import type { Progress } from '../history/read-table.js';
import { counted } from '../model/text.js';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

function bar({ read, total }: Progress): string {
  if (total === undefined) return `Reading history: ${counted(read, 'commit')}`;
  const filled = Math.round((WIDTH * read) / total);
  return `Reading history [${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${Math.round((100 * read) / total)}% of ${counted(total, 'commit')}`;
}

/** Runs the work under a progress bar when stderr is a terminal, and leaves no trace of the bar. */
export async function withProgress<T>(work: (onProgress?: (progress: Progress) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work();
  const show = (progress: Progress): void => {
    process.stderr.write(CLEAR_LINE + bar(progress).slice(0, (process.stderr.columns || 80) - 1));
  };
  try {
    return await work(show);
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
