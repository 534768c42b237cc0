// A definition, an option or a key that a change removes or renames, and that is still used.
import { withoutComments } from '../../change/comments.js';
import { type Block, indentOf } from '../blocks.js';
import { type Definition, definitionOn, isCommentLine } from '../definitions.js';
import { ROLES } from '../names.js';
import type { Changed, Scene } from '../scene.js';
import { wordHash, wordsIn } from '../words.js';
import { type Holder, isProse, type Leftover, readHolders, wholly } from './leftover.js';

const MAX_SUSPECTS = 200;
/** A name of several parts is unlikely to mean something else in another file. */
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d][_-][A-Za-z\d]/;
/** A key that is given a block or a type is being defined. One that is given a value is as likely being used. */
const DEFINING_KEY =
  /^\s*["']?[\w-]+["']?(?:\?:|: \{$|: (?:string|number|boolean)\b)|^\s+[\w *]+ \*?\w+;|\(\*\w+\)\(|^\s+[A-Z\d_]+,|\b(?:option|add_argument|flag)\(/;
/** What holds fields and options, where a function holds parameters and variables. */
const HOLDS_KEYS = /^[^(]*(?:\b(?:interface|type|struct|enum|class)\b|[:=] *\{\s*$|:\s*$)|\(\{\s*$/;
const PRIVATE = /^\s*(?:static (?!final)(?!.*\{$)|private )/;

interface Suspect extends Definition {
  changed: Changed;
  block: Block;
  replacement: string | undefined;
}

/** The name that an added line has where a removed line had this one, all else being equal. */
function replacementOf(name: string, line: string, { added }: Block): string | undefined {
  const start = line.slice(0, line.search(wholly(name)));
  const kind = definitionOn(line)?.kind;
  const twin = added.find(
    (other) =>
      other.startsWith(start) &&
      definitionOn(other)?.kind === kind &&
      other.endsWith(line.slice(start.length + name.length)),
  );
  return twin === undefined ? undefined : definitionOn(twin)?.name;
}

function isMember(lines: readonly string[], at: number): boolean {
  const indent = indentOf(lines[at] ?? '');
  const parent = lines.slice(0, at).findLast((line) => /^\s*[^\s#/*]/.test(line) && indentOf(line) < indent);
  return parent === undefined || HOLDS_KEYS.test(parent);
}

function suspectsIn(changed: Changed, isAdded: (name: string) => boolean, { holders }: Scene): Suspect[] {
  const { edit, file, name: own } = changed;
  if (!edit || isProse(changed)) return [];
  const { before = '', after = '' } = file.texts ?? {};
  const oldLines = edit.removed > 0 ? before.split('\n') : [];
  return edit.blocks.flatMap((block) =>
    block.removed.flatMap((line, at): Suspect[] => {
      const definition = isCommentLine(line) ? undefined : definitionOn(line);
      if (!definition || definition.kind === 'local' || definition.name.length < 4 || PRIVATE.test(line)) return [];
      const { name, kind } = definition;
      if (isAdded(name) || (holders.get(wordHash(name))?.length ?? 0) < 2) return [];
      const replacement = replacementOf(name, line, block);
      const isRenamed = replacement !== undefined && holders.get(wordHash(replacement))?.length === 0;
      const remaining = after.includes(name) ? after.split('\n').filter((other) => wholly(name).test(other)) : [];
      if (kind === 'declaration') {
        // A definition that stands in for a missing one leaves that one.
        if (before.includes(`ifndef ${name}\n`) || before.includes(`!defined(${name})`)) return [];
        return remaining.some((other) => definitionOn(other)?.name === name)
          ? []
          : [{ name, kind, changed, block, replacement }];
      }
      const isDefined =
        (isRenamed || (DEFINING_KEY.test(line) && file.status !== 'deleted')) &&
        (line.includes('--') || isMember(oldLines, block.oldLine - 1 + at));
      const isOwn = ROLES[own.role] !== 'test' && remaining.every(isCommentLine);
      return isDefined && isOwn && COMPOUND.test(name) ? [{ name, kind, changed, block, replacement }] : [];
    }),
  );
}

function usesOf(
  { name, kind, changed, block, replacement }: Suspect,
  holders: readonly Holder[],
  scene: Scene,
): Leftover[] {
  const pattern = wholly(name);
  const uses: Leftover[] = [];
  for (const { number, path, text } of holders) {
    if (!text.includes(name) || (number === changed.number && kind === 'key')) continue;
    const isDocs = ROLES[scene.nameOf(number).role] === 'docs';
    const lines = withoutComments(path, text)
      .split('\n')
      .map((line, at) => ({ line, at }))
      .filter(({ line }) => pattern.test(line));
    if (lines.length === 0) continue;
    const isDefinedBy = ({ line }: { line: string }): boolean => {
      const definition = definitionOn(line);
      if (definition?.name !== name) return false;
      // A prototype declares what is gone, and a key may be set anywhere.
      return kind === 'key'
        ? replacement === undefined && DEFINING_KEY.test(line) && ROLES[scene.nameOf(number).role] === 'production'
        : !(/\.h$/.test(path) && /\(/.test(line) && !/define|inline/.test(line));
    };
    // The name has another definition, so its uses may all be that one's.
    if (!isDocs && lines.some(isDefinedBy)) return [];
    const mayMeanIt =
      COMPOUND.test(name) ||
      (!isDocs &&
        text
          .split('\n')
          .some(
            (line) =>
              pattern.test(line) && /\b(?:import|require|use|from)\b/.test(line) && line.includes(changed.name.word),
          ));
    if (!mayMeanIt || (!isDocs && kind === 'declaration' && scene.nameOf(number).role === 0 && changed.name.role === 1))
      continue;
    uses.push({
      file: changed.file,
      line: block.line,
      reason: { kind: 'removed-name', path, line: lines[0].at + 1, text: name, ...(replacement && { replacement }) },
    });
  }
  return uses;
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
  const holders = await readHolders(
    suspects.map(({ name }) => wordHash(name)),
    change,
    scene,
  );
  return suspects.flatMap((suspect) => usesOf(suspect, holders.get(wordHash(suspect.name)) ?? [], scene));
}
