// The definitions, options and keys that a change removes or renames.
import { withoutComments } from '../../change/comments.js';
import { type Block, indentOf } from '../blocks.js';
import { type Definition, definitionOn, isCommentLine } from '../definitions.js';
import { ROLES } from '../names.js';
import type { Changed, Scene } from '../scene.js';
import { COMPOUND, wordHash } from '../words.js';
import { isProse, wholly } from './leftover.js';

/** A key that is given a type is being defined. One that is given a value is as likely being used. */
const TYPED_KEY =
  /^\s*[\w-]+(?:\?:|: (?:string|number|boolean)\b)|^\s+[\w *]+ \*?\w+;|\(\*\w+\)\(|^\s+[A-Z\d_]+,|\b(?:option|add_argument|flag)\(/;
/** So is one whose block goes on like a schema's. */
const SCHEMA = /^\s*["']?(?:type|default|description)["']?:/;
/** What holds fields and options, where a function holds parameters and variables. */
const HOLDS_KEYS = /^(?!\s*import)[^(]*(?:\b(?:interface|type|struct|enum|class)\b|[:=] *\{\s*$|:\s*$)|\(\{\s*$|^\{$/;
const PRIVATE = /^\s*(?:static (?!final)(?!.*\{$)|private )|= require\(/;
/** A key in more files than this has several meanings, unless it is being renamed. */
const MAX_KEY_HOLDERS = 15;
/** Each try reads the whole file, and a table of data can define one key thousands of times. */
const MAX_TRIES = { ofName: 3, ofFile: 300 };
/** A renamed line is looked for this near to where it was. */
const NEAR_LINES = 100;
const PROTOTYPE_LINES = 10;

export interface Suspect extends Definition {
  changed: Changed;
  block: Block;
  replacement: string | undefined;
  /** A macro that only turns something on, which a build script can do too. */
  isSwitch: boolean;
}

/** The name that an added line has where a removed line had this one, all else being equal. */
function replacementOf(name: string, { removed, added }: Block, at: number): string | undefined {
  const line = removed[at];
  const start = line.slice(0, line.search(wholly(name)));
  const kind = definitionOn(line)?.kind;
  const twin = added
    .slice(Math.max(0, at - NEAR_LINES), at + NEAR_LINES)
    .find(
      (other) =>
        other.startsWith(start) &&
        definitionOn(other)?.kind === kind &&
        other.endsWith(line.slice(start.length + name.length)),
    );
  return twin === undefined ? undefined : definitionOn(twin)?.name;
}

function isMember(path: string, lines: readonly string[], at: number): boolean {
  const indent = indentOf(lines[at] ?? '');
  const parent = lines.slice(0, at).findLast((line) => /^\s*[^\s#]/.test(line) && indentOf(line) < indent);
  // In C, a brace on a line of its own opens a function.
  return parent === undefined || (HOLDS_KEYS.test(parent) && (parent !== '{' || /\.json/.test(path)));
}

/** Outside a header, a prototype tells of a function that is defined elsewhere. */
function isPrototype(path: string, { removed }: Block, at: number): boolean {
  return path.endsWith('.c') && /^\w[^;{=]*\([^;{]*\);/.test(removed.slice(at, at + PROTOTYPE_LINES).join(' '));
}

export function definesKey(lines: readonly string[], at: number): boolean {
  return TYPED_KEY.test(lines[at]) || (lines[at].trimEnd().endsWith('{') && SCHEMA.test(lines[at + 1] ?? ''));
}

/** Whether other files could use what a line of this text declares. */
export function isShared(name: string, line: string, path: string, text: string): boolean {
  // A definition that stands in for a missing one leaves that one.
  if (PRIVATE.test(line) || text.includes(`ifndef ${name}\n`) || text.includes(`!defined(${name})`)) return false;
  const isInModule = /\.[cm]?[jt]sx?$/.test(path) && /\b(?:import|export|require|exports)\b/.test(text);
  if (!isInModule || /\bexport/.test(line)) return true;
  if (/^\s/.test(line)) return !/^\s*(?:async )?(?:function|class)\b/.test(line);
  return (text.match(/\bexport(?: default|s\b[\w.]* *=)? *(?:\{[^}]*|[\w$]+)/g) ?? []).some((list) =>
    wholly(name).test(list),
  );
}

export function suspectsIn(changed: Changed, isAdded: (name: string) => boolean, { holders }: Scene): Suspect[] {
  const { edit, file, name: own } = changed;
  if (!edit?.removed || !file.texts || isProse(changed)) return [];
  const { before, after } = file.texts;
  const holderCount = (name: string): number => holders.get(wordHash(name))?.length ?? 0;
  let oldLines: string[] | undefined;
  let newLines: string[] | undefined;
  const tried: string[] = [];

  function isGone({ name, kind }: Definition, at: number, replacement: string | undefined): boolean {
    oldLines ??= withoutComments(own.path, before).split('\n');
    if (!oldLines[at]?.includes(name)) return false;
    newLines ??= after.split('\n');
    const pattern = wholly(name);
    const remaining = newLines.filter((line) => line.includes(name) && pattern.test(line));
    if (kind === 'declaration')
      return (
        isShared(name, oldLines[at], own.path, before) && !remaining.some((line) => definitionOn(line)?.name === name)
      );
    if (ROLES[own.role] === 'test' || !COMPOUND.test(name) || !remaining.every(isCommentLine)) return false;
    const isRenamed = replacement !== undefined && holderCount(replacement) === 0;
    const isRemoved = file.status !== 'deleted' && holderCount(name) <= MAX_KEY_HOLDERS && definesKey(oldLines, at);
    return (isRenamed || isRemoved) && (oldLines[at].includes('--') || isMember(own.path, oldLines, at));
  }

  return edit.blocks.flatMap((block) =>
    block.removed.flatMap((line, at): Suspect[] => {
      const definition = isCommentLine(line) ? undefined : definitionOn(line);
      if (!definition || definition.kind === 'local' || isPrototype(own.path, block, at)) return [];
      const { name } = definition;
      if (name.length < 4 || holderCount(name) < 2 || isAdded(name)) return [];
      if (tried.length >= MAX_TRIES.ofFile || tried.filter((one) => one === name).length >= MAX_TRIES.ofName) return [];
      tried.push(name);
      const replacement = replacementOf(name, block, at);
      return isGone(definition, block.oldLine - 1 + at, replacement)
        ? [{ ...definition, changed, block, replacement, isSwitch: /^\s*#\s*define\s+\w+\s*1?\s*$/.test(line) }]
        : [];
    }),
  );
}
