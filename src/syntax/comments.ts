// Comments and strings by pattern, for families of languages. It is quick, and a parser confirms what matters.
import { baseName } from '../model/path.js';

interface Syntax {
  /** Matched against a file's name. */
  files: RegExp;
  comment?: string;
  /** Text in which neither a comment starts nor a space is layout. */
  literal?: string;
  /** `free` text ignores line breaks, `lines` keeps them, and `indented` keeps their indentation too. */
  layout: 'free' | 'lines' | 'indented';
  /** Whether a space beside punctuation means something, as it does to a shell. */
  spaced?: true;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const TRIPLE_QUOTED = `"""[^]*?"""|${"'".repeat(3)}[^]*?${"'".repeat(3)}`;
const ANY_STRING = String.raw`${TRIPLE_QUOTED}|${QUOTED}|\x60(?:[^\x60\\]|\\[^])*\x60`;
/** After anything else, the marks are more likely part of an address, a pattern or a glob. */
const APART = String.raw`(?<![^\s;,(){}])`;
const BLOCK = String.raw`${APART}/\*[^]*?(?:\*/|$)`;
const SLASHES = `${APART}//.*|${BLOCK}`;
const HASH = String.raw`(?<!\S)#.*`;
const DOCSTRING = String.raw`(?=["'])(?<=(?:^|:[ \t]{0,9}\n)\s{0,99})(?:${TRIPLE_QUOTED})`;
const MARKUP = '<!--[^]*?(?:-->|$)';

function named(endings: string): RegExp {
  return new RegExp(String.raw`(?:^|\.)(?:${endings.split(/\s+/).join('|')})$`, 'i');
}

const SYNTAXES: Syntax[] = [
  {
    files: named(`[cm]?[jt]sx? c cc cpp cxx h hh hpp mm? java kts? scala groovy gradle go rs swift cs dart proto zig sol
      json[c5]? s[ac]ss less`),
    comment: SLASHES,
    literal: ANY_STRING,
    layout: 'free',
  },
  { files: named('php tf hcl'), comment: String.raw`${SLASHES}|(?<!\S)#(?!\[).*`, literal: QUOTED, layout: 'free' },
  { files: named('css'), comment: BLOCK, literal: QUOTED, layout: 'free', spaced: true },
  { files: named('vue svelte astro'), comment: `${MARKUP}|${SLASHES}`, literal: ANY_STRING, layout: 'free' },
  { files: named('html? xml svg xslt? [a-z]{2}proj mdx? markdown'), comment: MARKUP, layout: 'free', spaced: true },
  { files: named('pyi? bzl bazel'), comment: `${HASH}|${DOCSTRING}`, literal: ANY_STRING, layout: 'indented' },
  {
    files: named('rb rake gemspec gemfile rakefile exs? r jl toml nix'),
    comment: HASH,
    literal: ANY_STRING,
    layout: 'lines',
  },
  {
    files: named('ya?ml (?:gnu)?makefile mk am coffee nim'),
    comment: HASH,
    literal: QUOTED,
    layout: 'indented',
    spaced: true,
  },
  {
    files: named(String.raw`(?:ba|z|fi)?sh ps1 p[lm] tcl cmake cmakelists\.txt meson\.build dockerfile cfg conf ini
      properties gitignore env graphql`),
    comment: HASH,
    literal: QUOTED,
    layout: 'lines',
    spaced: true,
  },
  { files: named('ac m4'), comment: String.raw`${HASH}|\bdnl\b.*`, layout: 'lines', spaced: true },
  {
    files: named('sql lua'),
    comment: String.raw`--\[\[[^]*?(?:\]\]|$)|(?<!\S)--.*|${BLOCK}`,
    literal: QUOTED,
    layout: 'free',
  },
  {
    files: named('hs elm'),
    comment: String.raw`(?<!\S)-- .*|\{-(?!#)[^]*?(?:-\}|$)`,
    literal: QUOTED,
    layout: 'indented',
  },
  { files: named('el lisp clj[sc]? scm'), comment: ';.*', literal: String.raw`"(?:[^"\\]|\\[^])*"`, layout: 'free' },
  { files: named('[eh]rl tex'), comment: String.raw`(?<!\\)%.*`, literal: QUOTED, layout: 'lines' },
];
const UNKNOWN: Syntax = { files: /(?:)/, layout: 'indented', spaced: true };

/** Comments that change what is built, such as a build tag, a hint to a bundler or an annotation of PHP. */
const DIRECTIVE =
  /^#!|^\/\/(?:go:| \+build|export |\/ *<reference)|^# *(?:frozen_string_literal|syntax=|-\*- coding)|^\/[/*]+ *(?:[@#](?:jsx|flow|vite|__PURE__)|webpack[A-Z])|#cgo |\* {1,9}@[A-Z][\w\\]{0,80}[(\n]/;

export function isDirective(comment: string): boolean {
  return DIRECTIVE.test(comment);
}

/** White space of the same length and lines. */
export function blanked(text: string): string {
  return text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
}

const scanners = new Map<Syntax, RegExp>();

function syntaxOf(path: string): Syntax {
  const name = baseName(path);
  return SYNTAXES.find(({ files }) => files.test(name)) ?? UNKNOWN;
}

function replaceTokens(syntax: Syntax, text: string, literal: (found: string) => string): string {
  if (syntax.comment === undefined) return text;
  // An escaped quote starts no string. Trying each as one would read a long line over and over.
  const scanner =
    scanners.get(syntax) ?? new RegExp(String.raw`(${syntax.comment})|(\\["'\x60])|${syntax.literal ?? '(?!)'}`, 'g');
  scanners.set(syntax, scanner);
  return text.replace(scanner, (found, comment?: string, escaped?: string) =>
    comment === undefined || isDirective(found) ? (escaped ?? literal(found)) : blanked(found),
  );
}

/** The text with its comments blanked. Everything keeps its place. */
export function withoutComments(path: string, text: string): string {
  return replaceTokens(syntaxOf(path), text, (found) => found);
}

/** A string without its content, and of the same length. */
export function emptied(literal: string): string {
  return literal.length < 2 ? literal : `"${blanked(literal.slice(1, -1))}"`;
}

/** The same with its strings emptied too, so that every bracket and comma is one of the code's own. */
export function bareCode(path: string, text: string): string {
  // Between two of Rust's lifetimes lies code.
  const isLifetime = (found: string): boolean => path.endsWith('.rs') && /^'\w+[^\w']/.test(found);
  return replaceTokens(syntaxOf(path), text, (found) => (isLifetime(found) ? found : emptied(found)));
}

function laidOut(syntax: Syntax, code: string): string {
  const lines = code.split('\n').flatMap((line) => {
    const words = line.trim().replace(/\s+/g, ' ');
    const indent = syntax.layout === 'indented' ? line.slice(0, line.length - line.trimStart().length) : '';
    return words === '' ? [] : [indent.replaceAll(' ', '\x01') + words];
  });
  const joined = lines.join(syntax.layout === 'free' ? ' ' : '\n');
  return syntax.spaced
    ? joined
    : joined.replace(/(?<![\w$+-]) | (?![\w$+-])|(?<=[\w$]) (?=[+-])|(?<=[+-]) (?=[\w$])/g, '');
}

/** Whether two texts seem to differ in nothing but comments and white space. */
export function seemSameCode(path: string, before: string, after: string): boolean {
  const syntax = syntaxOf(path);
  const keepSpaces = (literal: string): string => literal.replace(/\s/g, (space) => `\0${space.charCodeAt(0)}`);
  const [a, b] = [before, after].map((text) => replaceTokens(syntax, text.replaceAll('\r\n', '\n'), keepSpaces));
  // Nearly every real edit fails this quicker comparison.
  return a.replace(/\s+/g, '') === b.replace(/\s+/g, '') && laidOut(syntax, a) === laidOut(syntax, b);
}
