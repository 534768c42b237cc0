// What a change adds to some family: a file beside others of its kind, an entry of a list, or a variable of the environment.
import { indentOf } from './blocks.js';
import { isEnvExample, namesDeclaredIn, typedNamesOn } from './commands.js';
import { definitionOn, IMPORT, isCommentLine } from './definitions.js';
import type { EditedFile } from './facts.js';
import { hasKeys } from './file-names.js';
import { isSource } from './habits.js';
import { isPrivate } from './removed-names.js';
import type { Tree } from './tree.js';
import { COMMON_VARIABLE } from './typed-names.js';
import { holds, LONGEST_LINE, wholly, wordHash, wordsIn } from './words.js';

/** Of a larger family, the nearest stand for all. */
export const MAX_SIBLINGS = 40;
const MAX_ITEMS_A_FILE = 12;
const MAX_REACH = 3000;
const MAX_READERS = 30;

export interface NewItem {
  kind: 'file' | 'entry' | 'flag' | 'variable';
  name: string;
  /** The changed file and line that bring it. */
  path: string;
  line: number;
  /** The nearest first. */
  siblings: string[];
  /** The files that are the siblings. */
  members?: ReadonlySet<string>;
}

/** The line with its name taken out, as far as the character after the name. Lines of one list have the same. */
export function shapeOf(line: string, start: number, name: string): string {
  const lead = line
    .slice(0, start)
    .replace(/\d+/g, '0')
    .replace(/["']?-\w\b["']?,? ?/, '');
  return `${lead}\0${/^(?:[(/.]|\??:)/.exec(line.slice(start + name.length))?.[0].slice(-1) ?? ''}`;
}

/** The names that stand as this one does, in the lines of the same block. */
function siblingsOf(name: string, lines: readonly string[], at: number): string[] {
  const shape = shapeOf(lines[at], lines[at].indexOf(name), name);
  const isInCall = /^\s*["']-/.test(lines[at]) && lines[at - 1]?.endsWith('(');
  const depth = isInCall ? 0 : indentOf(lines[at]);
  const found: [distance: number, name: string][] = [];
  for (const step of [-1, 1]) {
    for (let next = at + step; lines[next] !== undefined && Math.abs(next - at) < MAX_REACH; next += step) {
      const line = lines[next];
      if (indentOf(line) >= 0 && indentOf(line) < depth && !/^\s*#/.test(line)) break;
      const word =
        line[indentOf(line)] === lines[at][indentOf(lines[at])] || shape.trim()[0] === '\0'
          ? wordsIn(line).find((one) => shapeOf(line, line.indexOf(one), one) === shape)
          : undefined;
      if (word) found.push([Math.abs(next - at), word]);
    }
  }
  return [...new Set(found.sort((a, b) => a[0] - b[0]).map(([, word]) => word))];
}

/** What a line is there to declare: a flag, a definition, a key, or the name with which an entry starts. */
function declaredOn(path: string, line: string): string | undefined {
  if (line.length > LONGEST_LINE || isCommentLine(line) || IMPORT.test(line) || isPrivate(line)) return undefined;
  const flag = typedNamesOn(path, line)
    .find(({ kind }) => kind === 'flag')
    ?.name.slice(2);
  const definition = definitionOn(line);
  if (flag || definition) return flag ?? (definition?.kind === 'local' ? undefined : definition?.name);
  // A method of an interface has a result after its parameters, as no call does.
  if (/^\t[A-Z]\w+\(.*\) [\w*[(]/.test(line)) return /\w+/.exec(line)?.[0];
  return /^\s*(?:[{[(] ?|- )?["']?(?:\.\/)?([A-Za-z][\w-]+)["']?(?:[,:]|$)/.exec(line)?.[1];
}

export function newEntries({ file: { path }, name: own, edit, after }: EditedFile, tree: Tree): NewItem[] {
  if (!(own.language || hasKeys(path))) return [];
  const isNew = (name: string): boolean =>
    name[0] !== '_' && wordsIn(name)[0] === name && !holds(tree.base.hashesOf(own.path), wordHash(name));
  const declared = edit.blocks
    // An entry that takes another's place is a rename.
    .filter(({ added, removed }) => added.length > removed.length)
    .flatMap(({ added, line }) => added.map((text, at) => ({ name: declaredOn(path, text) ?? '', line: line + at })))
    .filter(({ name }) => isNew(name));
  const lines = declared.length > 0 ? after.split('\n') : [];
  return declared.slice(0, MAX_ITEMS_A_FILE).flatMap(({ name, line }): NewItem[] => {
    const siblings = siblingsOf(name, lines, line - 1).filter((one) => one[0] !== '_' && !isNew(one));
    const isUsedHere = (one: string): boolean => (after.match(wholly(one, 'g'))?.length ?? 0) > 1;
    // A helper serves its own file, where its siblings serve others.
    const isHelper =
      definitionOn(lines[line - 1])?.kind === 'declaration' &&
      isUsedHere(name) &&
      !siblings.slice(0, 4).every(isUsedHere);
    const kind = lines[line - 1].includes(`--${name}`) ? 'flag' : 'entry';
    return isHelper ? [] : [{ kind, name, path, line, siblings: siblings.slice(0, MAX_SIBLINGS) }];
  });
}

/** Its siblings are the variables that this file reads, and those of the files that read what an example lists. */
export async function newVariables(
  { file: { path }, name: own, edit, before }: EditedFile,
  tree: Tree,
): Promise<NewItem[]> {
  const isOurs = (name: string): boolean => /^[A-Z]/.test(name) && !COMMON_VARIABLE.test(name);
  const read = edit.blocks
    .flatMap(({ added, line }) =>
      added.flatMap((text, at) =>
        (text.length > LONGEST_LINE || isCommentLine(text) ? [] : typedNamesOn(path, text)).map(({ name }) => ({
          name,
          line: line + at,
        })),
      ),
    )
    .filter(
      ({ name }) =>
        isSource(own) &&
        isOurs(name) &&
        tree.holding(name).every((holder) => !holds(tree.base.hashesOf(holder), wordHash(name))),
    );
  if (read.length === 0) return [];
  const listed = (await tree.readAll(tree.paths(isEnvExample))).flatMap(
    ({ text }) => text.match(/\b[A-Z][A-Z\d_]+(?==)/g) ?? [],
  );
  tree.prepare(listed);
  const readers = [...new Set(listed.flatMap((name) => tree.holding(name)))].filter(
    (one) => one !== path && isSource(tree.nameOf(one)),
  );
  const texts = [{ path, text: before }, ...(await tree.readAll(readers.slice(0, MAX_READERS)))];
  const siblings = [...new Set(texts.flatMap((file) => [...namesDeclaredIn(file.path, file.text)]))].filter(
    (name) => isOurs(name) && read.every((one) => one.name !== name),
  );
  return read
    .slice(0, MAX_ITEMS_A_FILE)
    .map((one) => ({ kind: 'variable', path, ...one, siblings: siblings.slice(0, MAX_SIBLINGS) }));
}
