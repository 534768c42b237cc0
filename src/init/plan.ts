// What `init` means to do. Every file is read and checked before any is written.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { FileEdit } from '../agents/install/install.js';
import { newlineOf } from '../workspace/json-spans.js';

export interface Step extends FileEdit {
  /** Why the file is written, or why it is kept. */
  purpose: string;
  /** What is left for a person to do about it. */
  todo?: string;
}

export function isChange({ before, after }: FileEdit): boolean {
  return before !== after;
}

/** Adds lines after a text, with the text's own line ends. */
export function withLines(text: string, lines: readonly string[]): string {
  const newline = newlineOf(text);
  const gap = text.trim() === '' ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  return text + gap + lines.map((line) => line + newline).join('');
}

export function yaml(): typeof Yaml {
  return createRequire(import.meta.url)('yaml');
}

/** The text with a top-level key added at its end, or undefined where that would not read as YAML. */
export function withYamlKey(text: string, lines: readonly string[]): string | undefined {
  const added = withLines(text, lines);
  return yaml().parseDocument(added).errors.length === 0 ? added : undefined;
}
