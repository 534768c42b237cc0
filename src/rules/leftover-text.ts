import { isCommentLine } from '../facts/definitions.js';
import type { EditedFile } from '../facts/facts.js';
import { isSource } from '../facts/habits.js';
import { linesInPage } from '../facts/mentions.js';
import type { Tree } from '../facts/tree.js';
import { LONGEST_LINE } from '../facts/words.js';
import { bareCodeOf, codeOf } from '../syntax/code.js';
import { type Found, rule } from './rule.js';

/** Four words in a row, inside a string, are a message. */
const PHRASE = /\b[A-Za-z]{1,30}(?:,? [A-Za-z]{1,30}){3,}/g;
const SHORTEST = 20;
const MAX_PHRASES = 10;
const MAX_HOLDERS = 60;
/** A test may also use the words as its title, or as what a stand-in answers. */
const NOT_EXPECTED = /^\s*(?:it|test|describe|context)\b|mock|stub|fake|new Error\(|\bname: /i;

function placeholdersIn(lines: readonly string[]): number {
  return lines.join('\n').match(/%[sdvr(]|\{[\w}]|["'] \+ /g)?.length ?? 0;
}

async function isInString(phrase: string, path: string, text: string): Promise<boolean> {
  return (await codeOf(path, text)).includes(phrase) && !(await bareCodeOf(path, text)).includes(phrase);
}

async function expectedStill({ file: { path }, edit, before, after }: EditedFile, tree: Tree): Promise<Found[]> {
  const lost = edit.blocks
    // Words that become a placeholder may still be printed.
    .filter(({ added, removed }) => added.length > 0 && placeholdersIn(added) <= placeholdersIn(removed))
    .flatMap(({ removed, line }) =>
      removed.flatMap((text) =>
        (text.length > LONGEST_LINE || isCommentLine(text) ? [] : (text.match(PHRASE) ?? [])).map((phrase) => ({
          phrase,
          line,
        })),
      ),
    )
    .filter(({ phrase }) => phrase.length >= SHORTEST)
    .slice(0, MAX_PHRASES)
    .filter(({ phrase }) => !after.includes(phrase) && tree.holding(phrase).length <= MAX_HOLDERS);
  const found: Found[] = [];
  for (const { phrase, line } of lost) {
    const files = await tree.search(phrase, ({ role }) => role === 'test' || role === 'production');
    if (
      files.length === 0 ||
      files.some(({ role }) => role === 'production') ||
      !(await isInString(phrase, path, before))
    )
      continue;
    const test = (text: string): boolean => text.includes(phrase) && !NOT_EXPECTED.test(text);
    for (const place of files.flatMap((file) =>
      tree.changeOf(file.path) ? [] : linesInPage(file, { test }, tree).slice(0, 1),
    ))
      found.push({ path, line, partner: place.path, places: [place] });
  }
  return found;
}

export const leftoverText = rule({
  code: 'leftover-text',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change rewords a message, and a test still expects the old words.',
  remedy: 'Put the new words in the test.',
  needs: ['edits', 'tree'],
  sentence: () => 'still has words that this change takes out of a message',
  async find({ edits, tree }) {
    const found: Found[] = [];
    for (const edited of edits.filter(({ name }) => isSource(name))) found.push(...(await expectedStill(edited, tree)));
    return found;
  },
});
