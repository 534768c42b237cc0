// Grounds in a name that the change uses, defines or drops, and that the other file would define, use or drop.
import type { Clue } from '../clues.js';
import { isCommentLine } from '../definitions.js';
import { IMPORT, type Word } from '../edit.js';
import { isHeader, isProgram, type LooseEnd, type Retired } from '../loose-ends.js';
import { definedShare, siblingFit } from '../new-names.js';
import { familyOf } from '../signatures.js';
import { COMPOUND, wordHash } from '../words.js';
import { HABIT, inEdit, inOther, is, MOST_SIBLINGS, type Pair } from './pair.js';

export function undeclaredName(pair: Pair): Clue | undefined {
  const { ties, tie, other, habit, whole } = pair;
  const found = whole.ends.undeclared.find((one) => one.ties === ties);
  return found && isHeader(other) && (tie.sameStem || habit > HABIT.some)
    ? inEdit('undeclared-name', pair, found.word)
    : undefined;
}

export function undefinedName(pair: Pair): Clue | undefined {
  const { ties, tie, own, other, file, hashes, habit, whole } = pair;
  const families = new Set([own, other].flatMap(({ path }) => familyOf(path) ?? []));
  if (other.role > own.role || families.size > 1 || !isProgram(other)) return undefined;
  const isHome = ({ name }: LooseEnd): boolean =>
    name.owner === other.stem ||
    definedShare(name, hashes) >= MOST_SIBLINGS ||
    (habit > HABIT.some && siblingFit([name], file).share >= MOST_SIBLINGS) ||
    (tie.sameStem === 1 && isHeader(other)) ||
    whole.ends.retired.get(file)?.some(({ word }) => word.block === name.word.block) === true;
  const found = whole.ends.ends.find((end) => end.ties === ties && end.kind === 'undefined' && isHome(end));
  return found && inEdit('undefined-name', pair, found.name.word);
}

/** A header declares a function that no source file of the change has, and that no other could have had. */
export function unimplementedName(pair: Pair): Clue | undefined {
  const { edit, tie, own, other, habit, whole, scene } = pair;
  if (!isHeader(own) || other.ending !== 'c' || !is(other, 'production') || !(tie.sameStem || habit >= HABIT.usual))
    return undefined;
  const opens = (line: string, name: string): boolean => /^\w/.test(line) && line.includes(`${name}(`);
  const isWritten = (name: string): boolean =>
    whole.change.some(({ changed: { name: file, edit } }) =>
      edit?.blocks.some(({ added }) =>
        added.some((line) => opens(line, name) && (!isHeader(file) || /^static|^typedef/.test(line))),
      ),
    );
  const found = [...edit.changed].find(
    ([hash, { text, defined, block }]) =>
      defined === 'declaration' &&
      scene.holders.get(hash)?.length === 0 &&
      block.added.some((line) => opens(line, text)) &&
      !isWritten(text),
  );
  return found && inEdit('undefined-name', pair, found[1]);
}

/** A page tells of a name as one of the product's, in a heading or as code in a sentence, and no code has it. */
export function promisedName(pair: Pair): Clue | undefined {
  const { edit, tie, own, other, habit, whole, scene } = pair;
  if (!is(own, 'docs', 'changelog') || !is(other, 'production') || !(tie.sameStem || habit >= HABIT.strong))
    return undefined;
  const found = [...edit.changed].find(
    ([hash, { text, block }]) =>
      COMPOUND.test(text) &&
      scene.holders.get(hash)?.length === 0 &&
      !whole.change.some(({ changed }) => is(changed.name, 'production') && changed.edit?.changed.has(hash)) &&
      block.added.some((line) => new RegExp(String.raw`(?:^#+ |(?<!\S)\x60+["-]*)${text}\b(?![./])`).test(line)),
  );
  return found && inEdit('undefined-name', pair, found[1]);
}

export function unusedName(pair: Pair): Clue | undefined {
  const { ties, own, other, file, habit, whole } = pair;
  const isUser = ({ name }: LooseEnd): boolean =>
    (isHeader(own) && habit > HABIT.some) || siblingFit([name], file).share >= MOST_SIBLINGS;
  const found = whole.ends.ends.find((end) => end.ties === ties && end.kind === 'unused' && isUser(end));
  return found && is(other, 'production') ? inEdit('unused-name', pair, found.name.word) : undefined;
}

/** Whether a line that had the name now has one that is new to the repository in its place, all else being equal. */
function isRenamed({ text, block }: Word, line: string, { scene }: Pair): boolean {
  const start = line.indexOf(text);
  return block.added.some((added) => {
    const name = /^[\w-]+/.exec(added.slice(start))?.[0] ?? text;
    return added === line.replaceAll(text, name) && scene.holders.get(wordHash(name))?.length === 0;
  });
}

/** A name is renamed, loses its last user, or leaves several files, a header but not the source, or the source but not a test or page. */
export function retiredName(pair: Pair): Clue | undefined {
  const { ties, own, other, file, whole } = pair;
  if (is(other, 'changelog') || is(own, 'lockfile') || (is(other, 'production') && !is(own, 'production')))
    return undefined;
  const isOwed = ({ word, left, remaining, isDefined }: Retired): boolean => {
    const { text, block, defined } = word;
    const lines = block.removed.filter((line) => line.includes(text) && !isCommentLine(line));
    // A deleted file takes its variables and its borrowed names along.
    const isShared = defined === 'declaration' || lines.some((line) => IMPORT.test(line));
    if (lines.length === 0 || defined === 'local' || (ties.changed.file.status === 'deleted' && !isShared))
      return false;
    // One test's data is nothing to another.
    if (is(own, 'test') && is(other, 'test') && !isShared) return false;
    // With a definition on both sides, each file has its own.
    if (isDefined && defined) return isHeader(own) && !isHeader(other) && defined === 'declaration';
    if ((isDefined && remaining === 1) || isRenamed(word, lines[0], pair)) return true;
    // What the source merely calls or imports may go on being right elsewhere.
    const isOwn =
      defined !== undefined ||
      lines.some(
        (line) => !IMPORT.test(line) && new RegExp(String.raw`(?:["'\x60]-*|\.|->)${text}\b(?!\()`).test(line),
      );
    return (isOwn && is(own, 'production') && is(other, 'test', 'docs')) || left > 1;
  };
  const found = whole.ends.retired.get(file)?.find((one) => one.ties === ties && isOwed(one));
  return found && inOther('retired-name', pair, found.word);
}
