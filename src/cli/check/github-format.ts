// Workflow commands of GitHub Actions. Every line is one, so that no text from the repository can begin another.
import { PACKAGE_NAME } from '../../files/package.js';
import { counted, plainText } from '../../model/text.js';
import type { Places } from './places.js';
import { remarksOf } from './remarks.js';
import type { View } from './view.js';

const LEVELS = { deny: 'error', warn: 'warning', annotate: 'notice' } as const;
// What GitHub keeps of one step: so many annotations of each level, of so many characters.
const MAX_OF_A_LEVEL = 10;
const MAX_MESSAGE = 4096;

interface Annotation {
  level: (typeof LEVELS)[keyof typeof LEVELS];
  properties: Record<string, string | number | undefined>;
  lines: string[];
}

export function annotation({ level, properties, lines }: Annotation): string {
  const pairs = Object.entries({ ...properties, title: properties.title ?? PACKAGE_NAME })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const whole = lines.join('\n');
  const message =
    whole.length > MAX_MESSAGE ? `${whole.slice(0, MAX_MESSAGE - 1).replace(/[\ud800-\udbff]$/, '')}…` : whole;
  return `::${level} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

/** GitHub would drop the rest in silence, so the last one that it keeps names them. */
function within(room: number, annotations: Annotation[]): Annotation[] {
  if (annotations.length <= room) return annotations;
  const rest = annotations.slice(room - 1);
  const heading = `${counted(rest.length, 'more', 'more')}, which \`${PACKAGE_NAME} check\` shows in full:`;
  const lines = [heading, ...rest.map(({ lines }) => lines[0])];
  return [...annotations.slice(0, room - 1), { level: rest[0].level, properties: {}, lines }];
}

/** `warnings` come on top of the result's own. */
export function githubLines(view: View, places: Places, warnings: readonly string[] = []): string[] {
  const { note, verdict, limits, report } = view;
  const remarks = remarksOf(view, places, ({ line, waived }) => `${line} ${waived !== undefined}`);
  const all = [
    ...remarks.map(
      ({ finding, action, place: { path, line }, lines }): Annotation => ({
        level: LEVELS[action],
        properties: { file: path, line, title: `${PACKAGE_NAME} (${finding.waived ? 'waived' : action})` },
        lines: [plainText(path), ...lines],
      }),
    ),
    ...[...report.warnings, ...warnings].map(
      (text): Annotation => ({ level: 'warning', properties: {}, lines: [text] }),
    ),
  ];
  const kept = Object.values(LEVELS).flatMap((name) =>
    within(
      MAX_OF_A_LEVEL - Number(name === 'notice'),
      all.filter((one) => one.level === name),
    ),
  );
  const summary = [note, verdict, ...limits].filter(Boolean).join(' ');
  return [...kept, { level: 'notice' as const, properties: {}, lines: [summary] }].map(annotation);
}
