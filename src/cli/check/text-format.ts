import type { Related } from '../../gate/findings.js';
import { describeReasons } from '../../gate/wording.js';
import type { View } from './view.js';

const LABELS = { deny: 'DENY', warn: 'WARN', annotate: 'NOTE' };

function relatedLines(related: readonly Related[]): string[] {
  if (related.length === 0) return ['No file outside the change is known to be related.', ''];
  return ['Worth a look', ...related.flatMap((one) => [`  ${one.path}`, `    ${describeReasons(one)}`]), ''];
}

export function textLines({ entries, related, note, verdict, limits }: View): string[] {
  const blocks = entries.flatMap(({ assessment: { path, waived }, action, findings, linesAbout }) => [
    `${waived === undefined ? LABELS[action] : 'WAIVED'} ${path}`,
    ...linesAbout(findings).map((line) => `  ${line}`),
    '',
  ]);
  return [...blocks, ...(related ? relatedLines(related) : []), ...(note ? [`NOTE ${note}`] : []), verdict, ...limits];
}
