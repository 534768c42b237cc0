// Patterns and globs that are legal, but cannot match what their author meant.

/** What a mistaken entry looks like, and what to do instead. */
type Mistakes = [looks: RegExp, remedy: string][];

const IN_PATTERNS: Mistakes = [
  [/[\b]/, 'JSON reads \\b as a backspace: write \\\\b.'],
  [/^\/.+\/[gimsuvxy]{0,6}$/s, 'Write it without slashes or flags; letter case is ignored.'],
  [/\\\\[bdsw]/, 'It looks for a backslash: write two of them in JSON, not four.'],
  [/\[:[a-z]+:\]/, 'JavaScript has no POSIX classes: write \\\\d, \\\\w or a range.'],
  [/(?<!\\)\\(?:[AZzhQE]|[pP]\{)/, 'JavaScript reads that escape as a plain letter: use ^, $, \\\\s or a range.'],
  [/(?<!\\)\[\]/, 'Empty brackets match nothing: escape them.'],
  [/(?<!\\)\{(?:,\d+|\d+, \d+)\}/, 'Write a count as {1,3}, with both numbers and no space.'],
];
/** Tried on a pattern without its escapes and brackets. */
const MISPLACED_ANCHOR = /\w\^|\$\w/;

const IN_GLOBS: Mistakes = [
  [/^!?\s*$/, 'It is empty.'],
  [/^!?(?:[a-z]:[\\/]|~[\\/]|\.\.(?:[\\/]|$))/i, 'Give it from the repository root.'],
  [/.[\\/]\.{0,2}[\\/]/, 'No path has an empty part, "." or ".." in it.'],
  [/^\^|\$$|(?:^|\/)\.[*+]\\?\.|\\\.\w+$/, 'It looks like a regular expression: write a glob, such as src/**/*.js.'],
  [/^[^{}]*\*[^{}]*[,;]/, 'Give each glob as an entry of its own.'],
  [/\{[^}]*$/, 'Close the brace.'],
  [/\{[^}]*, /, 'Remove the space after the comma.'],
];

function remedyIn(mistakes: Mistakes, entry: string): string | undefined {
  return mistakes.find(([looks]) => looks.test(entry))?.[1];
}

export function patternMistake(pattern: string): string | undefined {
  const isMisplaced = MISPLACED_ANCHOR.test(pattern.replace(/\\.|\[[^\]]*\]/g, '.'));
  return remedyIn(IN_PATTERNS, pattern) ?? (isMisplaced ? '^ and $ are the ends of a line: escape them.' : undefined);
}

/** Files can have odd names, so this only explains a glob that is known to match nothing. */
export function globMistake(glob: string): string | undefined {
  return remedyIn(IN_GLOBS, glob);
}
