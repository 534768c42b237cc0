// Each file's trend, and on request its people, from the history itself.
import { changesByFile } from '../../explain/commits.js';
import { peopleFinder } from '../../explain/people.js';
import { trendOf, trendSentence } from '../../explain/trend.js';
import type { GenerateOptions } from '../../generate/options.js';
import { withHistory } from '../../generate/with-history.js';
import type { FilePast, Past } from '../../report/report-model.js';

const QUARTERS = 12;

export function readPast(paths: readonly string[], options: GenerateOptions, withPeople: boolean): Promise<Past> {
  return withHistory(options, async ({ signals }) => {
    const { history, activity } = signals;
    const wanted = new Set<string | undefined>(paths);
    const files = history.currentPath.flatMap((path, file) => (wanted.has(path) ? [file] : []));
    const peopleOf = withPeople ? peopleFinder(signals) : undefined;
    const past: Past = { quarters: [], files: new Map<string, FilePast>() };
    for (const [file, commits] of changesByFile(signals, files)) {
      if (commits.length === 0) continue;
      const trend = trendOf(activity, commits);
      const quarters = trend.quarters.slice(-QUARTERS);
      if (quarters.length > past.quarters.length) past.quarters = quarters.map(({ quarter }) => quarter);
      past.files.set(history.lastPath[file], {
        trend: {
          direction: trend.direction,
          growth: trend.recent - trend.earlier,
          sentence: trendSentence(trend),
          quarters: quarters.map(({ changes }) => changes),
        },
        people: peopleOf?.(commits) ?? undefined,
      });
    }
    return past;
  });
}
