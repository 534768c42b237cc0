// What a file's name says about it.
import { baseName, folderOf } from '../model/path.js';
import type { Role } from '../signals/roles.js';
import { wordHash } from './words.js';

export const ROLES: readonly Role[] = [
  'production',
  'test',
  'docs',
  'config',
  'manifest',
  'generated',
  'changelog',
  'lockfile',
];
/** Such a file goes by the name of its folder. */
const ANONYMOUS = /^(?:index|mod|main|lib|__init__)$/;
const PAST_PAGE =
  /(?:^|[/_-])(?:change-?logs?|blog|news|relnotes|migrat\w+|upgrad\w+|releases?|deprecat\w+|history)(?:[/._-]|$)|\.pot?$/i;

export interface Name {
  path: string;
  folder: string;
  ending: string;
  /** A place in `ROLES`. */
  role: number;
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

function wordOf(path: string): string {
  const own = /^.[^.]*/s.exec(baseName(path))?.[0] ?? '';
  return (ANONYMOUS.test(own) && baseName(folderOf(path))) || own;
}

function withoutTestMarks(word: string): string {
  return word.replace(/^(?:test|spec|t\d{4})[_-]|[_-](?:tests?|spec)$|(?<=.)Tests?$/g, '');
}

export function stemOf(path: string): string {
  return withoutTestMarks(wordOf(path)).toLowerCase().replace(/[_-]/g, '');
}

export function endingOf(path: string): string {
  return /[^./]\.([^./]+)$/.exec(path)?.[1] ?? '';
}

export function nameOf(path: string, role: Role): Name {
  const word = wordOf(path);
  const parts = partsOf(withoutTestMarks(word));
  return {
    path,
    folder: folderOf(path),
    ending: endingOf(path),
    role: ROLES.indexOf(role),
    word,
    hash: wordHash(word),
    stem: stemOf(path),
    parts,
  };
}

/** Such a page, or a patch, is right to name what is gone. */
export function tellsOfThePast({ path, role, ending }: Name): boolean {
  return /^(?:patch|diff|cocci)$/.test(ending) || (ROLES[role] === 'docs' && PAST_PAGE.test(path));
}

/** How many steps lead from one file's folder to the other's. */
export function distanceOf(a: Name, b: Name): number {
  if (a.folder === b.folder) return 0;
  const [one, other] = [a.folder, b.folder].map((folder) => (folder === '' ? [] : folder.split('/')));
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return one.length + other.length - 2 * shared;
}
