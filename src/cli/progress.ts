import type { Progress } from '../history/read-table.js';
import { counted } from '../model/text.js';
import { warn } from './output.js';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

const FIRST_CHECK = 'Reading recent changes and the tree for the first time. Later runs use the cache.';

const TITLES: Partial<Record<NonNullable<Progress['unit']>, string>> = {
  draft: 'Finding',
  'replayed change': 'Replaying',
  'replayed draft': 'Replaying',
};

function bar({ read, total, unit }: Progress): string {
  const title = unit === undefined ? 'Reading history' : (TITLES[unit] ?? 'Reading for the first time');
  if (total === undefined) return `${title}: ${counted(read, 'commit')}`;
  const filled = Math.round((WIDTH * read) / total);
  return `${title} [${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${Math.round((100 * read) / total)}% of ${counted(total, unit ?? 'commit')}`;
}

/** A log gets one line when a check is not quick, and one for each tenth of a replay. */
function notice(): (progress: Progress) => void {
  let said = -1;
  return ({ read, total = read, unit }) => {
    if (unit === undefined || unit === 'draft') return;
    const noun = /^replayed (.*)/.exec(unit)?.[1];
    const step = noun ? Math.floor((10 * read) / total) : 0;
    if (step > said) warn(noun ? `Replayed ${read} of ${counted(total, noun)}.` : FIRST_CHECK);
    said = Math.max(said, step);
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
