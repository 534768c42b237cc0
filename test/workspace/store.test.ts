import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderWorkspace } from '../../src/workspace/render.js';
import { temporaryFolder } from '../support/folders.js';
import { sampleSections } from '../support/sections.js';
import { ARTIFACT, ODD_MANUAL, storeWith } from '../support/stored.js';

const OURS = renderWorkspace(sampleSections(), ODD_MANUAL);
const changed = sampleSections({ warnings: ['changed'] });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('a first run writes, and a run without `write` touches nothing', async () => {
  const store = storeWith();
  expect(await store.save({ write: false })).toMatchObject({ state: 'missing', written: false });
  expect(store.exists('.agents')).toBe(false);
  const saved = await store.save();
  expect(saved).toMatchObject({ state: 'missing', written: true, file: store.path(ARTIFACT), notes: [] });
  expect(store.read(ARTIFACT)).toBe(saved.text);
  expect(JSON.parse(saved.text)).toEqual(saved.workspace);
  expect(store.entries()).toEqual(['workspace.json']);
});

test('without a root there is no file, unless `out` names one', async () => {
  const store = storeWith();
  expect(await store.save({ root: undefined })).toMatchObject({ file: undefined, written: false });
  const { text } = await store.save({ root: undefined, out: store.path('new/out.json') });
  expect(store.read('new/out.json')).toBe(text);
});

test('an invalid result is never written', async () => {
  const store = storeWith({ [ARTIFACT]: OURS });
  const sections = sampleSections({ coChange: [{ files: ['a', 'b'], rate: 2, occurrences: 1, generated: false }] });
  await expect(store.save({ sections })).rejects.toThrow('/generated/coChange/0/rate must be <= 1');
  expect(store.read(ARTIFACT)).toBe(OURS);
});

describe('what is material', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const restamped = sampleSections({
    generatedAt: '2026-01-01T00:00:00Z',
    by: { name: 'workspace-miner', version: '9.0.0' },
    history: { ...sampleSections().generated.history, commit: 'b'.repeat(40) },
  });

  test.each([
    ['our layout', OURS],
    ['CRLF', OURS.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${OURS}`],
    ['UTF-16', utf16(OURS)],
    ['one line', JSON.stringify(JSON.parse(OURS))],
    ['tabs and another key order', JSON.stringify(JSON.parse(OURS), reversed, '\t')],
    ['a repeated generated key', OURS.replace('"warnings": [],', '$&$&')],
  ])('%s and a new stamp cause no write', async (_, content) => {
    const store = storeWith({ [ARTIFACT]: content });
    const { ino } = statSync(store.path(ARTIFACT));
    await store.check();
    const saved = await store.save({ sections: restamped });
    expect(saved).toMatchObject({ state: 'current', written: false, workspace: sampleSections() });
    expect(saved.workspace).toEqual(JSON.parse(saved.text));
    expect(statSync(store.path(ARTIFACT)).ino).toBe(ino);
  });

  test('a change is written with the same mode, and the old content is returned', async () => {
    const store = storeWith({ [ARTIFACT]: OURS });
    chmodSync(store.path(ARTIFACT), 0o660);
    const saved = await store.save({ sections: changed });
    expect(saved).toMatchObject({ state: 'stale', written: true, previous: JSON.parse(OURS) });
    expect(statSync(store.path(ARTIFACT)).mode & 0o777).toBe(0o660);
  });

  test('a stamp that is no date is not passed as current', async () => {
    const store = storeWith({ [ARTIFACT]: OURS.replace('2025-03-01', '2025-02-30') });
    expect(await store.save({ write: false })).toMatchObject({
      state: 'invalid',
      problem: expect.stringContaining('generatedAt'),
    });
  });
});

describe('manual', () => {
  test.each([
    ['our layout', OURS],
    ['a file with nothing else', `{"manual":${ODD_MANUAL}}`],
    ['empty sections, with manual last', `{"generated":{},"agents":{},"health":{},"m\\u0061nual" : ${ODD_MANUAL}}`],
    ['a BOM', `\ufeff${OURS}`],
    ['UTF-16', utf16(OURS)],
    ['UTF-16, big end first', utf16(OURS).swap16()],
    ['Latin-1', Buffer.from(OURS, 'latin1')],
  ])('survives from %s', async (_, content) => {
    const store = storeWith({ [ARTIFACT]: content });
    await store.save({ sections: changed });
    expect(store.read(ARTIFACT)).toBe(renderWorkspace(changed, ODD_MANUAL));
    expect(store.entries()).toEqual(['workspace.json']);
  });

  test('keeps CRLF, and the rest of the file follows it', async () => {
    const store = storeWith({ [ARTIFACT]: OURS.replaceAll('\n', '\r\n') });
    await store.save({ sections: changed });
    expect(store.read(ARTIFACT)).toBe(renderWorkspace(changed, ODD_MANUAL).replaceAll('\n', '\r\n'));
  });

  test.each(['', ' \r\n', '\ufeff', '{}'])('starts empty from %j', async (content) => {
    const saved = await storeWith({ [ARTIFACT]: content }).save();
    expect([saved.written, saved.workspace.manual]).toEqual([true, {}]);
  });

  test('is kept, with a note, in forms that the standard rejects', async () => {
    const manual = '{"fragileFiles": [], "fragileFiles": ["a.ts"]}';
    const saved = await storeWith({ [ARTIFACT]: `{"manual": ${manual}}` }).save();
    expect(saved.text).toContain(manual);
    expect(saved.notes).toEqual([expect.stringContaining('/manual/fragileFiles/0 must be object')]);
  });
});

describe('a broken file', () => {
  test.each([
    ['a trailing comma', '{\n  "manual": {"a": 1,}\n}', 'line 2, column 21', false],
    ['a comment', '{\n  // why\n  "manual": {}\n}', 'line 2, column 3', false],
    ['a cut-off end', OURS.slice(0, OURS.indexOf('"history"')), 'line 8, column 5', true],
    ['a list', '[]', 'line 1, column 1: it is not a JSON object', false],
    ['null', 'null', 'line 1, column 1: it is not a JSON object', false],
    ['a manual that is a list', '{"manual": ["a"]}', 'line 1, column 12: "manual" is not', false],
    ['a second manual', OURS.replace('"agents"', '"manual": {},\n  $&'), 'column 3: a second "manual"', false],
    ['an unknown key', OURS.replace('{', '{"notes": "mine",'), 'line 1, column 2: "notes" is not allowed', true],
    ['a value out of range', OURS.replace('"rate":0.9', '"rate":9'), 'column 32: /generated/coChange/0/rate', true],
    ['an unknown version', `{"manual":${ODD_MANUAL},"generated":{"specVersion":"0.9"}}`, 'line 1, column 1', true],
    ['deep nesting', `{"manual":{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`, 'nested over 100 levels', false],
    ['two encodings', Buffer.from('{"manual":{"a":"\xc3\xa9\xe9"}}', 'latin1'), 'column 18: a byte that is not', false],
  ])('with %s is refused, until --force moves it aside', async (_, content, problem, keepsManual) => {
    const store = storeWith({ [ARTIFACT]: content });
    const refusal = { code: 'ARTIFACT_INVALID', message: expect.stringContaining(problem) };
    await expect(store.save()).rejects.toMatchObject(refusal);
    const dry = await store.save({ write: false, force: true });
    expect(dry).toMatchObject({ state: 'invalid', problem: expect.stringContaining(problem), previous: undefined });
    await store.check({ force: true });
    expect(store.entries()).toEqual(['workspace.json']);

    const { notes } = await store.save({ force: true });
    const [, aside] = store.entries();
    expect(aside).toMatch(/^workspace\.json\.invalid\.\d{4}-/);
    expect(notes.join()).toContain(aside);
    expect(store.read(`.agents/${aside}`)).toBe(content.toString());
    expect(store.read(ARTIFACT)).toBe(renderWorkspace(sampleSections(), keepsManual ? ODD_MANUAL : '{}'));
  });

  test('is refused before mining', async () => {
    await expect(storeWith({ [ARTIFACT]: '{"manual": {]' }).check()).rejects.toThrow('line 1, column 13');
  });

  test('in a newer format is refused even with --force', async () => {
    const store = storeWith({ [ARTIFACT]: OURS.replace('"formatVersion": 1', '"formatVersion": 2') });
    await expect(store.check({ force: true })).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
    await expect(store.save({ force: true })).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
  });

  test('that is a folder is refused even with --force', async () => {
    const store = storeWith({ [`${ARTIFACT}/kept`]: 'kept' });
    await expect(store.save({ force: true })).rejects.toThrow('is not a regular file');
  });
});

describe('symbolic links', () => {
  test.each([
    ['the folder', '.agents', (outside) => outside],
    ['the folder, to nothing yet', '.agents', (outside) => join(outside, 'new')],
    ['the file, to nothing yet', ARTIFACT, (outside) => join(outside, 'new.json')],
    ['the file, into .git', ARTIFACT, () => '../.git/hooks/pre-commit'],
    ['the file, to itself', ARTIFACT, () => 'workspace.json'],
  ])('from %s cannot redirect the write', async (_, link, targetIn) => {
    const [store, outside] = [storeWith(), temporaryFolder()];
    if (link === ARTIFACT) mkdirSync(store.path('.agents'));
    symlinkSync(targetIn(outside), store.path(link));
    await expect(store.check()).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
    await expect(store.save({ force: true })).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
    expect([readdirSync(outside), store.exists('.git')]).toEqual([[], false]);
  });

  test('at a legacy place cannot bring an outside file in', async () => {
    const [store, outside] = [storeWith(), storeWith({ 'private.json': { version: '1', token: 'private' } })];
    symlinkSync(outside.path('private.json'), store.path('agents.workspace.json'));
    await expect(store.save()).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
  });

  test('within the work tree are followed and kept', async () => {
    const store = storeWith({ 'docs/mined.json': OURS, '.agents/other': '' });
    store.git('init', '-q');
    symlinkSync('../docs/mined.json', store.path(ARTIFACT));
    const { text } = await store.save({ sections: changed });
    expect([store.read('docs/mined.json'), lstatSync(store.path(ARTIFACT)).isSymbolicLink()]).toEqual([text, true]);
  });
});
