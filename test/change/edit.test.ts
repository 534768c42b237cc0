import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyHunks, editedFile, markCosmetic } from '../../src/change/edit.js';
import { blocksBetween } from '../../src/facts/blocks.js';

async function isCosmetic(file) {
  await markCosmetic([file]);
  return file.isCosmetic === true;
}

describe('an edit of only comments or white space', () => {
  test.each([
    ['a.ts', 'f(a, b);\n', '// why\nf(a, b); /* and\n so */\n'],
    ['a.ts', 'if (a) { b(); }', 'if (a) {\r\n\tb();\r\n}\r\n'],
    ['a.java', '/**\n * Old.\n */\nclass A {}', '/**\n * New, it\'s "so".\n */\nclass A {}'],
    ['a.c', 'int x=1;', 'int x = 1;  // one'],
    ['a.py', 'def f():\n    """Old."""\n    x=1', 'def f():\n    """New."""\n\n    x = 1  # one'],
    ['Makefile', 'a:\n\tb', '# build\na:\n\tb\n'],
    ['a.yml', 'a: 1', 'a: 1  # one'],
    ['a.sql', 'select 1', '-- one\nselect 1'],
    ['a.md', 'One two\nthree', '<!-- note -->\nOne two\nthree'],
    ['a.unknown', 'one two', 'one two\n\n'],
    ['a.json', '{"a":1}', '{ "a": 1 }'],
  ])('%s: %j to %j is one', async (path, before, after) => {
    expect(await isCosmetic(editedFile(path, before, after))).toBe(true);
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
    ['a.rb', 'q = <<~SQL\n  id = #{a}\nSQL\n', 'q = <<~SQL\n  id = #{b}\nSQL\n'],
    ['a.sh', 'cat <<E\n# one\nE\n', 'cat <<E\n# two\nE\n'],
    ['a.pl', 'print <<E;\n# one\nE\n', 'print <<E;\n# two\nE\n'],
    ['a.yml', 'a: |\n  # one\n', 'a: |\n  # two\n'],
    ['a.scss', '.a .b {}', '.a.b {}'],
    ['a.scss', '@import url(//a.org/v1);', '@import url(//a.org/v2);'],
    ['a.js', 's.split(/, /)', 's.split(/,/)'],
    ['a.js', 'function f() { return a }', 'function f() { return\na }'],
    ['a.properties', 'color = #ff0000', 'color = #00ff00'],
    ['a.c', '#define LIMIT (10)\n', '#define LIMIT(10)\n'],
    ['a.php', '<?php\n/** @IsGranted("ADMIN") */\nfunction a() {}', '<?php\n/** @IsGranted("ALL") */\nfunction a() {}'],
  ])('%s: %j to %j is none', async (path, before, after) => {
    expect(await isCosmetic(editedFile(path, before, after))).toBe(false);
  });

  test('a new file of comments is still a new file', async () => {
    expect(await isCosmetic(editedFile('a.ts', undefined, '// to do'))).toBe(false);
  });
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
