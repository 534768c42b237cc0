// An emoji before a subject stands for a type of commit, as gitmoji defines them.

/** The emoji, its code, and the type that the rules read in its place. Any other emoji is dropped. */
const TYPES = [
  ['⏪', ':rewind:', 'revert!'],
  ['🚑', ':ambulance:', 'hotfix'],
  ['🐛', ':bug:', 'fix'],
  ['✨', ':sparkles:', 'feat'],
  ['📝', ':memo:', 'docs'],
  ['✏', ':pencil2:', 'docs'],
  ['✅', ':white_check_mark:', 'test'],
  ['💚', ':green_heart:', 'ci'],
  ['👷', ':construction_worker:', 'ci'],
  ['⬆', ':arrow_up:', 'bump'],
];

const LEADING =
  /^(?<type>\w+(?:\([^)]*\))?!?: ?)?(?<emoji>(?:(?::[a-z][\w+-]{1,30}:|\p{Extended_Pictographic})(?:\ufe0f|\u200d| )*)+)/u;
const MAY_HOLD_EMOJI = /^:|: :|[\u2190-\uffff]/;
const TYPED = /^\w+(?:\([^)]*\))?!?:/;

/** The subject with its emoji spelt as a type, and with the full-width punctuation of East Asian text made plain. */
export function inWords(subject: string): string {
  if (!MAY_HOLD_EMOJI.test(subject)) return subject;
  const plain = subject.replace(/： ?/g, ': ').normalize('NFKC');
  const match = LEADING.exec(plain);
  if (!match?.groups) return plain;
  const { type: written = '', emoji } = match.groups;
  const rest = plain.slice(match[0].length);
  const type = TYPES.find(([sign, code]) => emoji.includes(sign) || emoji.includes(code))?.[2];
  if (type === 'revert!' || type === 'hotfix') return `${type}: ${rest}`;
  return type && !written && !TYPED.test(rest) ? `${type}: ${rest}` : written + rest;
}
