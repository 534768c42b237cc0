import { describe, expect, test } from 'vitest';
import { isFairHabit } from '../../src/content/grounds/ground.js';
import { nameOf } from '../../src/content/names.js';
import { describeReason } from '../../src/gate/wording.js';
import { cloneOf } from '../support/mining.js';
import { times } from '../support/scripted.js';
import { check, checkedOut } from './project.js';

const GROUNDS = /^(?:un\w+-name|retired-name|missing-entry|shared-line|shared-text|new-(?:branch|version|snapshot))$/;

/** The files have changed together three times, and `edits` replace texts. */
function edited(files, edits) {
  const touched = (n) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text + '\n'.repeat(n)]));
  // In a younger repository, the artifact's warnings would stand instead.
  const others = times(200, (n) => ({ files: { 'notes.txt': `${n}\n` } }));
  const repo = checkedOut([...others, ...[3, 2, 1, 0].map((n) => ({ files: touched(n) }))]);
  return repo.write(
    Object.fromEntries(Object.entries(edits).map(([path, [old, next]]) => [path, files[path].replace(old, next)])),
  );
}

/** The ground for `partner`, in words. */
async function groundFor(partner, files, edits) {
  const { related } = await check(edited(files, edits));
  const reason = related.find(({ path }) => path === partner).reasons.find(({ kind }) => GROUNDS.test(kind));
  return reason && describeReason(reason);
}

/** Checks `paths` with the threshold at `share` of the score of `partner`. */
async function checkAtShare(repo, partner, paths, share) {
  const { score } = (await check(repo)).related.find(({ path }) => path === partner);
  repo.write({ '.agents/workspace-miner.json': { warnThreshold: Math.floor(100 * share * score) / 100 } });
  return check(repo, { paths });
}

/** Whether `partner` is warned of at a threshold just under its score, which takes a ground. */
async function warnsAtOwnScore(repo, partner, paths) {
  return (await checkAtShare(repo, partner, paths, 0.98)).findings.some((finding) => finding.partner === partner);
}

describe('the ground that an edit gives for another file', () => {
  const c = {
    'net.c': 'int net_open(int port)\n{\n  return state.open_count + state.last_port;\n}\n',
    'net.h': 'struct net_state {\n  int open_count;\n  int last_port;\n};\nint net_open(int port);\n',
  };
  const ts = {
    'src/cart.ts':
      "import { taxOf } from './tax.js';\nexport function totalOf(items) {\n  return sumOf(items) + taxOf(items);\n}\n",
    'src/tax.ts': 'export function taxOf(items) {\n  return items.legacyRate * 2;\n}\n',
    'test/tax.test.ts': "test('tax', () => {\n  expect(taxOf([])).toBe(legacyRate);\n});\n",
    'test/__snapshots__/tax.test.ts.snap': 'exports[`tax 1`] = `0`;\n',
  };
  const lists = {
    'options.js': 'const options = {\n  hideBanner: 1,\n  maxWidth: 2,\n  useColour: 3,\n};\n',
    'docs/options.md': '# Options\n`hideBanner`\n`maxWidth`\n`useColour`\n',
  };
  const twins = {
    'disk.js': 'function save() {\n  writeAll(buffer, buffer.length - 1);\n}\n',
    'cloud.js': 'function send() {\n  open();\n  writeAll(buffer, buffer.length - 1);\n}\n',
  };
  const versions = {
    'package.json': '{\n  "version": "1.4.0",\n  "dependencies": {\n    "left-pad": "2.0.0"\n  }\n}\n',
    'CHANGELOG.md': '# Changes\n## 1.4.0\nFaster.\n',
  };
  const rule = {
    'lib/semi.js': "export function semi(options) {\n  warn('Missing a semicolon here', options.lastLine);\n}\n",
    'docs/semi.md': '# semi\n',
    'test/semi.test.js': "expect(run()).toBe('Missing a semicolon here');\n",
  };
  const helper = {
    'app.js': "import { startServer } from './serve.js';\nstartServer(80);\nrun();\n",
    'serve.js': 'export function startServer(port) {\n}\n',
  };
  const python = {
    'shop/__init__.py': '',
    'shop/app.py': 'import typing as t\nimport importlib.util\nfrom shop.wrappers import Request\n',
    'shop/wrappers.py': 'class Request:\n    pass\n',
    'shop/typing.py': 'Name = str\n',
    'shop/util.py': 'def slug():\n    pass\n',
  };
  const java = {
    'src/org/shop/Cart.java': 'package org.shop;\nimport org.shop.tax.Rates;\nclass Cart {\n}\n',
    'src/org/shop/tax/Rates.java': 'package org.shop.tax;\nclass Rates {\n}\n',
  };
  const casting = (source) => ({
    'cart/cart.go': `package cart\n\nimport (\n\t"${source}"\n)\n`,
    'text/cast/cast.go': 'package cast\n',
  });
  const go = (name) => `package ${name}\n\nimport (\n\t"github.com/shop/money/rounding"\n)\n`;

  test.each([
    [
      'net.c:5 defines net_close, which no header declares',
      'net.h',
      c,
      { 'net.c': [/$/, 'void net_close(void)\n{\n}\n'] },
    ],
    [
      'net.c:3 names retry_count, which nothing in the repository defines',
      'net.h',
      c,
      { 'net.c': [';', ' + state.retry_count;'] },
    ],
    ['net.h:6 adds net_close, which nothing else names', 'net.c', c, { 'net.h': [/$/, 'void net_close(void);\n'] }],
    [
      'src/cart.ts:1 names dutyOf, which nothing in the repository defines',
      'src/tax.ts',
      ts,
      { 'src/cart.ts': [/taxOf/g, 'dutyOf'] },
    ],
    [
      'src/tax.ts:2 adds a branch',
      'test/tax.test.ts',
      ts,
      { 'src/tax.ts': ['  return', '  if (items.length === 0) return 0;\n  return'] },
    ],
    [
      'test/tax.test.ts:2 still names legacyRate, which this change drops',
      'test/tax.test.ts',
      ts,
      { 'src/tax.ts': ['items.legacyRate', '3'] },
    ],
    [
      'test/tax.test.ts:3 adds a call of toMatchSnapshot',
      'test/__snapshots__/tax.test.ts.snap',
      ts,
      { 'test/tax.test.ts': ['});', '  expect(1).toMatchSnapshot();\n});'] },
    ],
    [
      'docs/options.md:4 has useColour but not keepLogs, which this change adds beside it',
      'docs/options.md',
      lists,
      { 'options.js': ['};', '  keepLogs: 4,\n};'] },
    ],
    [
      'cloud.js:3 still has a line that this change edits: writeAll(buffer, buffer.length - 1);',
      'cloud.js',
      twins,
      { 'disk.js': [' - 1', ''] },
    ],
    [
      'net.h:6 names net_close, which nothing in the repository defines',
      'net.c',
      { ...c, 'main.c': 'int main(void)\n{\n}\n' },
      { 'net.h': [/$/, 'void net_close(void);\n'], 'main.c': ['{', '{\n  net_close();'] },
    ],
    [
      'b.go:1 still names noListFilter, which this change drops',
      'b.go',
      { 'a.go': 'var (\n\tnoListFilter = makeFilter()\n)\n', 'b.go': 'var _ = walk(noListFilter)\n' },
      { 'a.go': ['noListFilter', 'neverListFilter'] },
    ],
    ['package.json:2 brings in version 1.5.0', 'CHANGELOG.md', versions, { 'package.json': ['1.4', '1.5'] }],
    [
      'package.json:2 brings in version 1.4.0-beta.2',
      'CHANGELOG.md',
      versions,
      { 'package.json': ['1.4.0', '1.4.0-beta.2'] },
    ],
    ['CHANGELOG.md:2 brings in version 1.5.0', 'package.json', versions, { 'CHANGELOG.md': ['\n', '\n## 1.5.0\n'] }],
    [
      'docs/semi.md:2 names omitLastInBlock, which nothing in the repository defines',
      'lib/semi.js',
      rule,
      { 'docs/semi.md': [/$/, '* `"omitLastInBlock": true` allows it.\n'] },
    ],
    [
      'test/semi.test.js:1 still has a text that this change edits: Missing a semicolon here',
      'test/semi.test.js',
      rule,
      { 'lib/semi.js': [/ {2}warn.*\n/, ''] },
    ],
    ['serve.js:1 still names startServer, which this change drops', 'serve.js', helper, { 'app.js': [/.*\n.*\n/, ''] }],
    [
      'shop/app.py:4 names BaseRequest, which nothing in the repository defines',
      'shop/wrappers.py',
      python,
      { 'shop/app.py': [/$/, 'from shop.wrappers import BaseRequest\n'] },
    ],
    [
      'src/org/shop/Cart.java:4 names REDUCED_RATE, which nothing in the repository defines',
      'src/org/shop/tax/Rates.java',
      java,
      { 'src/org/shop/Cart.java': ['}', '  { pay(Rates.REDUCED_RATE); }\n}'] },
    ],
    [
      'cart/cart.go:6 names ToCents, which nothing in the repository defines',
      'text/cast/cast.go',
      casting('example.com/shop/text/cast'),
      { 'cart/cart.go': [/$/, 'var _ = cast.ToCents(1)\n'] },
    ],
    [
      'lib/semi.js:5 adds a branch',
      'docs/semi.md',
      rule,
      {
        'lib/semi.js': [
          '  warn',
          '  const schema = {\n    omitLast: false,\n  };\n  if (options.omitLast) return;\n  warn',
        ],
      },
    ],
  ])('%s', async (words, partner, files, edits) => {
    expect(await groundFor(partner, files, edits)).toBe(words);
  });

  test.each([
    ['only the body of a function changes', 'net.h', c, { 'net.c': [' + ', ' - '] }],
    ['the new function is static', 'net.h', c, { 'net.c': [/$/, 'static void net_close(void)\n{\n}\n'] }],
    [
      'the name comes from a library',
      'src/tax.ts',
      ts,
      { 'src/cart.ts': [/^/, "import { formatMoney } from 'money';\n"] },
    ],
    [
      'the function is static on the line above',
      'net.h',
      c,
      { 'net.c': [/$/, 'static void\nnet_close(void)\n{\n}\n'] },
    ],
    ['a package is named like our file', 'src/tax.ts', ts, { 'src/cart.ts': [/^/, "import { dutyOf } from 'tax';\n"] }],
    [
      "a library's module is named like ours",
      'shop/wrappers.py',
      python,
      { 'shop/app.py': [/$/, 'from werkzeug.wrappers import BaseRequest\n'] },
    ],
    ['a standard module has an alias', 'shop/typing.py', python, { 'shop/app.py': [/$/, 'F = t.TypeVar("F")\n'] }],
    [
      'a standard module has parts',
      'shop/util.py',
      python,
      { 'shop/app.py': [/$/, 'importlib.util.find_spec("a")\n'] },
    ],
    [
      "a library's class is named like ours",
      'src/org/shop/tax/Rates.java',
      java,
      { 'src/org/shop/Cart.java': [/org.shop.tax(.*\n.*\n)/, 'com.bank.tax$1  { pay(Rates.REDUCED_RATE); }\n'] },
    ],
    [
      "a library's package is named like ours",
      'text/cast/cast.go',
      casting('github.com/spf13/cast'),
      { 'cart/cart.go': [/$/, 'var _ = cast.ToCents(1)\n'] },
    ],
    [
      'the class comes with the language',
      'lib/b.rb',
      {
        'lib/a.rb': 'Base64.strict_decode64(a)\nBase64.strict_encode64(a)\n',
        'lib/b.rb': 'Base64.strict_encode64(Base64.strict_decode64(b))\n',
      },
      { 'lib/a.rb': [/$/, 'Base64.urlsafe_decode64(a)\n'] },
    ],
    [
      'a pinned dependency moves on',
      'requirements/tests.txt',
      { 'requirements/docs.txt': 'babel==2.10.1\n', 'requirements/tests.txt': 'pytest==7.0.0\n' },
      { 'requirements/docs.txt': ['10.1', '10.3'] },
    ],
    [
      'the other file does not know the part whose version it is',
      'ci/b.yml',
      { 'ci/a.yml': 'env:\n  ZLIB_VERSION: 1.2.0\n', 'ci/b.yml': 'env:\n  CC: gcc\n' },
      { 'ci/a.yml': ['1.2', '1.3'] },
    ],
    [
      'one test gains a value beside those of another',
      'test/b.test.js',
      { 'test/a.test.js': lists['options.js'], 'test/b.test.js': 'run(hideBanner, maxWidth, useColour);\n' },
      { 'test/a.test.js': ['};', '  keepLogs: 4,\n};'] },
    ],
    [
      '"if" stands in a message',
      'test/tax.test.ts',
      ts,
      { 'src/tax.ts': ['  return', '  log("Ask if in doubt");\n  return'] },
    ],
    [
      'a branch moves from another file',
      'test/tax.test.ts',
      { ...ts, 'src/old.ts': 'if (items.length === 0) return 0;\nrun();\n' },
      { 'src/tax.ts': ['  return', '  if (items.length === 0) return 0;\n  return'], 'src/old.ts': [/.*\n/, ''] },
    ],
    [
      'a fix adds a branch but no option',
      'docs/semi.md',
      rule,
      { 'lib/semi.js': ['  warn', '  if (options.lastLine < 1) return;\n  warn'] },
    ],
    [
      'the new entry is a local variable',
      'docs/options.md',
      { ...lists, 'options.js': 'show([\n  hideBanner,\n  maxWidth,\n  useColour,\n]);\n' },
      { 'options.js': [']);', '  keepLogs,\n]);\n  var keepLogs;'] },
    ],
    [
      'the other file is no program, and so defines nothing',
      'src/tax.xml',
      { 'src/cart.ts': ts['src/cart.ts'], 'src/tax.xml': '<rates/>\n' },
      { 'src/cart.ts': [/taxOf/g, 'dutyOf'] },
    ],
    [
      'a lockfile replaces a name',
      'README.md',
      { 'go.sum': 'example.com/left-pad v1.0.0\n', 'README.md': 'Uses left-pad.\n' },
      { 'go.sum': ['left-pad', 'right-pad'] },
    ],
    [
      'one test renames data that another has too',
      'test/b.test.js',
      { 'test/a.test.js': 'run("makeTitle");\n', 'test/b.test.js': 'see(makeTitle);\n' },
      { 'test/a.test.js': ['makeTitle', 'makeHeading'] },
    ],
    ['the edit adds no branch', 'test/tax.test.ts', ts, { 'src/tax.ts': ['2;', '2.0;'] }],
    ['an entry only changes its value', 'docs/options.md', lists, { 'options.js': ['2', '5'] }],
    [
      'a page adds an entry, and the other file is code',
      'lib/net.js',
      { 'docs/a.md': '- hideBanner\n- maxWidth\n', 'lib/net.js': 'use(hideBanner, maxWidth);\n' },
      { 'docs/a.md': [/$/, '- keepLogs\n'] },
    ],
    ['the version is that of a dependency', 'CHANGELOG.md', versions, { 'package.json': ['2.0.0', '2.1.0'] }],
    ['a changelog rewords a release', 'package.json', versions, { 'CHANGELOG.md': ['1.4.0', '1.4.0 (LTS)'] }],
    [
      'the name is an alias',
      'src/tax.ts',
      ts,
      { 'src/cart.ts': [/^/, "import { taxOf as levyOf } from './tax.js';\n"] },
    ],
    [
      'the name is of the standard library',
      'image.go',
      { 'draw.go': 'import (\n\t"image"\n)\n', 'image.go': 'package shop\n' },
      { 'draw.go': [/$/, 'var _ = image.NewGray()\n'] },
    ],
    ['the name is of the environment', 'net.h', c, { 'net.c': ['{', '{\n#ifdef NET_TRACE\n#endif'] }],
    [
      'the shared line is an import',
      'b.go',
      { 'a.go': go('a'), 'b.go': go('b') },
      { 'a.go': ['money/rounding', 'cash/rounding'] },
    ],
    [
      'the shared line declares a variable',
      'b.c',
      { 'a.c': '{\n  unsigned char error_buffer[256];\n}\n', 'b.c': '{\n\n  unsigned char error_buffer[256];\n}\n' },
      { 'a.c': ['256', '512'] },
    ],
    ['the shared line gives way to other code', 'cloud.js', twins, { 'disk.js': [/writeAll.*/, 'done = 1;'] }],
    [
      'each file has its own function of that name',
      'serve.js',
      { ...helper, 'app.js': 'function startServer(port) {\n}\n' },
      { 'app.js': ['startServer(port)', 'begin()'] },
    ],
  ])('is none when %s', async (_, partner, files, edits) => {
    expect(await groundFor(partner, files, edits)).toBeUndefined();
  });

  test('is none when a text goes with the code around it, and the files seldom change together', async () => {
    const source = (call) => `function send(res) {\n${call}  res.flush();\n  res.end(a);\n}\n`;
    const files = { 'a.js': source("  res.type('text/event-stream');\n"), 'b.js': "accept('text/event-stream');\n" };
    const alone = times(200, (n) => ({ files: { 'notes.txt': `${n}\n` } }));
    const project = checkedOut([{ files: { 'b.js': files['b.js'] } }, ...alone, { files }]);
    const warns = (call) =>
      warnsAtOwnScore(cloneOf(project).write({ 'a.js': source(call).replace('end(a)', 'end(b)') }), 'b.js', ['a.js']);
    expect([await warns("  res.type('text/plain-stream');\n"), await warns('')]).toEqual([true, false]);
  });

  test('is none when a text only moves to a constant in another file', async () => {
    const isWarned = async (text) => {
      const edits = {
        'lib/semi.js': [/'.*'/, 'NO_SEMI'],
        'lib/texts.js': [/$/, `export const NO_SEMI = '${text}';\n`],
      };
      return warnsAtOwnScore(
        edited({ ...rule, 'lib/texts.js': 'export {};\n' }, edits),
        'test/semi.test.js',
        Object.keys(edits),
      );
    };
    expect([await isWarned('Add a semicolon'), await isWarned('Missing a semicolon here')]).toEqual([true, false]);
  });
});

test('a habit leads from a source file to a page or a changelog, and not from a test', () => {
  const leads = (from, to) => isFairHabit(nameOf(`a.${from}`, from), nameOf(`b.${to}`, to), 0.9);
  expect(['docs', 'changelog'].map((to) => [leads('production', to), leads('test', to)])).toEqual([
    [true, false],
    [true, false],
  ]);
});

test('without a ground, a warning takes a higher score', async () => {
  const source = (n) => `export function taxOf(items) {\n${times(n, (at) => `  total += rate(${at});\n`).join('')}}\n`;
  const withTest = (n) => ({
    files: { 'src/tax.js': source(n), ...(n % 3 > 0 && { 'test/tax.test.js': `check(${n});\n` }) },
  });
  const project = checkedOut(times(210, withTest));
  const verdictAt = async (text, share) => {
    const repo = cloneOf(project).write({ 'src/tax.js': text });
    return (await checkAtShare(repo, 'test/tax.test.js', ['src/tax.js'], share)).action;
  };
  const branching = source(209).replace('}', '  if (items.length === 0) return 0;\n}');
  expect([
    await verdictAt(branching, 0.98),
    await verdictAt(source(210), 0.98),
    await verdictAt(source(210), 0.14),
  ]).toEqual(['warn', 'none', 'warn']);
});
