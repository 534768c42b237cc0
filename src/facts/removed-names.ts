// The definitions, keys and parameters that an edit removes or renames. Patterns find them, and a parser confirms them.
import type { NameRole } from '../syntax/name-role.js';
import { grammarOf } from '../syntax/parser.js';
import type { Block } from './blocks.js';
import { definitionOn, isCommentLine } from './definitions.js';
import type { EditedFile } from './facts.js';
import { hasKeys } from './file-names.js';
import { NamedText, type Occurrence } from './occurrences.js';
import type { Tree } from './tree.js';
import { LETTERS, LONGEST_LINE, wholly } from './words.js';

/** A renamed line is looked for this near to where it was. */
const NEAR_LINES = 10;
const NAMES = new RegExp(`[A-Za-z_$${LETTERS}][\\w$${LETTERS}]{2,}`, 'g');
/** A line on which any name may be one that is defined: a list of exports, of parameters or of constants. */
const LISTS_NAMES =
  /^\s*(?:export\b|module\.exports|(?:async )?def |(?:self|this)\.\w+ =|[\w$]+(?:,?$|\(.*\),?$| as ))/;
const CONSTRUCTOR = /\bdef (?:__init__|initialize)\b/;
const PRIVATE = /^\s*(?:static (?!final)(?!.*\{$)|private )/;

export interface RemovedName extends Omit<NameRole, 'role'> {
  name: string;
  kind: 'definition' | 'key';
  /** The file that loses it, and the line of the new text where it was. */
  from: EditedFile;
  line: number;
  /** The line that defined it, and the next. */
  oldLines: string[];
  replacement: string | undefined;
  /** Whether other files could use it. */
  isShared: boolean;
}

/** The name that an added line has where a removed line had this one, all else being equal. */
export function replacementOf(name: string, { removed, added }: Block, at: number): string | undefined {
  const start = removed[at].search(wholly(name));
  const [lead, rest] = [removed[at].slice(0, start), removed[at].slice(start + name.length)];
  const isTwin = (line: string): boolean => line.startsWith(lead) && line.endsWith(rest);
  return [added[at] ?? '', ...added.slice(Math.max(0, at - NEAR_LINES), at + NEAR_LINES)]
    .map((line) => (isTwin(line) ? line.slice(lead.length, line.length - rest.length) : ''))
    .find((other) => /^[^\s,;()'"]+$/.test(other) && other !== name);
}

export function isPrivate(line: string): boolean {
  return PRIVATE.test(line);
}

function defines({ role, scope, isExported }: Occurrence): boolean {
  return role === 'key' || isExported === true || (role === 'definition' && scope !== 'local');
}

/** By name, the first removed line that may define it. */
function suspectsIn({ edit, name }: EditedFile, after: NamedText): Map<string, [Block, number]> {
  const suspects = new Map<string, [Block, number]>();
  const headOf = (line: string): string =>
    line.slice(0, line.indexOf(definitionOn(line)?.name ?? '') + (definitionOn(line)?.name.length ?? 0));
  const kept = new Set(edit.blocks.flatMap(({ added }) => added.map(headOf)));
  for (const block of edit.blocks) {
    for (const [at, line] of block.removed.entries()) {
      if (line.length > LONGEST_LINE || isCommentLine(line)) continue;
      const definition = kept.has(headOf(line)) ? undefined : definitionOn(line);
      // A key in a test is its data.
      if (definition?.kind === 'key' && name.role === 'test') continue;
      const listed = LISTS_NAMES.test(line) ? (line.match(NAMES) ?? []) : [];
      const names = listed.filter((name) => !after.has(name) || /^export \{|^\s*[\w$]+,$/.test(line));
      for (const name of definition && definition.kind !== 'local' ? [definition.name, ...names] : names)
        if (!suspects.has(name)) suspects.set(name, [block, at]);
    }
  }
  return suspects;
}

/** Only those that some file may still name. */
export async function removedNames(from: EditedFile, tree: Tree): Promise<RemovedName[]> {
  const { file, name: own, edit } = from;
  if (
    edit.removed === 0 ||
    !(own.language || hasKeys(own.path)) ||
    ['changelog', 'lockfile', 'generated'].includes(own.role)
  )
    return [];
  const [before, after] = [new NamedText(own.path, from.before), new NamedText(file.path, from.after)];
  const suspects = suspectsIn(from, after);
  tree.prepare([...suspects.keys()]);
  const rewritten = new Set(
    edit.blocks.flatMap((block) => block.removed.flatMap((line) => definitionOn(line)?.name ?? [])),
  );
  // Such a class takes its parameters from its base, or from its fields.
  const losesConstructor = from.before.split(CONSTRUCTOR).length > from.after.split(CONSTRUCTOR).length;
  const removed: RemovedName[] = [];
  for (const [name, [block, at]] of suspects) {
    // A key that the file still has is only set in one place fewer.
    const isMere = definitionOn(block.removed[at])?.kind === 'key' && after.has(name) && own.language !== 'py';
    if (isMere || tree.holding(name).length === 0) continue;
    const all = await before.occurrencesOf(name);
    const old = all.find((one) => one.line === block.oldLine + at && defines(one));
    // A member goes with its owner, and a macro that stands in for a missing one leaves that one.
    if (
      !old ||
      (old.owner && (!after.has(old.owner) || (old.scope === 'member' && rewritten.has(old.owner)))) ||
      all.some(({ lead }) => /(?:ifndef|undef) +$|!defined\($/.test(lead))
    )
      continue;
    const isPassedByName = async (): Promise<boolean> =>
      /^(?:py|rb)$/.test(own.language ?? '') && (await after.occurrencesOf(old.owner ?? '')).some(defines);
    if (old.scope === 'parameter' && (losesConstructor || !(await isPassedByName()))) continue;
    // A stand-in for one of the language's own names leaves that one.
    const isStandIn =
      own.language === 'ts' ? Object.hasOwn(globalThis, name) : own.language === 'py' && /^\s/.test(old.text);
    if (old.scope === 'file' && isStandIn && !all.some((one) => one.isExported)) continue;
    if (!grammarOf(own.path) && after.has(name) && own.language) continue;
    const isExported = all.some((one) => one.isExported);
    const isKept = (one: Occurrence): boolean =>
      isExported ? one.isExported === true : one.role === 'import' || (defines(one) && one.scope === old.scope);
    if ((await after.occurrencesOf(name)).some(isKept)) continue;
    const isInModule = own.language === 'ts' && old.scope === 'file' && /^(?:import|export) /m.test(from.before);
    removed.push({
      name,
      kind: old.role === 'key' || !own.language ? 'key' : 'definition',
      scope: isExported ? 'file' : own.language ? old.scope : undefined,
      owner: old.owner,
      inherits: old.inherits,
      from,
      line: block.line + Math.min(at, Math.max(0, block.added.length - 1)),
      oldLines: before.lines.slice(old.line - 1, old.line + 1),
      replacement: replacementOf(name, block, at),
      isShared: isExported || !(isInModule || isPrivate(old.text)),
    });
  }
  return removed;
}
