import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { MinerError } from './errors.js';
import { isWithin } from './path.js';
import { plainText } from './text.js';
import { TIME_LIMIT_SECONDS, timeLimiter } from './time-limit.js';

// The `s` flag lets wildcards cross a newline in a name.
const OPTIONS = { dot: true, flags: 's', windows: false, nonegate: true, posix: true };

interface Glob {
  negated: boolean;
  matches: (path: string) => boolean;
}

/** A backslash before a bracket, brace or parenthesis escapes it if the pattern also has slashes; others separate. */
function withSlashes(pattern: string): string {
  return pattern.replace(pattern.includes('/') ? /\\(?![[\]{}()])/g : /\\/g, '/');
}

/** For each path that a risky glob is tried on. */
const ALLOWANCE_MS = 1;

/** Each wildcard multiplies the ways to match a path, and a repeated group can do so without end. */
function mayBacktrack(glob: string): boolean {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const isCrowded = glob.split('/').some((part) => count(part, /\*+/g) > 3);
  return isCrowded || count(glob, /\*\*/g) > 3 || count(glob, /\*+|[{(]/g) > 7 || /[+*!]\(|[)\]]\+/.test(glob);
}

function timeLimited(written: string, matches: Glob['matches']): Glob['matches'] {
  const limited = timeLimiter(ALLOWANCE_MS, () => {
    const cause = `The glob ${plainText(JSON.stringify(written), 200)} in the settings did not finish within ${TIME_LIMIT_SECONDS} seconds.`;
    return new MinerError('BAD_SETTINGS', cause, 'Write it with fewer wildcards and no repeated group.');
  });
  return (path) => limited(() => matches(path));
}

function compile(written: string): Glob {
  const negated = /^!(?!\()/.test(written);
  const pattern = withSlashes(written.slice(negated ? 1 : 0).normalize('NFC'));
  const name = pattern.replace(/^(?:\.?\/)+|^\.$/, '').replace(/\/+$/, '');
  if (name === '') return { negated, matches: () => pattern !== '' };
  const anchored = pattern.replace(/\/+$/, '').includes('/');
  // Routers name folders `(group)`, which picomatch would read as a regular expression's group.
  const literalGroups = name.replace(/(?<![@!+*?\\])\(([^()|]*)\)/g, '\\($1\\)');
  const glob = anchored ? literalGroups : `**/${literalGroups}`;
  // Loaded on first use, since the gate seldom needs it.
  const picomatch: typeof Picomatch = createRequire(import.meta.url)('picomatch');
  const expressions = [glob, `${glob}/**`].map((each) => picomatch.makeRe(each, OPTIONS));
  const matches = (path: string): boolean => isWithin(path, name) || expressions.some((each) => each.test(path));
  return { negated, matches: mayBacktrack(name) ? timeLimited(written, matches) : matches };
}

/**
 * Matches repository paths as .gitignore does, plus braces. A pattern covers a file, or a folder with all below it.
 * With a slash at its start or middle (`/dist`, `./dist`, `src/*.ts`) it starts at the root; without (`dist`, `dist/`,
 * `*.lock`) it applies at any depth. `!` takes back what earlier patterns matched. No patterns match nothing.
 */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => compile(pattern.trim()));
  if (globs.length === 0) return () => false;
  // A list that starts with an exception means "everything but".
  const otherwise = globs[0].negated;
  return (path) => {
    const composed = path.normalize('NFC');
    const last = globs.findLast(({ matches }) => matches(composed));
    return last ? !last.negated : otherwise;
  };
}

/** The same, but every pattern starts at the root: a generator's output `dist` is not every dist in the tree. */
export function rootedGlobMatcher(patterns: readonly string[]): (path: string) => boolean {
  return globMatcher(patterns.map((pattern) => pattern.trim().replace(/^!?/, '$&./')));
}
