// What a file's name says about it.
import { baseName, endingOf, folderOf } from '../model/path.js';
import type { Role } from '../signals/roles.js';
import { wordHash } from './words.js';

/** Such a file goes by the name of its folder. */
const ANONYMOUS = /^(?:index|mod|main|lib|__init__)$/;
/** Each group can use the others' definitions, and goes by its first ending. */
const LANGUAGES = [
  'ts tsx mts cts js jsx mjs cjs vue svelte astro',
  'c h cc hh cpp hpp cxx m mm',
  'java kt scala groovy',
  'py pyi pyx',
  ...'go rs cs php rb swift dart ex lua zig pl'.split(' '),
].map((group) => group.split(' '));
const PAGE = /^(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod|txt|[1-9])$/;
const RECORD =
  /(?:^|[/_.-])(?:change-?logs?|blogs?|_?posts|news|relnotes|whats-?new|migrat\w+|upgrad\w+|deprecat\w+|history|archived?s?|legacy|versioned|announc\w+|meetings?|minutes|adrs?|rfcs?|proposals?|decisions|plans|breaking|v\d+(?:\.[\dx]+)*|\d+\.[\dx]+|\d{4}-\d\d)(?:[/._-]|$)|(?:^|\/)releases?\/|release-?notes/i;
const COPY = /\.(?:patch|diff|cocci|orig|rej|bak|log|pot?)$|~$/;

export interface FileName {
  path: string;
  folder: string;
  ending: string;
  role: Role;
  /** Undefined for a file that is no program. */
  language: string | undefined;
  /** The word by which other files name it, and its hash. */
  word: string;
  hash: number;
  /** Equal for parser.c, parser.h, test_parser.py and ParserTests.java. */
  stem: string;
  /** The parts of the stem, in lower case. */
  parts: string[];
}

export function partsOf(word: string): string[] {
  return (word.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g) ?? []).map((part) => part.toLowerCase());
}

export function wordOf(path: string): string {
  const own = /^.[^.]*/s.exec(baseName(path))?.[0] ?? '';
  return (ANONYMOUS.test(own) && baseName(folderOf(path))) || own;
}

function withoutTestMarks(word: string): string {
  return word.replace(/^(?:test|spec|t\d{4})[_-]|[_-](?:tests?|spec)$|(?<=.)Tests?$/g, '');
}

export function stemOf(path: string): string {
  return withoutTestMarks(wordOf(path)).toLowerCase().replace(/[_-]/g, '');
}

export function languageOf(path: string): string | undefined {
  const ending = endingOf(path);
  return LANGUAGES.find((group) => group.includes(ending))?.[0];
}

export function fileNameOf(path: string, role: Role): FileName {
  const word = wordOf(path);
  return {
    path,
    folder: folderOf(path),
    ending: endingOf(path),
    role,
    language: languageOf(path),
    word,
    hash: wordHash(word),
    stem: stemOf(path),
    parts: partsOf(withoutTestMarks(word)),
  };
}

export function isHeader(path: string): boolean {
  return /\.h(?:h|pp)?$/.test(path);
}

export function hasKeys(path: string): boolean {
  return /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|env|proto|graphql|tf)$|(?:^|\/)\.env\b/.test(path);
}

export function isPage({ ending, role }: FileName): boolean {
  return PAGE.test(ending) && (ending !== 'txt' || role === 'docs');
}

/** A changelog, an archived or versioned page, a patch or a backup is right to name what is gone. */
export function isRecord(name: FileName): boolean {
  const isProse = isPage(name) || (name.role === 'docs' && /archive|versioned|blog|_posts/.test(name.folder));
  return (name.role === 'changelog' && !name.language) || COPY.test(name.path) || (isProse && RECORD.test(name.path));
}

/** How many steps lead from one file's folder to the other's. */
export function distanceOf(a: FileName, b: FileName): number {
  if (a.folder === b.folder) return 0;
  const [one, other] = [a.folder, b.folder].map((folder) => (folder === '' ? [] : folder.split('/')));
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return one.length + other.length - 2 * shared;
}

/** A file's folder and those above it, ending with the root. */
export function foldersAbove(path: string): string[] {
  return path === '' ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

export function inside(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** Whether a file starts by saying that a program wrote it. */
export function saysGenerated(text: string): boolean {
  return /\b(?:auto-?generated|automatically generated|generated (?:by|from|with|file|code)|do not (?:edit|modify))\b|@generated/i.test(
    text.slice(0, 600),
  );
}
