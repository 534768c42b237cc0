import type { View } from './view.js';

const LABELS = { deny: 'DENY', warn: 'WARN', annotate: 'NOTE' };

export function textLines({ entries, note, verdict, reach }: View): string[] {
  const blocks = entries.flatMap(({ assessment: { path, waived }, action, lines }) => [
    `${waived === undefined ? LABELS[action] : 'WAIVED'} ${path}`,
    ...lines.map((line) => `  ${line}`),
    '',
  ]);
  return [...blocks, ...(note ? [`NOTE ${note}`] : []), verdict, reach];
}
