// The artifact's text. It is committed and reviewed, so each record has a line of its own.
import { compareText } from '../model/text.js';
import type { MinedSections } from './mined-model.js';

export const EMPTY_MANUAL = '{}';

type Layout = (value: never, indent: string) => string;

const compact = (value: unknown): string => JSON.stringify(value);

function block(open: string, lines: readonly string[], close: string, indent: string): string {
  if (lines.length === 0) return open + close;
  return `${open}\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}${close}`;
}

function list(records: readonly unknown[], indent: string): string {
  return block('[', records.map(compact), ']', indent);
}

/** One field a line: those named in `layouts` in that order, then the others sorted. */
function fields(layouts: Record<string, Layout> = {}): (record: Record<string, unknown>, indent: string) => string {
  const known = new Map(Object.entries(layouts));
  return (record, indent) => {
    const others = Object.keys(record).filter((key) => !known.has(key));
    const lines = [...known.keys(), ...others.sort(compareText)]
      .filter((key) => record[key] !== undefined)
      .map((key) => `${compact(key)}: ${(known.get(key) ?? compact)(record[key] as never, `${indent}  `)}`);
    return block('{', lines, '}', indent);
  };
}

const artifact = fields({
  manual: (text: string) => text,
  generated: fields({
    specVersion: compact,
    generatedAt: compact,
    by: compact,
    history: fields({ formatVersion: compact, commit: compact }),
    basisRevision: compact,
    warnings: list,
    frameworkManifest: list,
    topology: fields({ type: compact, packageCount: compact, packages: list }),
    coChange: list,
    newFileRules: list,
    fragility: list,
    fileIndex: fields(),
  }),
  agents: fields(),
  health: fields({ intelligenceState: compact }),
});

/** `manualText` goes in untouched. Lists keep the order they are given in. */
export function renderWorkspace(sections: MinedSections, manualText: string, newline: string = '\n'): string {
  const text = `${artifact({ ...sections, manual: EMPTY_MANUAL }, '')}\n`;
  return (newline === '\n' ? text : text.replaceAll('\n', newline)).replace(EMPTY_MANUAL, () => manualText);
}

/** The size of the artifact with an empty `manual`. */
export function renderedBytes(sections: MinedSections): number {
  return Buffer.byteLength(renderWorkspace(sections, EMPTY_MANUAL));
}
