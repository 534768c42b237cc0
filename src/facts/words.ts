// Text as numbers: a hash for each word, each defined word, each line and each quoted text, in any language.

/** The low bits of a hash say which of the four it is. */
const [WORD, DEFINITION, LINE, QUOTED] = [0, 1, 2, 3];
const SEED = 0x811c9dc5 | 0;
const SHORTEST_WORD = 3;
const LONGEST_WORD = 80;
/** In characters other than spaces. A shorter line stands in too many files to say anything. */
const SHORTEST_LINE = 12;
const SHORTEST_QUOTED = 8;
/** A longer line is taken for minified or generated, and is not read. */
export const LONGEST_LINE = 1000;

/** A name of several parts is unlikely to mean something else in another file. */
export const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d][_-][A-Za-z\d]|[^\0-\xbf]/;
/** For a character class: what a name may hold besides ASCII. Alphabets come first, and then the scripts of East Asia. */
export const LETTERS = String.raw`\xc0-\u1fff\u3040-\ud7ff`;
const [FIRST_LETTER, LAST_LETTER, FIRST_IDEOGRAPH] = [0xc0, 0x1fff, 0x3040];
const WORDS = /[\w\xc0-\u1fff][\w\xc0-\u1fff-]+[\w\xc0-\u1fff]/g;

const [NEWLINE, SPACE, OPEN, HYPHEN, UNDERSCORE, DOUBLE, SINGLE, BACKTICK, SEMICOLON, BRACE] =
  Buffer.from('\n (-_"\'`;{');
/** By character: its lower case for a letter or digit, and 0 for any other. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z\d]/i.test(String.fromCharCode(code)) ? code | 32 : 0,
);

function foldedOf(code: number): number {
  return code < 128 ? FOLDED[code] : code >= FIRST_LETTER && code <= LAST_LETTER ? code : 0;
}

function mixed(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function finished(hash: number, kind: number): number {
  return ((hash ^ (hash >>> 15)) & ~3) | kind;
}

/** Blind to letter case and separators, so that hideBanner, hide-banner and HIDE_BANNER are one word. */
export function wordHash(word: string): number {
  let hash = SEED;
  for (let at = 0; at < word.length; at++) {
    const code = foldedOf(word.charCodeAt(at));
    if (code) hash = mixed(hash, code);
  }
  return finished(hash, WORD);
}

/** What a file holds for a word that it seems to define. */
export function asDefinition(word: number): number {
  return word | DEFINITION;
}

export function isWord(hash: number): boolean {
  return (hash & 3) === WORD;
}

export function isDefinition(hash: number): boolean {
  return (hash & 3) === DEFINITION;
}

/** Blind to white space. Undefined for a line that is too short or too long. */
export function lineHash(line: string): number | undefined {
  let hash = SEED;
  let length = 0;
  for (let at = 0; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if (code <= SPACE) continue;
    hash = mixed(hash, code);
    length++;
  }
  return length >= SHORTEST_LINE && line.length <= LONGEST_LINE ? finished(hash, LINE) : undefined;
}

/** Each text between quotes on a line, with its hash. */
export function quotedIn(line: string): [hash: number, text: string][] {
  const quoted = line.length > LONGEST_LINE ? [] : [...line.matchAll(/(["'`])(.*?)(?:\1|$)/g)];
  return quoted.flatMap(([whole, , text]) => {
    let hash = SEED;
    for (let at = 0; at < text.length; at++) hash = mixed(hash, text.charCodeAt(at));
    return text.length >= SHORTEST_QUOTED && whole.length === text.length + 2 ? [[finished(hash, QUOTED), text]] : [];
  });
}

export function wordsIn(line: string): string[] {
  return line.length > LONGEST_LINE ? [] : (line.match(WORDS) ?? []).filter((word) => word.length <= LONGEST_WORD);
}

/** Hashes that every file with this name in it holds. None for a name that is too short to be found. */
export function hashesOfName(name: string): number[] {
  return [...hashesOf(name)].filter(isWord);
}

const DEFINERS = new Set(
  'function class interface enum struct trait type record def fn func fun define const let var static mod module proc sub'
    .split(' ')
    .map(wordHash),
);

const JUMPS = new Set('return goto throw delete case await yield using import package'.split(' ').map(wordHash));
/** What may stand between the words of a member's type, and what follows the name of a field. */
const [IN_TYPE, AFTER_FIELD] = [' \t*&<>', ';:?['].map((marks) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(marks.includes(String.fromCharCode(code)))),
);

let found = new Int32Array(1 << 16);

/**
 * A word is taken for defined after a word such as `class`, as the first before a parenthesis on an unindented line, or
 * where nothing but a type stands before it and the line ends like a field or opens a method.
 */
function scanLine(text: string, start: number, end: number, from: number): number {
  let count = from;
  let word = SEED;
  let length = 0;
  let line = SEED;
  let lineLength = 0;
  let follows = false;
  let opens = FOLDED[text.charCodeAt(start)] > 0;
  const last = text.charCodeAt(end - 1);
  let isTypeSoFar = last === SEMICOLON || last === BRACE;
  let quote = 0;
  let quoteStart = 0;
  let quoted = SEED;
  for (let at = start; at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : NEWLINE;
    if (quote === 0) {
      if (code === DOUBLE || code === SINGLE || code === BACKTICK) {
        quote = code;
        quoteStart = at + 1;
        quoted = SEED;
      }
    } else if (code === quote) {
      if (at - quoteStart >= SHORTEST_QUOTED) found[count++] = finished(quoted, QUOTED);
      quote = 0;
    } else quoted = mixed(quoted, code);
    if (code > SPACE) {
      line = mixed(line, code);
      lineLength++;
    }
    // These scripts have no spaces, so each character stands for itself.
    if (code >= FIRST_IDEOGRAPH) found[count++] = finished(mixed(SEED, code), WORD);
    const folded = foldedOf(code);
    if (folded !== 0) {
      word = mixed(word, folded);
      length++;
    } else if (length > 0 && code !== HYPHEN && code !== UNDERSCORE) {
      const hash = finished(word, WORD);
      if (length >= SHORTEST_WORD && length <= LONGEST_WORD) {
        found[count++] = hash;
        const isMember = isTypeSoFar && (last === BRACE ? code === OPEN : AFTER_FIELD[code] === 1);
        if (follows || isMember || (opens && code === OPEN)) found[count++] = asDefinition(hash);
      }
      isTypeSoFar &&= IN_TYPE[code] === 1 && !JUMPS.has(hash);
      if (code === OPEN) opens = false;
      follows = code === SPACE && length <= 9 && DEFINERS.has(hash);
      word = SEED;
      length = 0;
    } else if (length === 0 && code !== UNDERSCORE) isTypeSoFar &&= IN_TYPE[code] === 1;
  }
  if (lineLength >= SHORTEST_LINE) found[count++] = finished(line, LINE);
  return count;
}

/** Every hash of a text, once each and ascending. */
export function hashesOf(text: string): Int32Array {
  if (found.length < 2 * text.length) found = new Int32Array(2 * text.length);
  let count = 0;
  for (let start = 0; start < text.length; ) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    if (end - start <= LONGEST_LINE) count = scanLine(text, start, end, count);
    start = end + 1;
  }
  const sorted = found.subarray(0, count).sort();
  let kept = 0;
  for (let at = 0; at < count; at++) if (at === 0 || sorted[at] !== sorted[kept - 1]) sorted[kept++] = sorted[at];
  return sorted.slice(0, kept);
}

export function holds(hashes: Int32Array, hash: number): boolean {
  let low = 0;
  let high = hashes.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hashes[middle] < hash) low = middle + 1;
    else high = middle;
  }
  return hashes[low] === hash;
}

/** A text as a pattern that does not match inside a longer name. */
export function wholly(text: string, flags: string = ''): RegExp {
  const part = String.raw`[\w$\xc0-\u1fff]`;
  const isPart = (character: string): boolean => new RegExp(part).test(character);
  const start = isPart(text[0]) ? String.raw`(?<!${part}|\w-)` : text[0] === '-' ? String.raw`(?<![\w-])` : '';
  const end = isPart(text.slice(-1)) ? String.raw`(?!${part}|-\w)` : '';
  return new RegExp(start + escaped(text) + end, flags);
}

export function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}/]/g, '\\$&');
}
