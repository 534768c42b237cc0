// Every reader of source text, on text made of the pieces that trouble them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksBetween } from '../../src/facts/blocks.js';
import { namesDeclaredIn, typedNamesOn } from '../../src/facts/commands.js';
import { definitionOn } from '../../src/facts/definitions.js';
import { editOf } from '../../src/facts/edit.js';
import { fileNameOf } from '../../src/facts/file-names.js';
import { importsIn } from '../../src/facts/imports.js';
import { newEntries } from '../../src/facts/new-items.js';
import { NamedText } from '../../src/facts/occurrences.js';
import { pathsIn } from '../../src/facts/paths.js';
import { signaturesIn } from '../../src/facts/signatures.js';
import { ownVersionIn, raisedVersions } from '../../src/facts/versions.js';
import { hashesOf, hashesOfName, holds, lineHash, quotedIn } from '../../src/facts/words.js';
import { LOCKFILES } from '../../src/manifests/lockfiles/index.js';
import { syncComment } from '../../src/rules/sync-comment.js';
import { bareCodeOf, codeOf } from '../../src/syntax/code.js';
import { bareCode, withoutComments } from '../../src/syntax/comments.js';
import { haveSameCode } from '../../src/syntax/same-code.js';

const PIECES = [
  ...'" \' ` \\ \\" """ // /* */ # <!-- --> ( ) { } [ ] , ; : = . / -- <<~A \0 é 计 😀 parseArgs größe "--some-flag" ./a/b.js 1.2.3'.split(
    ' ',
  ),
  ...[' ', '\n', '\n', '\t', 'function ', 'def ', 'import ', 'export ', ' from ', 'use ', 'env.SOME_HOST'],
  ...['\n__version__ = "1.2.3"', '\ngo 1.21', '\ngo 1.9', '\n// keep in sync with ./a/b.js\n', '\nsize: 1\n'],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
const path = fc.constantFrom(
  ...'ts js py go rs java c cs php rb sh css yml sql kt md json'.split(' ').map((ending) => `a.${ending}`),
);
const holdsFor = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 21, numRuns: 150 });
const shape = (one) => one.replace(/[^\n]/g, 'x');

test('stripping comments or strings leaves everything else in its place', () =>
  holdsFor(path, text, async (name, source) => {
    for (const strip of [withoutComments, bareCode, codeOf, bareCodeOf]) {
      const stripped = await strip(name, source);
      expect(stripped.length).toBe(source.length);
      expect(stripped.split('').every((one, at) => one === source[at] || one === ' ' || one === '"')).toBe(true);
    }
    expect(shape(await codeOf(name, source))).toBe(shape(source));
  }));

test('an edit that adds a call is never cosmetic, and sameness has no direction', () =>
  holdsFor(path, text, text, async (name, one, other) => {
    expect(await haveSameCode(name, one, `call(1);\n${one}`)).toBe(false);
    expect(await haveSameCode(name, one, other)).toBe(await haveSameCode(name, other, one));
  }));

test('the blocks of an edit turn the old text into the new', () =>
  holdsFor(text, text, async (before, after) => {
    const lines = before === '' ? [] : before.split('\n');
    for (const { oldLine, removed, added } of blocksBetween({ before, after }).reverse())
      expect(lines.splice(oldLine - 1, removed.length, ...added)).toEqual(removed);
    expect(lines.join('\n')).toBe(after);
    for (const word of editOf({ path: 'a.js', texts: { before, after } }).changedWords.values())
      expect(before + after).toContain(word.text);
  }));

test('the index finds every name, line and quoted text', () =>
  holdsFor(text, fc.constantFrom('parseArgs', 'größe', '计算', 'build:site'), async (source, name) => {
    const whole = `${source} ${name} ${source}`;
    const wanted = [
      ...hashesOfName(name),
      ...whole.split('\n').flatMap((line) => [lineHash(line) ?? [], quotedIn(line).map(([hash]) => hash)].flat()),
    ];
    expect(hashesOfName(name).length).toBeGreaterThan(0);
    expect(wanted.filter((hash) => !holds(hashesOf(whole), hash))).toEqual([]);
  }));

test('what is read from a text stands in it', () =>
  holdsFor(path, text, async (name, source) => {
    const lines = source.split('\n');
    for (const { names, start, end } of importsIn(source))
      for (const one of names) expect(source.slice(start, end)).toContain(one);
    for (const one of signaturesIn(source, 1, () => true)) expect(lines[one.line - 1]).toContain(one.name);
    for (const { line, lead } of await new NamedText(name, source).occurrencesOf('parseArgs'))
      expect(lines[line - 1].startsWith(`${lead}parseArgs`)).toBe(true);
    for (const line of lines) {
      const found = [definitionOn(line)?.name ?? '', ...typedNamesOn(name, line).map((one) => one.name)];
      for (const one of found) expect(line).toContain(one);
      for (const one of pathsIn(line)) expect(line.replace(/\\{1,2}/g, '/')).toContain(one);
    }
  }));

test('no lockfile disagrees with a manifest that has not changed, however broken', () =>
  holdsFor(text, text, async (manifest, lock) => {
    const texts = { before: manifest, after: manifest, lock, oldLock: lock, member: '' };
    expect(LOCKFILES.flatMap(({ disagreements }) => disagreements(texts))).toEqual([]);
  }));

test('entries, versions and guards are found on lines that the edit has', () =>
  holdsFor(path, text, text, async (at, before, after) => {
    const file = { path: at, status: 'modified', texts: { before, after } };
    const edited = { file, name: fileNameOf(at, 'production'), edit: editOf(file), before, after };
    const lineOf = ({ line }) => after.split('\n')[line - 1];
    const tree = {
      base: { hashesOf: () => hashesOf(before) },
      has: () => true,
      withStem: () => [],
      changeOf: () => undefined,
    };
    for (const entry of newEntries(edited, tree)) expect(lineOf(entry)).toContain(entry.name);
    for (const raised of raisedVersions(edited.edit.blocks)) expect(lineOf(raised)).toContain(raised.next);
    for (const own of [ownVersionIn(edited.name, after) ?? []].flat()) expect(lineOf(own)).toContain(own.version);
    for (const name of namesDeclaredIn(at, after)) expect(after).toContain(name.replace(/^--/, ''));
    for (const { places } of await syncComment.find({ edits: [edited], tree }))
      expect(lineOf(places[0])).toContain('in sync');
  }));
