// Workflow commands of GitHub Actions. Every line is one, so that no text from the repository can begin another.
import { PACKAGE_NAME } from '../../files/package.js';
import type { View } from './view.js';

const LEVELS = { deny: 'error', warn: 'warning', annotate: 'notice' };

function annotation(level: string, properties: Record<string, string>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

export function githubLines({ entries, note, verdict, reach, report }: View): string[] {
  return [
    ...entries.map(({ assessment: { path, waived }, action, lines }) =>
      annotation(
        LEVELS[action],
        { file: path, title: `${PACKAGE_NAME} (${waived === undefined ? action : 'waived'})` },
        [path, ...lines].join('\n'),
      ),
    ),
    ...report.warnings.map((warning) => annotation('warning', { title: PACKAGE_NAME }, warning)),
    annotation('notice', { title: PACKAGE_NAME }, [note, verdict, reach].filter(Boolean).join(' ')),
  ];
}
