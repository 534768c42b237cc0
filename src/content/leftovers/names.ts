// A name that a change removes or renames, and that is still used.
import { withoutComments } from '../../change/comments.js';
import { baseName } from '../../model/path.js';
import { definitionOn, isCommentLine } from '../definitions.js';
import { importsIn } from '../imports.js';
import { type Name, partsOf, ROLES } from '../names.js';
import type { Changed, Scene } from '../scene.js';
import { COMPOUND, wordHash, wordsIn } from '../words.js';
import { type Holder, isCommon, isProse, type Leftover, readHolders, wholly } from './leftover.js';
import { means } from './paths.js';
import { definesKey, isShared, type Suspect, suspectsIn } from './removed-names.js';

const MAX_SUSPECTS = 200;
const MAX_IMPORT_LENGTH = 2000;
const BUILD_SCRIPT = /(?:CMakeLists\.txt|\.cmake|\.ac|\.m4|meson\.build|Makefile(?:\.\w+)?)$/;

/** Whether a file has a definition of its own for the name. A prototype only declares, and a key may be set anywhere. */
function definesIt(
  { name, kind, replacement, isSwitch }: Suspect,
  { path, role }: Name,
  lines: readonly string[],
  at: number,
): boolean {
  if (ROLES[role] === 'docs') return false;
  if (isSwitch && BUILD_SCRIPT.test(path)) return true;
  if (path.endsWith('.go') && lines[at].startsWith(`\t${name}(`) && /\) [\w*[(]/.test(lines[at])) return true;
  if (definitionOn(lines[at])?.name !== name) return false;
  if (kind === 'key') return replacement === undefined && ROLES[role] === 'production' && definesKey(lines, at);
  return !(path.endsWith('.h') && lines[at].includes('(') && !/define|inline/.test(lines[at]));
}

/** Whether a text imports a name from a package that may pass it on: a relative one, or one named after a folder above its file. */
function importsFromAbove(text: string, name: string, { folder }: Name): boolean {
  const at = text.search(wholly(name));
  const source =
    /^[\w\s,]*\}\s*from\s*['"]([^'"]+)/.exec(text.slice(at, at + MAX_IMPORT_LENGTH)) ??
    /^\s*(?:from|use) (\S+)/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at));
  if (at < 0 || !source) return false;
  const folders = folder.split('/').filter((one) => one !== 'src' && one !== 'lib');
  return (
    /^(?:\.|[@~]\/|crate::)/.test(source[1]) ||
    folders.some((one) => wholly(one).test(source[1].replaceAll('-', ' ')) || source[1].endsWith(`/${one}`))
  );
}

/** Whether a text says that it takes the name from the changed file: by an import, or in Go by the package before it. */
function importsIt({ name, kind, changed: { name: own } }: Suspect, path: string, text: string): boolean {
  if (kind !== 'declaration') return false;
  if (own.ending === 'go')
    return text.includes(`/${own.folder}"`) && wholly(`${baseName(own.folder)}.${name}`).test(text);
  return importsIn(text).some(({ names, source }) => names.includes(name) && means(source, path, own.path));
}

/** The shorter a name, the more it takes to believe that another file means the same by it. */
function mayMeanIt({ name, kind, changed: { name: own } }: Suspect, other: Name, text: string): boolean {
  if (ROLES[own.role] === 'test' && (other.role !== own.role || kind === 'key')) return false;
  if (own.ending === 'go' && /^[a-z]/.test(name) && other.folder !== own.folder) return false;
  const namesFile = (line: string): boolean =>
    line.includes(own.word) || (own.folder !== '' && line.includes(`/${baseName(own.folder)}"`));
  if (!COMPOUND.test(name))
    return text
      .split('\n')
      .some((line) => /\b(?:import|require|use|from)\b/.test(line) && namesFile(line) && wholly(name).test(line));
  return (
    kind === 'key' ||
    partsOf(name).length > 2 ||
    name === name.toUpperCase() ||
    other.folder === own.folder ||
    namesFile(text) ||
    importsFromAbove(text, name, own) ||
    /^[ch](?:pp)?$/.test(own.ending) ||
    text.includes(`\`${name}`)
  );
}

function usesOf(suspect: Suspect, holders: readonly Holder[], scene: Scene): Leftover[] {
  const { nameOf } = scene;
  const { name, kind, changed, block, replacement } = suspect;
  const pattern = wholly(name);
  const fileName = /[\w-]+\.[ch]\b/g;
  const uses: { leftover: Leftover; text: string }[] = [];
  let isAmbiguous = isCommon(wordHash(name), scene);
  for (const { number, path, text } of holders) {
    if (!text.includes(name) || (number === changed.number && kind === 'key')) continue;
    const lines = withoutComments(path, text).split('\n');
    const naming = lines.flatMap((line, at) =>
      line.includes(name) && pattern.test(line.replace(fileName, '')) ? [at] : [],
    );
    const defining = naming.find((at) => definesIt(suspect, nameOf(number), lines, at));
    if (defining !== undefined) {
      if (path.endsWith('.go') && nameOf(number).folder === changed.name.folder) return [];
      // A mock, or a private namesake, is no other file's.
      const isMock = ROLES[nameOf(number).role] === 'test' && ROLES[changed.name.role] !== 'test';
      isAmbiguous ||= !isMock && (number === changed.number || isShared(name, lines[defining], path, text));
      if (!importsIt(suspect, path, text)) continue;
    }
    const isOwnVariable = (at: number): boolean => {
      const definition = definitionOn(lines[at]);
      return kind === 'key' && definition?.name === name && definition.kind !== 'key' && !/[.[]/.test(lines[at]);
    };
    if (
      naming.length === 0 ||
      naming.some(isOwnVariable) ||
      !(mayMeanIt(suspect, nameOf(number), text) || importsIt(suspect, path, text))
    )
      continue;
    const reason = {
      kind: 'removed-name',
      path,
      line: naming[0] + 1,
      text: name,
      ...(replacement && { replacement }),
    } as const;
    uses.push({ leftover: { file: changed.file, line: block.line, reason }, text });
  }
  // With another definition, a use may be that one's, unless its import says otherwise.
  return uses
    .filter(({ leftover, text }) => !isAmbiguous || importsIt(suspect, leftover.reason.path, text))
    .map(({ leftover }) => leftover);
}

export async function leftoverNames(change: readonly Changed[], scene: Scene): Promise<Leftover[]> {
  let added: Set<string> | undefined;
  // A name on any added line of code has only moved, or is kept on purpose.
  const isAdded = (name: string): boolean => {
    added ??= new Set(
      change
        .filter((one) => !isProse(one))
        .flatMap(
          ({ edit }) =>
            edit?.blocks.flatMap((block) => block.added.filter((line) => !isCommentLine(line)).flatMap(wordsIn)) ?? [],
        ),
    );
    return added.has(name);
  };
  const all = change.flatMap((changed) => suspectsIn(changed, isAdded, scene));
  const suspects = [...new Map(all.toReversed().map((suspect) => [suspect.name, suspect])).values()]
    .slice(-MAX_SUSPECTS)
    .reverse();
  const homes = new Map(
    suspects.filter(({ kind }) => kind === 'declaration').map(({ name, changed }) => [wordHash(name), changed.name]),
  );
  const holders = await readHolders(
    suspects.map(({ name }) => wordHash(name)),
    change,
    scene,
    homes,
  );
  return suspects.flatMap((suspect) => usesOf(suspect, holders.get(wordHash(suspect.name)) ?? [], scene));
}
