import type { View } from './view.js';

const LABELS = { deny: 'DENY', warn: 'WARN', annotate: 'NOTE' };

export function textLines({ findings, verdict, reach }: View): string[] {
  const blocks = findings.flatMap(({ assessment: { path, waived }, action, lines }) => [
    `${waived === undefined ? LABELS[action] : 'WAIVED'} ${path}`,
    ...lines.map((line) => `  ${line}`),
    '',
  ]);
  return [...blocks, verdict, reach];
}
