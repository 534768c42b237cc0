// A function whose parameters change in one file, while a call, a prototype or a stub keeps the old ones.
import { bareCode } from '../../change/comments.js';
import { baseName, folderOf } from '../../model/path.js';
import { rememberedWeakly } from '../../model/remembered.js';
import type { Block } from '../blocks.js';
import { ROLES, stemOf } from '../names.js';
import type { Changed, Scene } from '../scene.js';
import { familyOf, type Signature, signaturesIn } from '../signatures.js';
import { COMPOUND, wordHash } from '../words.js';
import { isProse, type Leftover, readHolders } from './leftover.js';
import { isShared } from './removed-names.js';

const MAX_BLOCKS = 200;
const MAX_NAMES = 30;
/** A list of parameters starts and ends this near to the lines of it that change. */
const REACH = 15;
const UNTYPED = /\.[cm]?jsx?$/;

interface Alteration {
  changed: Changed;
  block: Block;
  old: Signature;
  next: Signature;
}

/** As it is after the change. */
type Found = Signature & { path: string; number: number };

/** What a call is made on, and the mark between them. */
function ownerOf({ before }: Signature): string[] {
  return /(\w*)\s*(\.|->|::)$/.exec(before)?.slice(1) ?? [];
}

function alterationsIn(changed: Changed): Alteration[] {
  const { file, edit, name } = changed;
  const family = familyOf(file.path);
  if (!family || !file.texts?.before || !file.texts.after || !edit || isProse(changed)) return [];
  const { before } = file.texts;
  const [oldLines, newLines] = [before, file.texts.after].map((text) => bareCode(file.path, text).split('\n'));
  const touching = (lines: readonly string[], first: number, count: number): Signature[] => {
    const start = Math.max(0, first - 1 - REACH);
    const code = lines.slice(start, first + count + REACH).join('\n');
    return signaturesIn(code, start + 1, (one) => family === 'c' || COMPOUND.test(one)).filter(
      ({ line, end }) => line <= first + count && end >= first - 1,
    );
  };
  const isSameKind = (a: Signature, b: Signature): boolean =>
    a.name === b.name && a.kind === b.kind && a.hasReceiver === b.hasReceiver && ownerOf(a)[0] === ownerOf(b)[0];
  const only = (some: readonly Signature[], others: readonly Signature[]): Signature[] =>
    some.filter((one) => !others.some((other) => isSameKind(one, other) && agree(one, other, family)));
  return edit.blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    const was = touching(oldLines, block.oldLine, block.removed.length);
    const now = was.length === 0 ? [] : touching(newLines, block.line, block.added.length);
    const fresh = only(now, was);
    return only(was, now).flatMap((old) => {
      const next = fresh.find((one) => isSameKind(old, one));
      const isSeen = old.kind === 'call' || isShared(old.name, oldLines[old.line - 1], name.path, before);
      return next && isSeen ? [{ changed, block, old, next }] : [];
    });
  });
}

const alterationsOf = rememberedWeakly(alterationsIn);

/** In C the types must agree too. */
function agree(a: Signature, b: Signature, family: string | undefined): boolean {
  const hasTypes = family === 'c' && a.kind !== 'macro' && b.kind !== 'macro';
  return a.least === b.least && a.most === b.most && (!hasTypes || a.types === b.types);
}

function accepts(definition: Signature, { least: given }: Signature): boolean {
  return definition.least <= given && given <= definition.most;
}

/** Whether a call can be one of this function. A namesake of another module, or a field of C, is written otherwise. */
function reaches(call: Signature, { before, hasReceiver, path }: Found): boolean {
  const [owner, mark] = ownerOf(call);
  const family = familyOf(path);
  if (hasReceiver || (family === 'go' && before.includes(')'))) return mark === '.';
  if (family === 'rs' || family === 'c') return mark === undefined || mark === '::';
  const isFree = !/^\s/.test(before);
  return mark === undefined || !isFree || [stemOf(path), baseName(folderOf(path))].includes(stemOf(owner));
}

/** Plain JavaScript may leave arguments out. */
function refuses(definition: Found, call: Signature): boolean {
  if (!reaches(call, definition)) return false;
  return UNTYPED.test(definition.path) ? call.least > definition.most : !accepts(definition, call);
}

/** The definitions in other files that a changed call no longer fits. */
function unfitFor({ changed, old, next }: Alteration, all: readonly Found[]): Found[] {
  const definitions = all.filter(({ kind }) => kind !== 'call');
  const isUnfit = (one: Found): boolean => one.number !== changed.number && accepts(one, old) && refuses(one, next);
  return definitions.every(isUnfit) ? definitions : [];
}

/** What still follows the old form of a changed definition. `altered` is the number of files that change it. */
function behind({ changed: { file, number }, old, next }: Alteration, all: readonly Found[], altered: number): Found[] {
  const family = familyOf(file.path);
  const others = all.filter((one) => one.kind !== 'call' && !agree(one, next, family));
  // Another function of this name may be unrelated, unless a header ties them or several of them change.
  const isTied = (one: Found): boolean =>
    family === 'c'
      ? one.kind !== 'definition' || old.kind === 'prototype'
      : altered > 1 && others.length <= altered && one.number !== number;
  const stale = others.filter((one) => agree(one, old, family) && isTied(one));
  if (stale.length < others.length) return stale;
  const definition = { ...next, path: file.path, number };
  return [...stale, ...all.filter((one) => one.kind === 'call' && accepts(old, one) && refuses(definition, one))];
}

export async function leftoverSignatures(change: readonly Changed[], scene: Scene): Promise<Leftover[]> {
  const byName = new Map<string, Alteration[]>();
  for (const changed of change) {
    for (const one of alterationsOf(changed)) {
      if (byName.has(one.old.name) || byName.size < MAX_NAMES)
        byName.set(one.old.name, [...(byName.get(one.old.name) ?? []), one]);
    }
  }
  const holders = await readHolders([...byName.keys()].map(wordHash), change, scene);
  return [...byName].flatMap(([name, ofName]) => {
    const defining = ofName.filter(({ old }) => old.kind !== 'call');
    const leading = (defining.length > 0 ? defining : ofName).toSorted(
      (a, b) => a.changed.name.role - b.changed.name.role,
    );
    const alteration = leading.find(({ old }) => old.kind === 'prototype') ?? leading[0];
    const { changed, block } = alteration;
    const all = (holders.get(wordHash(name)) ?? []).flatMap(({ number, path, text }): Found[] => {
      if (familyOf(path) !== familyOf(changed.file.path) || ROLES[scene.nameOf(number).role] === 'docs') return [];
      const own = signaturesIn(bareCode(path, text), 1, (one) => one === name);
      const isOwnName = own.some(
        ({ kind, before }) => kind !== 'call' && /^static /.test(before) && path.endsWith('.c'),
      );
      return isOwnName && number !== changed.number ? [] : own.map((one) => ({ ...one, path, number }));
    });
    const altered = new Set(defining.map((one) => one.changed)).size;
    const left = altered > 0 ? behind(alteration, all, altered) : unfitFor(alteration, all);
    const isTest = (number: number): boolean => ROLES[scene.nameOf(number).role] === 'test';
    return left
      .filter(({ number }) => isTest(number) || !isTest(changed.number))
      .map(
        ({ path, line }): Leftover => ({
          file: changed.file,
          line: block.line,
          reason: { kind: 'old-signature', path, line, text: name },
        }),
      );
  });
}
