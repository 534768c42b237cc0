// The numbers that a project states: its own, the least that it needs of others, and its defaults.
import type { Block } from './blocks.js';
import type { FileName } from './file-names.js';
import { LONGEST_LINE } from './words.js';

const NUMBER = String.raw`(\d+(?:\.\d+){0,2})`;

/** For each tool, how a manifest requires it, and the words by which pages and workflows name it. */
const TOOLS = [
  [`(?:requires-python|python_requires|^python) *= *["']?[>~^]=? *`, 'python python-version python-versions'],
  [String.raw`^\s*"node": *"[>~^]=? *`, 'node nodejs node-version'],
  ['^rust-version *= *"', 'rust rustc msrv rust_min rust-version'],
  ['^go ', 'golang go-version go'],
  [`required_ruby_version *=[^>]{0,30}>= *`, 'ruby ruby-version'],
  [String.raw`^\s*"php": *"[>~^]=? *`, 'php php-version'],
  [String.raw`^cmake_minimum_required *\(VERSION `, 'cmake'],
].map(([lead, words]) => ({ pattern: new RegExp(lead + NUMBER), words: words.split(' ') }));

const OWN =
  /^\s*(?:(?:export|pub|const|static|var|let|final|public|#define) )*["']?_{0,2}version_{0,2}["']?(?:: *&?\w+)?\s*[:=]?\s*["']v?(\d+\.\d+\.\d+[\w.+-]*)["']/i;

export interface VersionChange {
  old: string;
  next: string;
  line: number;
}

function changeIn({ removed, added, line }: Block, pattern: RegExp): VersionChange[] {
  const versions = (lines: string[]) =>
    lines.map((text) => (text.length > LONGEST_LINE ? undefined : pattern.exec(text)?.[1]));
  const [old, at] = [versions(removed).find(Boolean), versions(added).findIndex(Boolean)];
  const next = versions(added)[at];
  return old && next && old !== next ? [{ old, next, line: line + at }] : [];
}

function namedChanges(blocks: readonly Block[], pattern: RegExp): (VersionChange & { name: string })[] {
  const read = (text: string): string[] => (text.length > LONGEST_LINE ? [] : (pattern.exec(text)?.slice(1) ?? []));
  return blocks.flatMap(({ removed, added, line }) => {
    const before = new Map(removed.map((text) => read(text) as [string, string]));
    return added.flatMap((text, at) => {
      const [name, next] = read(text);
      const old = name && before.get(name);
      return old && old !== next ? [{ name, old, next, line: line + at }] : [];
    });
  });
}

function isRaised({ old, next }: VersionChange): boolean {
  return old.localeCompare(next.replace(/(?:\.0)+$/, ''), 'en', { numeric: true }) < 0;
}

export function raisedVersions(blocks: readonly Block[]): (VersionChange & (typeof TOOLS)[number])[] {
  return TOOLS.flatMap((tool) =>
    blocks
      .flatMap((block) => changeIn(block, tool.pattern))
      .filter(isRaised)
      .map((change) => ({ ...change, ...tool })),
  );
}

/** The dependencies whose least version rises, as Python's manifests write them. */
export function raisedRequirements(blocks: readonly Block[]): (VersionChange & { name: string })[] {
  return namedChanges(blocks, /^\W*([A-Za-z][\w.-]+)(?:\[[\w,-]+\])? *>= *(\d+(?:\.\d+)+)/).filter(isRaised);
}

/** The settings whose number changes. */
export function changedNumbers(blocks: readonly Block[]): (VersionChange & { name: string })[] {
  return namedChanges(blocks, /^\s*(?:\w+ ){0,3}["']?([A-Za-z]\w+)["']?(?:: \w+)? ?[:=] ?(\d[\d_.]*\d)[,;]?$/);
}

/** Where a file gives the version of its own package. A deeper key, or one of another table, is a dependency's. */
export function ownVersionIn(
  { role, language, ending }: FileName,
  text: string,
): { version: string; line: number } | undefined {
  if (!(role === 'manifest' || role === 'changelog' || (role === 'production' && language))) return undefined;
  const lines = text.split('\n');
  const isTop = (line: string, at: number): boolean => {
    if (ending === 'json') return line.search(/\S/) === lines[1]?.search(/\S/);
    if (ending !== 'toml')
      return role !== 'production' || /^\S.*(?:__version__|VERSION|Version)|^__version__|^VERSION/.test(line);
    return /^\[(?:project|package|workspace\.package|tool\.poetry)\]/.test(
      lines.slice(0, at).findLast((one) => one[0] === '[') ?? '',
    );
  };
  const stating = lines.flatMap((line, at) => (line.length <= LONGEST_LINE && OWN.test(line) ? at : [])).slice(0, 10);
  const at = stating.find((one) => isTop(lines[one], one));
  return at === undefined ? undefined : { version: OWN.exec(lines[at])?.[1] as string, line: at + 1 };
}
