// Prose and names as terms to search by, so that "retrying" finds `maxRetries`.

/** A name, a version number, or one character of a script that has no spaces. */
export const TOKEN = /[A-Za-z_\xc0-\u1fff](?:[\w\xc0-\u1fff]|-(?=[A-Za-z]{2})){1,79}|\d{1,4}\.\d{1,4}|[\u3040-\ud7ff]/g;
const PART_BOUNDARY = /[_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const ENDINGS = ['', 'e', 's', 'es', 'ed', 'ing', 'er', 'ers', 'ion', 'ions'];
const ENDING = /(?<=.{3})(?:ing|ed|es|e|(?<![su])s)$|(?<=.{4})ers?$|(?<=.{3}[st])ions?$/;
const LONGEST_END = 10;
const MAX_REMEMBERED = 200_000;

const GRAMMAR = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could did do does doesn
  doing don each for from had has have he her here his how however if in into is isn it its just ll may me might more
  most much must my no nor not now of on once only or other our own please re same seem seems shall she should since so
  some still such than that the their them then there these they this those though to too us ve very via was we were
  what when where whether which while who why will with would yet you your`.split(/\s+/),
);

export interface Term {
  /** Small enough to be stored as an integer. */
  id: number;
  /** In lower case, without its ending. */
  root: string;
  /** As it was written. */
  word: string;
  /** Whether it is a whole name of several parts. */
  isCompound: boolean;
}

function rootOf(word: string): string {
  return word
    .replace(ENDING, '')
    .replace(/(?<=..)([bdgmnprt])\1$/, '$1')
    .replace(/(?<=...)y$/, 'i');
}

function termOf(letters: string, word: string, isCompound: boolean): Term {
  // Only the end of a long name can change.
  const root = letters.slice(0, -LONGEST_END).toLowerCase() + rootOf(letters.slice(-LONGEST_END).toLowerCase());
  let hash = 0x811c9dc5;
  for (let at = 0; at < root.length; at++) hash = Math.imul(hash ^ root.charCodeAt(at), 0x01000193);
  return { id: hash >>> 2, root, word, isCompound };
}

const known = new Map<string, readonly Term[]>();

function split(token: string): readonly Term[] {
  const parts = token.split(PART_BOUNDARY).filter((part) => part !== '');
  if (parts.length > 1) return [termOf(parts.join(''), token, true), ...parts.flatMap(termsOfToken)];
  return parts
    .filter((part) => !/^\w$/.test(part) && !GRAMMAR.has(part.toLowerCase()))
    .map((part) => termOf(part, part, false));
}

/** A name of several parts counts whole, and so does each part. */
export function termsOfToken(token: string): readonly Term[] {
  let terms = known.get(token);
  if (terms) return terms;
  if (known.size >= MAX_REMEMBERED) known.clear();
  terms = split(token);
  known.set(token, terms);
  return terms;
}

export function termsIn(text: string): Term[] {
  const terms: Term[] = [];
  for (const token of text.match(TOKEN) ?? []) terms.push(...termsOfToken(token));
  return terms;
}

export function termIdsIn(text: string): number[] {
  return [...new Set(termsIn(text).map(({ id }) => id))];
}

export function isVersion({ root }: Term): boolean {
  return /^\d+\./.test(root);
}

/** The whole words that may stand for a term, for an index that knows no endings. */
export function spellingsOf({ root, word, isCompound }: Term): string[] {
  if (isCompound || !/^[a-z]{3,}$/.test(root)) return [word, root, `${root}s`];
  // As in retry and retries, or skip and skipped.
  const changed = root.endsWith('i') ? `${root.slice(0, -1)}y` : root + root.slice(-1);
  const spellings = ENDINGS.flatMap((ending) => [root + ending, changed + ending]);
  return [word, ...spellings.filter((spelling) => rootOf(spelling) === root)];
}
