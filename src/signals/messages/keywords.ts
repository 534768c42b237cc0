// Finds which topics a message touches in one pass, several times faster than a pattern with as many alternatives.

/** Keywords have four characters or more, and match in any letter case. A space matches white space or a hyphen. */
export function keywordPattern(keywords: readonly string[], flags = 'i'): RegExp {
  return new RegExp(keywords.join('|').replaceAll('(', '\\(').replaceAll(' ', String.raw`[\s-]`), flags);
}

/** The low five bits of a character are enough to rule a keyword out, and they fold letter case. */
const LOW_BITS = 31;
const LOW_BITS_OF_FOUR = 0x1f1f1f1f;
/** Four characters are looked up at every third place, so each keyword is filed under three of its windows. */
const STRIDE = 3;
const SLOT_BITS = 17;
/** How much of a keyword is compared before its pattern is asked. */
const COMPARED = 10;
/** Room before and after a text, where the window of a short keyword may reach. */
const MARGIN = 4;

/** A spelling of a keyword, which starts `offset` characters before the window that it is filed under. */
interface Entry {
  codes: Uint8Array;
  offset: number;
  topic: number;
}

function slotOf(window: number): number {
  return Math.imul(window & LOW_BITS_OF_FOUR, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

const ANY_CODE = Array.from({ length: LOW_BITS + 1 }, (_, code) => code);
const SPACE_CODES = [...' \n-'].map((space) => space.charCodeAt(0) & LOW_BITS);

/** Where a window reaches past the keyword, any character may stand there. */
function windowsOf(codes: Uint8Array, offset: number): number[] {
  let windows = [0];
  for (let at = offset; at < offset + 4; at++) {
    const choices = codes[at] === undefined ? ANY_CODE : codes[at] === 0 ? SPACE_CODES : [codes[at]];
    windows = windows.flatMap((window) => choices.map((code) => window | (code << (8 * (at - offset)))));
  }
  return windows;
}

/** Where a keyword's windows start. Its end is often a common one, such as "tion" or "-by:", so they start early. */
function firstOffset({ length }: Uint8Array): number {
  return length >= 3 + STRIDE ? 0 : -1;
}

function entriesBySlot(topics: readonly (readonly string[])[]): Map<number, Entry[]> {
  const slots = new Map<number, Entry[]>();
  for (const [topic, keywords] of topics.entries()) {
    // Keywords that start alike need one entry, since the pattern has the last word.
    for (const start of new Set(keywords.map((keyword) => keyword.slice(0, COMPARED)))) {
      const codes = Uint8Array.from(start, (character) => character.charCodeAt(0) & LOW_BITS);
      for (let offset = firstOffset(codes); offset < firstOffset(codes) + STRIDE; offset++) {
        for (const slot of windowsOf(codes, offset).map(slotOf)) {
          slots.set(slot, [...(slots.get(slot) ?? []), { codes, offset, topic }]);
        }
      }
    }
  }
  return slots;
}

/** Whether the bytes at `start` may spell the keyword. What stands for its spaces is left to the pattern. */
function resembles(bytes: Uint8Array, start: number, codes: Uint8Array): boolean {
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    if ((bytes[start + at] & LOW_BITS) !== code && code !== 0) return false;
  }
  return true;
}

/** The next place whose window some keyword is filed under, or one past `end`. Nearly all the time goes here. */
function nextTaken(windows: DataView, isTaken: Uint8Array, from: number, end: number): number {
  let at = from;
  while (at < end && isTaken[slotOf(windows.getInt32(at, true))] === 0) at += STRIDE;
  return at;
}

/** Gives a mask in which bit `n` says that the text holds a keyword of `topics[n]`. */
export function topicScanner(topics: readonly (readonly string[])[]): (text: string) => number {
  const patterns = topics.map((keywords) => keywordPattern(keywords, 'iy'));
  const slots = entriesBySlot(topics);
  const isTaken = new Uint8Array(1 << SLOT_BITS);
  for (const slot of slots.keys()) isTaken[slot] = 1;

  // Bytes are several times quicker to walk than a slice of a string.
  let bytes = Buffer.alloc(0);
  let view = new DataView(bytes.buffer);

  function topicsAt(text: string, at: number, entries: readonly Entry[], known: number): number {
    let found = known;
    for (const { codes, offset, topic } of entries) {
      if (found & (1 << topic) || at - offset < MARGIN || !resembles(bytes, at - offset, codes)) continue;
      patterns[topic].lastIndex = at - offset - MARGIN;
      if (patterns[topic].test(text)) found |= 1 << topic;
    }
    return found;
  }

  return (text) => {
    if (text.length + 2 * MARGIN > bytes.length) {
      bytes = Buffer.alloc(2 * (text.length + MARGIN));
      view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const end = MARGIN + bytes.write(text, MARGIN, 'latin1');
    let found = 0;
    for (let at = nextTaken(view, isTaken, MARGIN - 1, end); at < end; at = nextTaken(view, isTaken, at + STRIDE, end))
      found = topicsAt(text, at, slots.get(slotOf(view.getInt32(at, true))) ?? [], found);
    return found;
  };
}
