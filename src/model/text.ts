// Control characters, and the marks that reorder or hide text.
const UNPRINTABLE = /[\p{Cc}\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Text from a repository as one printable line: control characters are spelt out, and the rest is cut to `limit`. */
export function plainText(text: string, limit: number = Number.POSITIVE_INFINITY): string {
  const plain = text.replace(UNPRINTABLE, (mark) => ESCAPES[mark] ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return plain.length <= limit ? plain : `${plain.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Orders by code unit, so that no locale can change a result. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** One word for a POSIX shell. */
export { quote as shellWord } from 'shlex';

/** "1,200", without the time that it takes to load a locale. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 file", "1,200 files". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** V8 keeps a whole text alive for as long as any slice of it; a copy lets it go. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
