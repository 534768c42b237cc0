import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { isWithin } from './path.js';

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
  return { negated, matches: (path) => isWithin(path, name) || expressions.some((each) => each.test(path)) };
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
