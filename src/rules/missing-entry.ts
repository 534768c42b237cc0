import { isEnvExample } from '../facts/commands.js';
import type { Having } from '../facts/facts.js';
import { type FileName, hasKeys, isRecord, saysGenerated } from '../facts/file-names.js';
import { isSource, newestOf, withEdit } from '../facts/habits.js';
import { importsIn } from '../facts/imports.js';
import { newFileItem } from '../facts/new-files.js';
import { type NewItem, newEntries, newVariables, shapeOf } from '../facts/new-items.js';
import { lineAt } from '../facts/occurrences.js';
import type { TextFile, Tree } from '../facts/tree.js';
import { COMPOUND, wordHash, wordsIn } from '../facts/words.js';
import { groupedBy } from '../model/grouped.js';
import { folderOf } from '../model/path.js';
import { type Found, rule } from './rule.js';

type Known = Having<'edits' | 'tree'>;

const LEAST_SIBLINGS = 4;
const LEAST_IN_CODE = 6;
/** A long list may lack one sibling in so many. */
const TOLERANCE = 10;
/** Where more files have all the siblings, those are common words, or the fields of a common shape. */
const MAX_LISTS = 6;
const TYPES = /\.d\.[cm]?ts$|\.pyi$/;
const LOCALE = /(?<=^|[/_.-])[a-z]{2}(?:[_-]r?(?:[A-Za-z]{2}|Han[st]))?(?=\.\w+$|\.lproj\/|\/(?:LC_MESSAGES\/)?[^/]+$)/;

/** Their paths differ in nothing but the code of a language. */
function isTranslation(other: FileName, { kind, path: own }: NewItem, { nameOf }: Tree): boolean {
  const one = nameOf(own);
  if (kind !== 'entry' || other.path === own) return false;
  const bare = ({ path }: FileName): string => path.replace(LOCALE, '').replace(/[_.-](?=\.\w+$|\/)/, '');
  return bare(one) === bare(other) && (!one.language || /locale|lang|i18n|l10n|transl|messages/i.test(one.folder));
}

function isNewName(name: string, { base }: Tree): boolean {
  return base.holdersOf([wordHash(name)], 1).get(wordHash(name))?.length === 0;
}

/** Where a list of the siblings lacks the item. A file may have several lists, each with lines of its own shape. */
function gapIn(
  { text }: TextFile,
  { name, siblings }: NewItem,
  least: number,
): { line: number; shape: string } | undefined {
  const wanted = new Map([...siblings, name].map((one) => [wordHash(one), one]));
  const entries = text.split('\n').flatMap((line, at) => {
    const word = wordsIn(line).find((one) => wanted.has(wordHash(one)));
    return word
      ? [
          {
            sibling: wanted.get(wordHash(word)) as string,
            line: at + 1,
            shape: shapeOf(line, line.indexOf(word), word),
          },
        ]
      : [];
  });
  const lists = [...groupedBy(entries, ({ shape }) => shape).values()].filter(
    (list) => new Set(list.map(({ sibling }) => sibling)).size >= least,
  );
  const lacking = lists.find((list) => list.every(({ sibling }) => sibling !== name));
  return lacking?.reduce((best, one) => (siblings.indexOf(one.sibling) < siblings.indexOf(best.sibling) ? one : best));
}

/**
 * Code has the same names together for many reasons: it imports what it needs, or has a type with like fields. It keeps
 * a list of them if it declares their types, passes them on from an index, or has a case or a row for each of many.
 */
function isListInCode(file: TextFile, line: number, { name, siblings }: NewItem, tree: Tree): boolean {
  if (TYPES.test(file.path) || saysGenerated(file.text)) return true;
  if (!isNewName(name, tree)) return false;
  if (/(?:^|\/)(?:index\.\w+|__init__\.py)$/.test(file.path))
    return (
      /^\s*(?:export|["'])|^from \./m.test(file.text) &&
      !/^\s*(?:export )?(?:async )?(?:function|def|class) /m.test(file.text)
    );
  const isImported = importsIn(file.text).some(
    ({ start, end }) => lineAt(file.text, start) <= line && line <= lineAt(file.text, end),
  );
  return (
    siblings.length >= LEAST_IN_CODE &&
    !isImported &&
    /^\s*(?:case\b|[{([]? ?["'])|=>|^\W*[A-Z][A-Z\d_]+\b/.test(file.text.split('\n')[line - 1])
  );
}

/** A list that others bring up to date later, as translators and release scripts do, is not this change's to mend. */
function isFilledLater({ kind, path, siblings }: NewItem, list: string, { history }: Known): boolean {
  if (!history || kind === 'variable') return false;
  const { past } = history;
  const additions =
    kind === 'file'
      ? past.ofNeighbours(path, 'added')
      : withEdit(
          path,
          history,
          ({ added, removed, words }) => added > removed && siblings.some((one) => words.includes(wordHash(one))),
        );
  const since = newestOf(past.sinceAdded(list, additions));
  return (
    since.length >= 3 &&
    since.filter((change) => change.has(list)).length < since.length * (kind === 'file' ? 0.5 : 0.25)
  );
}

/** Whether a file that has the siblings could be a list of them, among so many that have. */
function mayList(holder: FileName, item: NewItem, holders: number, tree: Tree): boolean {
  const { kind, name, path, siblings, members } = item;
  const own = tree.nameOf(path);
  if (isRecord(holder) || members?.has(holder.path) || /^(?:lockfile|generated)$/.test(holder.role)) return false;
  if (own.role === 'test' && isSource(holder)) return false;
  // A site's data is made by a script.
  if ((holder.role === 'test' && own.role !== 'test') || (holder.role === 'docs' && holder.ending === 'json'))
    return false;
  if (isTranslation(holder, item, tree) || (kind === 'variable' && isEnvExample(holder.path)))
    return siblings.length >= 2;
  if (kind === 'flag' && !holder.language) return siblings.length >= LEAST_SIBLINGS;
  // Files of one kind, such as two packages' manifests, have the same keys and each its own needs.
  const isPeer =
    kind === 'entry' && holder.path !== path && hasKeys(path) && hasKeys(holder.path) && holder.folder !== own.folder;
  // Long names that the types have are theirs, however few.
  const isTyped =
    kind === 'entry' &&
    TYPES.test(holder.path) &&
    !TYPES.test(path) &&
    [name, ...siblings].every((one) => COMPOUND.test(one)) &&
    isNewName(name, tree);
  return (siblings.length >= LEAST_SIBLINGS || isTyped) && holders <= MAX_LISTS && !isPeer;
}

async function listsLacking(item: NewItem, facts: Known): Promise<Found[]> {
  const { tree } = facts;
  const { kind, name, path, line, siblings } = item;
  const least = siblings.length - Math.floor(siblings.length / TOLERANCE);
  tree.prepare(siblings);
  const held = groupedBy(
    siblings.flatMap((one) => tree.holding(one)),
    (holder) => holder,
  );
  const holders = [...held].flatMap(([holder, { length }]) =>
    length >= least && tree.base.files.has(holder) ? tree.nameOf(holder) : [],
  );
  const lists = holders.filter((holder) => !isTranslation(holder, item, tree)).length;
  const isOpen = (holder: FileName): boolean => mayList(holder, item, lists, tree);
  // A file that has the item in some form may still have a second list, if it is this change that put it there.
  const mayLack = ({ path: list, language }: FileName): boolean =>
    !tree.mayHold(list, name) || (kind === 'flag' && !language) || (!language && tree.changeOf(list) !== undefined);
  const files = await tree.readAll(
    holders
      .filter((one) => isOpen(one) && mayLack(one) && !isFilledLater(item, one.path, facts))
      .map((one) => one.path),
  );
  return files.flatMap((file) => {
    const [gap, isLocale] = [gapIn(file, item, least), isTranslation(file, item, tree)];
    const isInCode = (kind === 'entry' || kind === 'flag') && file.language !== undefined && !isLocale;
    if (gap && isInCode && !isListInCode(file, gap.line, item, tree)) return [];
    if (gap && kind === 'flag' && (file.text.includes(`--${name}`) || !/-\w?\W*\0/.test(gap.shape))) return [];
    const set = isLocale ? folderOf(path) : undefined;
    return gap
      ? [
          {
            path,
            line,
            partner: file.path,
            set,
            places: [{ path: file.path, line: gap.line, name }],
          },
        ]
      : [];
  });
}

export const missingEntry = rule({
  code: 'missing-entry',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change adds an item, and a list that has its siblings lacks it.',
  remedy: 'Add it to that list.',
  needs: ['edits', 'tree'],
  sentence: ({ name }) =>
    name ? `lists others like ${name}, but not ${name} itself` : 'lists others like the new entry, but not that one',
  async find(facts) {
    const { edits, tree } = facts;
    const found: Found[] = [];
    // A new file is the better cause to show, since the entries that it brings follow from it.
    const newFirst = edits.toSorted((a, b) => Number(b.file.status === 'added') - Number(a.file.status === 'added'));
    for (const edited of newFirst) {
      const { file, name } = edited;
      if (/^(?:lockfile|generated|changelog)$/.test(name.role)) continue;
      const inFile = name.role === 'production' || name.role === 'manifest';
      const own = file.status === 'added' ? newFileItem(file, tree) : inFile ? newEntries(edited, tree) : [];
      for (const item of [...own, ...(await newVariables(edited, tree))])
        found.push(...(await listsLacking(item, facts)));
    }
    const keyOf = ({ partner, places = [] }: Found): string => `${partner} ${wordHash(places[0].name ?? '')}`;
    return [...groupedBy(found, keyOf).values()].map(([first]) => first);
  },
});
