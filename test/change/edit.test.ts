import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyHunks, editedFile, isCosmetic } from '../../src/change/edit.js';
import { lockedChange } from '../../src/change/locked.js';
import { blocksBetween } from '../../src/content/blocks.js';

describe('an edit of only comments or white space', () => {
  test.each([
    ['a.ts', 'f(a, b);\n', '// why\nf(a, b); /* and\n so */\n'],
    ['a.ts', 'if (a) { b(); }', 'if (a) {\r\n\tb();\r\n}\r\n'],
    ['a.java', '/**\n * Old.\n */\nclass A {}', '/**\n * New, it\'s "so".\n */\nclass A {}'],
    ['a.c', 'int x=1;', 'int x = 1;  // one'],
    ['a.py', 'def f():\n    """Old."""\n    x=1', 'def f():\n    """New."""\n\n    x = 1  # one'],
    ['Makefile', 'a:\n\tb', '# build\na:\n\tb\n'],
    ['a.yml', 'a: 1', 'a: 1  # one'],
    ['a.sql', 'select 1', '-- one\nselect  1'],
    ['a.md', 'One two\nthree', '<!-- note -->\nOne\ntwo three'],
    ['a.unknown', 'one  two', 'one two\n\n'],
  ])('%s: %j to %j is one', (path, before, after) => {
    expect(isCosmetic(editedFile(path, before, after))).toBe(true);
  });

  test.each([
    ['a.ts', "f('a b')", "f('a  b')"],
    ['a.ts', "f('// a')", "f('// b')"],
    ['a.ts', 'f(`\n// a`)', 'f(`\n// b`)'],
    ['a.tsx', '<a>http://one</a>', '<a>http://two</a>'],
    ['a.js', 'x = /\\/*/; a(); y = 1 /* c */', 'x = /\\/*/; b(); y = 1 /* c */'],
    ['a.js', 'pay();', '// pay();'],
    ['a.js', 'a + +b', 'a ++b'],
    ['a.c', '#define A 1', '#define A 2'],
    ['a.c', '* p = 1;', '* p = 2;'],
    ['a.go', '//go:build linux\npackage a', '//go:build darwin\npackage a'],
    ['a.py', 'if a:\n    b()\nc()', 'if a:\n    b()\n    c()'],
    ['a.py', 'x = a // 2', 'x = a // 3'],
    ['a.py', 'q = """\nselect a\n"""', 'q = """\nselect b\n"""'],
    ['a.sh', '#!/bin/sh\na=b', '#!/bin/bash\na=b'],
    ['a.sh', 'a=b', 'a = b'],
    ['a.md', '# Old', '# New'],
    ['a.css', 'a b {}', 'ab {}'],
    ['a.unknown', '// one', '// two'],
  ])('%s: %j to %j is none', (path, before, after) => {
    expect(isCosmetic(editedFile(path, before, after))).toBe(false);
  });

  test('a new file of comments is still a new file', () => {
    expect(isCosmetic(editedFile('a.ts', undefined, '// to do'))).toBe(false);
  });
});

test.each([
  ['package.json', '{"scripts":{"a":"x"}}', '{"scripts":{"a":"y"}}', 'nothing'],
  ['package.json', '{"dependencies":{"a":"1","b":"1"}}', '{"dependencies":{"b":"1","a":"1"}}', 'nothing'],
  ['package.json', '{"devDependencies":{"a":"1"}}', '{"devDependencies":{"a":"2"}}', 'dependency'],
  ['package.json', '{\n  "version": "1"}', '{\n  "version": "2"}', 'perhaps'],
  ['package.json', '{}', '{"broken', undefined],
  ['package.json', '{"pnpm":{"overrides":{"a":"1"}}}', '{"pnpm":{"overrides":{"a":"2"}}}', 'dependency'],
  ['package.json', '{"pnpm":{"onlyBuiltDependencies":[]}}', '{"pnpm":{"onlyBuiltDependencies":["a"]}}', 'nothing'],
  ['go.mod', 'require (\n\ta.org/b v1.0.0\n)', 'require (\n\ta.org/b v1.1.0\n)', 'dependency'],
  ['go.mod', 'go 1.21\nrequire a.org/b v1.0.0', 'go 1.22\nrequire a.org/b v1.0.0 // indirect', 'nothing'],
  ['Cargo.toml', '[dependencies]\na = "1"', '[dependencies]\na = "2"', 'dependency'],
  ['Cargo.toml', '[package]\ndescription = "a"', '[package]\ndescription = "b"', 'nothing'],
  ['pyproject.toml', '[project]\ndependencies = [\n  "a",\n]', '[project]\ndependencies = [\n  "b",\n]', 'dependency'],
  ['pyproject.toml', '[tool.ruff]\nfix = true', '[tool.ruff]\nfix = false', 'nothing'],
])('of what a lockfile records, %s: %j to %j changes %s', (path, before, after, expected) => {
  expect(lockedChange(editedFile(path, before, after))).toBe(expected);
});

const text = fc
  .array(fc.constantFrom('a', 'b', 'c', 'd', '', '  e'), { maxLength: 14 })
  .map((lines) => lines.map((line) => `${line}\n`).join(''));

test('hunks turn the old text into the new, with any amount of context', () => {
  const applies = (before, after, context) => {
    expect(applyHunks(before, structuredPatch('a', 'a', before, after, '', '', { context }).hunks)).toBe(after);
  };
  fc.assert(fc.property(text, text, fc.integer({ min: 0, max: 3 }), applies), { seed: 1, numRuns: 300 });
  expect(applyHunks('a\n', [{ oldStart: 1, newStart: 1, lines: ['-b', '+c'] }])).toBeUndefined();
});

test('blocks turn the old text into the new, at the lines that they give', () => {
  const rebuilds = (before, after) => {
    const lines = before === '' ? [] : before.split('\n');
    for (const { line, removed, added } of blocksBetween({ before, after })) {
      expect(lines.splice(line - 1, removed.length, ...added)).toEqual(removed);
    }
    expect(lines.join('\n')).toBe(after);
  };
  fc.assert(fc.property(text, text, rebuilds), { seed: 1, numRuns: 300 });
});
