import type { Block } from '../facts/blocks.js';
import type { EditedFile } from '../facts/facts.js';
import { stemOf } from '../facts/file-names.js';
import { importsIn } from '../facts/imports.js';
import { moduleOf } from '../facts/modules.js';
import { isPrivate } from '../facts/removed-names.js';
import { roleByName } from '../facts/roles.js';
import { familyOf, type Signature, signaturesIn } from '../facts/signatures.js';
import type { TextFile, Tree } from '../facts/tree.js';
import { COMPOUND } from '../facts/words.js';
import { groupedBy } from '../model/grouped.js';
import { baseName, folderOf } from '../model/path.js';
import { bareCodeOf } from '../syntax/code.js';
import { bareCode } from '../syntax/comments.js';
import { type Found, rule } from './rule.js';

const MAX_BLOCKS = 200;
/** A function that more files name has namesakes. */
const MAX_HOLDERS = 400;
/** A list of parameters starts and ends this near to the lines of it that change. */
const REACH = 15;
const UNTYPED = /\.[cm]?jsx?$/;

interface Alteration {
  changed: EditedFile;
  block: Block;
  old: Signature;
  next: Signature;
}

/** As it is after the change. */
type Written = Signature & { path: string };

/** What a call is made on, and the mark between them. */
function ownerOf({ before }: Signature): string[] {
  return /(\w*)\s*(\.|->|::)$/.exec(before)?.slice(1) ?? [];
}

function alterationsIn(changed: EditedFile): Alteration[] {
  const { file, edit, name, before, after } = changed;
  const family = familyOf(file.path);
  // A fixture of pytest is defined with parameters that its users do not pass.
  if (
    !family ||
    !before ||
    !after ||
    /^(?:docs|generated)$/.test(name.role) ||
    (name.role === 'test' && family === 'py')
  )
    return [];
  const [oldLines, newLines] = [before, after].map((text) => bareCode(file.path, text).split('\n'));
  const touching = (lines: readonly string[], first: number, count: number): Signature[] => {
    const start = Math.max(0, first - 1 - REACH);
    const code = lines.slice(start, first + count + REACH).join('\n');
    return signaturesIn(code, start + 1, (one) => family === 'c' || COMPOUND.test(one)).filter(
      ({ line, end }) => line <= first + count && end >= first - 1,
    );
  };
  const kindOf = (one: Signature): string => `${one.name} ${one.kind} ${one.hasReceiver} ${ownerOf(one)[0]}`;
  const only = (some: readonly Signature[], others: readonly Signature[]): Signature[] => {
    const byKind = groupedBy(others, kindOf);
    return some.filter((one) => !byKind.get(kindOf(one))?.some((other) => agree(one, other, family)));
  };
  return edit.blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    const was = touching(oldLines, block.oldLine, block.removed.length);
    const now = was.length === 0 ? [] : touching(newLines, block.line, block.added.length);
    const fresh = groupedBy(only(now, was), kindOf);
    return only(was, now).flatMap((old) => {
      const next = fresh.get(kindOf(old))?.[0];
      const isSeen = old.kind === 'call' || !isPrivate(oldLines[old.line - 1]);
      return next && isSeen ? [{ changed, block, old, next }] : [];
    });
  });
}

/** In C the types must agree too. */
function agree(a: Signature, b: Signature, family: string | undefined): boolean {
  const hasTypes = family === 'c' && a.kind !== 'macro' && b.kind !== 'macro';
  return a.least === b.least && a.most === b.most && (!hasTypes || a.types === b.types);
}

function accepts(definition: Signature, { least: given }: Signature): boolean {
  return definition.least <= given && given <= definition.most;
}

/** Whether a call can be one of this function. A namesake of another module, or a field of C, is written otherwise. */
function reaches(call: Signature, { before, hasReceiver, path }: Written): boolean {
  const [owner, mark] = ownerOf(call);
  const family = familyOf(path);
  if (hasReceiver || (family === 'go' && before.includes(')'))) return mark === '.';
  if (family === 'rs' || family === 'c') return mark === undefined || mark === '::';
  const isFree = !/^\s/.test(before);
  return mark === undefined || !isFree || [stemOf(path), baseName(folderOf(path))].includes(stemOf(owner));
}

/** Plain JavaScript may leave arguments out. */
function refuses(definition: Written, call: Signature): boolean {
  if (!reaches(call, definition)) return false;
  return UNTYPED.test(definition.path) ? call.least > definition.most : !accepts(definition, call);
}

/** The definitions in other files that a changed call no longer fits. */
function unfitFor({ changed, old, next }: Alteration, all: readonly Written[]): Written[] {
  // Whose method a call is cannot be told.
  const definitions = ownerOf(next).length > 0 ? [] : all.filter(({ kind }) => kind !== 'call');
  const isUnfit = (one: Written): boolean => one.path !== changed.file.path && accepts(one, old) && refuses(one, next);
  return definitions.every(isUnfit) ? definitions : [];
}

/** What still follows the old form of a changed definition. `altered` is the number of files that change it. */
function behind({ changed: { file }, old, next }: Alteration, all: readonly Written[], altered: number): Written[] {
  const family = familyOf(file.path);
  const others = all.filter((one) => one.kind !== 'call' && !agree(one, next, family));
  // Another function of this name may be unrelated, unless a header ties them or several of them change.
  const isTied = (one: Written): boolean =>
    family === 'c'
      ? one.kind !== 'definition' || old.kind === 'prototype'
      : altered > 1 && others.length <= altered && one.path !== file.path && roleByName(one.path) !== 'test';
  const stale = others.filter((one) => agree(one, old, family) && isTied(one));
  if (stale.length < others.length) return stale;
  const definition = { ...next, path: file.path };
  return [...stale, ...all.filter((one) => one.kind === 'call' && accepts(old, one) && refuses(definition, one))];
}

/** A file with a private function of the name, or that imports it from a library, means another. */
function signaturesOf(
  name: string,
  { path, language, text }: TextFile,
  code: string,
  changed: string,
  tree: Tree,
): Written[] {
  const own = signaturesIn(code, 1, (one) => one === name);
  const isOtherPackage = language === 'go' && /^[a-z]/.test(name) && folderOf(path) !== folderOf(changed);
  const hasOwn =
    isOtherPackage || own.some(({ kind, before }) => kind !== 'call' && /^static /.test(before) && path.endsWith('.c'));
  const source =
    /^(?:ts|py)$/.test(language ?? '') && importsIn(text).find(({ names }) => names.includes(name))?.source;
  const isBorrowed = source && !moduleOf(path, source, (other) => tree.has(other));
  return path !== changed && (hasOwn || isBorrowed) ? [] : own.map((one) => ({ ...one, path }));
}

async function leftBy(alterations: readonly Alteration[], tree: Tree): Promise<Found[]> {
  const defining = alterations.filter(({ old }) => old.kind !== 'call');
  const leading = defining.length > 0 ? defining : alterations;
  const alteration =
    leading.find(({ old }) => old.kind === 'prototype') ??
    leading.find(({ changed }) => changed.name.role === 'production') ??
    leading[0];
  const [{ changed, block }, { name }] = [alteration, alteration.old];
  const { path } = changed.file;
  if (tree.holding(name).length > MAX_HOLDERS) return [];
  const files = await tree.search(name, (other) => familyOf(other.path) === familyOf(path) && other.role !== 'docs');
  const altered = new Set(defining.map((one) => one.changed)).size;
  const leftIn = (codes: readonly string[]): Written[] => {
    const all = files.flatMap((file, at) => signaturesOf(name, file, codes[at], path, tree));
    return (altered > 0 ? behind(alteration, all, altered) : unfitFor(alteration, all)).filter(
      (one) => tree.nameOf(one.path).role === 'test' || changed.name.role !== 'test',
    );
  };
  const codes = files.map((file) => bareCode(file.path, file.text));
  const suspects = new Set(leftIn(codes).map((one) => one.path));
  for (const [at, file] of files.entries())
    if (suspects.has(file.path)) codes[at] = await bareCodeOf(file.path, file.text);
  return (suspects.size > 0 ? leftIn(codes) : []).map((one) => ({
    path,
    line: block.line,
    partner: one.path,
    places: [{ path: one.path, line: one.line, text: name }],
  }));
}

export const leftoverSignature = rule({
  code: 'leftover-signature',
  kind: 'old-signature',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change alters the parameters of a function, and a call or a declaration keeps the old ones.',
  remedy: 'Update the line that has the old parameters.',
  needs: ['edits', 'tree'],
  sentence: ({ text }) => `still has the old parameters of ${text}`,
  async find({ edits, tree }) {
    const found: Found[] = [];
    for (const alterations of groupedBy(edits.flatMap(alterationsIn), ({ old }) => old.name).values())
      found.push(...(await leftBy(alterations, tree)));
    return found;
  },
});
