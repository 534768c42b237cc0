import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePathList } from '../../src/check/given-paths.js';
import { trailerFor, waiversIn } from '../../src/check/waivers/trailers.js';
import { repositoryPath } from '../../src/model/path.js';
import { Repo } from '../support/repo.js';

const inSource = { root: '/work tree', cwd: '/work tree/src' };

test.each([
  ['./src//a.ts', {}, 'src/a.ts'],
  ['src\\a.ts', {}, 'src/a.ts'],
  ['src/lib/../', {}, 'src'],
  ['.', {}, ''],
  ['..a', {}, '..a'],
  ['../a.ts', {}, undefined],
  ['a.ts', inSource, 'src/a.ts'],
  ['../a.ts', inSource, 'a.ts'],
  ['../../work tree/a.ts', inSource, 'a.ts'],
  ['/work tree/a.ts', inSource, 'a.ts'],
  ['/work tree-2/a.ts', inSource, undefined],
  ['c:\\repo\\src\\a.ts', { root: 'C:\\repo' }, 'src/a.ts'],
  ['D:\\repo\\a.ts', { root: 'C:\\repo' }, undefined],
])('%s in %j is %s', (input, context, expected) => {
  expect(repositoryPath(input, context)).toBe(expected);
});

test('an absolute path without a root is refused', () => {
  expect(() => repositoryPath('/a.ts')).toThrow(/absolute/);
});

test('the name that a file really has wins', () => {
  const isKnown = (path) => ['a\\b', 'caf\u00e9'].includes(path);
  expect(repositoryPath('a\\b', {}, isKnown)).toBe('a\\b');
  expect(repositoryPath('cafe\u0301', {}, isKnown)).toBe('caf\u00e9');
});

test('a normalised path is stable, and never leaves the root', () => {
  const input = fc.array(fc.constantFrom('a', 'b c', '.', '..', '/', '\\', 'é')).map((parts) => parts.join(''));
  const property = fc.property(input, (given) => {
    const path = repositoryPath(given, inSource);
    if (!path) return;
    expect(path.split('/').filter((part) => ['', '.', '..'].includes(part))).toEqual([]);
    expect(repositoryPath(path)).toBe(path);
    expect(repositoryPath(`/work tree/${path}`, inSource)).toBe(path);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test.each([
  ['lines', Buffer.from('a\nb c\n\n')],
  ['CRLF with a BOM', Buffer.from('\ufeffa\r\nb c\r\n')],
  ['NULs', Buffer.from('a\0b c\0')],
  ['UTF-16, as PowerShell writes', Buffer.from('\ufeffa\r\nb c\r\n', 'utf16le')],
])('a list in %s', (_, bytes) => {
  expect(parsePathList(bytes)).toEqual(['a', 'b c']);
});

test("git's own lists give back the names, quoted or not", () => {
  const names = ['"quoted"', 'back\\slash', 'café "é".ts', 'new\nline', 'tab\there', '日本語.md'].sort();
  const repo = Repo.create();
  repo.commit('Add odd names', names);
  for (const args of [['ls-files'], ['ls-files', '-z'], ['-c', 'core.quotePath=false', 'ls-files']]) {
    expect(parsePathList(Buffer.from(repo.git(...args))).sort()).toEqual(names);
  }
});

test.each(['a.ts', 'my notes - old.md', 'a -- b', 'new\nline', '"a"'])('a trailer carries the path %j', (path) => {
  const waiver = { path, reason: 'only a comment -- really' };
  expect(waiversIn([`Subject\n\n${trailerFor(waiver)}\n`])).toEqual({ waivers: [waiver], warnings: [] });
});

test('trailers are read as people write them, but not when quoted or without a reason', () => {
  const { waivers, warnings } = waiversIn([
    '* First\r\n\r\nworkspace-waiver:a.ts — folded\r\n  over lines\r\n\r\n* Second\r\n',
    '> Workspace-Waiver: b.ts -- quoted\nWorkspace-Waiver: c.ts\nWorkspace-Waiver: d.ts --\n',
  ]);
  expect(waivers).toEqual([{ path: 'a.ts', reason: 'folded over lines' }]);
  expect(warnings).toHaveLength(2);
});
