import { expect, test } from 'vitest';
import { check } from '../support/project.js';
import { times } from '../support/scripted.js';
import { alarmsIn, edited, ruleCases } from './cases.js';

const user = "import { parseArgs } from './args.js';\n\nparseArgs([]);\n";
const args = '// Reads the flags.\nexport function parseArgs(argv) {\n  return argv;\n}\n';
const pair = { 'args.js': args, 'main.js': user };
const renamed = { 'args.js': ['parseArgs', 'readFlags'] };
const many = (count, text) => Object.fromEntries(times(count, (n) => [`far/${n}.js`, text]));
/** A file loses all that it has, and another keeps a line. */
const dropped = (title, path, text, other, use, ...asked) => [
  title,
  { [path]: text, [other]: use },
  { [path]: 'other();\n' },
  ...asked,
];
const inCore = 'packages/core/src/flags/reader.js';
const fromApp = (text) => [{ [inCore]: args, 'packages/app/main.js': text }, { [inCore]: renamed['args.js'] }];
const cache = 'package p\n\ntype Cache struct {\n}\n';
const usesCache = (from) => `import "a.org/shop/${from}"\nvar c ${from}.Cache\n`;
const caches = { 'disk/a.go': cache, 'memory/a.go': cache, 'one.go': usesCache('disk'), 'two.go': usesCache('memory') };
const store = 'export class Store {\n  readItem(key) {\n    return key;\n  }\n}\n';
const pool = 'class Pool:\n    def __init__(self, max_spare=20):\n        self.spare = max_spare\n';
const errors = { 'lib/errors.py': 'class CookieClash(Exception):\n    pass\n' };
const errorRenamed = { 'lib/errors.py': ['CookieClash', 'AmbiguousCookie'] };
const table = `const cases = [\n${"  {\n    messageId: 'x',\n  },\n".repeat(8000)}];\n`;

ruleCases('leftover-name', {
  flags: [
    ['an import of a renamed function', pair, renamed, 'main.js:1'],
    [
      'each way to require a renamed export of CommonJS',
      {
        'args.js': 'exports.parseArgs = function (argv) {};\nexports.all = (lists) => lists.map(exports.one);\n',
        'a.js': "var parseArgs = require('./args').parseArgs;\n",
        'b.js': "run(require('./args').parseArgs([]));\n",
        'c.js': "const args = require('./args');\nargs.parseArgs([]);\n",
        'd.js': "const { parseArgs } = require('./args');\n",
      },
      renamed,
      'a.js:1',
      'b.js:1',
      'c.js:2',
      'd.js:1',
    ],
    [
      'an import of a function that is no longer exported',
      pair,
      { 'args.js': ['export function', 'export {};\nfunction'] },
      'main.js:1',
    ],
    [
      'an import of a function that has moved',
      pair,
      { 'args.js': 'export const a = 1;\n', 'flags.js': args },
      'main.js:1',
    ],
    [
      'an import through a barrel',
      { ...pair, 'all.js': "export * from './args.js';\n", 'main.js': user.replace('args.js', 'all.js') },
      renamed,
      'main.js:1',
    ],
    [
      'a member of the whole module',
      { ...pair, 'main.js': "import * as lib from './args.js';\nlib.parseArgs();\n" },
      renamed,
      'main.js:2',
    ],
    [
      'an import from the package',
      ...fromApp("import {\n  parseArgs,\n  other,\n} from '@shop/shop-core';\n"),
      'packages/app/main.js:2',
    ],
    [
      'a use in the same file',
      { 'args.js': `${args}parseArgs([]);\n` },
      { 'args.js': ['function parseArgs', 'function readFlags'] },
      'args.js:5',
    ],
    dropped(
      'a function of Python',
      'a.py',
      'def load_config(path):\n    pass\n',
      'b.py',
      '\nfrom a import load_config\n',
      'b.py:2',
    ),
    dropped('a macro', 'a.c', '#define MAX_RETRIES 3\n', 'b.c', 'int x;\nint y = MAX_RETRIES;\n', 'b.c:2'),
    dropped(
      'a prototype',
      'a.c',
      'int open_socket(int port)\n{\n}\n',
      'a.h',
      '#pragma once\nint open_socket(int port);\n',
      'a.h:2',
    ),
    dropped(
      'a class of TypeScript',
      'a.ts',
      'export class RetryPolicy extends Base {\n}\n',
      'b.ts',
      '\nnew RetryPolicy();\n',
      'b.ts:2',
    ),
    dropped(
      'a class of Java',
      'A.java',
      'class RetryPolicy implements Policy {\n}\n',
      'B.java',
      'class B {\n  Object o = new RetryPolicy();\n}\n',
      'B.java:2',
    ),
    dropped(
      'a struct of Rust',
      'src/a.rs',
      'pub struct RetryPolicy {\n}\n',
      'src/b.rs',
      '\nuse crate::a::RetryPolicy;\n',
      'src/b.rs:2',
    ),
    dropped(
      'a function without a grammar',
      'a.kt',
      'fun loadConfig() {\n}\n',
      'b.kt',
      '\nval c = loadConfig()\n',
      'b.kt:2',
    ),
    [
      'a method of Go',
      { 'a.go': 'func (s *Server) ListenAll() {\n}\n', 'b.go': 'package b\nvar _ = s.ListenAll()\n' },
      { 'a.go': ['ListenAll', 'Listen'] },
      'b.go:2',
    ],
    [
      'a method, where its class is named',
      { 'store.js': store, 'b.js': "import { Store } from './store.js';\nnew Store().readItem(1);\n" },
      { 'store.js': ['readItem', 'get'] },
      'b.js:2',
    ],
    ['a plain name of Go, by its package', caches, { 'disk/a.go': ['Cache', 'Store'] }, 'one.go:2'],
    [
      'a keyword argument, but not a library’s',
      { 'pool.py': pool, 'a.py': 'wire.Open(max_spare=1)\n', 'docs/a.md': '\nPool(max_spare=5)\n' },
      { 'pool.py': ['max_spare', 'max_idle'] },
      'docs/a.md:2',
    ],
    [
      'a key of a schema',
      {
        'schema.ts': 'const schema = {\n  hideBanner: {\n    type: 1,\n  },\n};\n',
        'app.ts': '\nif (settings.hideBanner) run();\n',
      },
      { 'schema.ts': 'const schema = {};\n' },
      'app.ts:2',
    ],
    [
      'a renamed key, but not in the changelog',
      {
        'config.yml': 'ui:\n  hideBanner: true\n',
        'docs/ui.md': 'Set hideBanner.\n',
        'ui.js': 'ui.hideBanner;\n',
        'CHANGELOG.md': 'Added hideBanner.\n',
      },
      { 'config.yml': ['hideBanner', 'hideLogo'] },
      'ui.js:1',
      'docs/ui.md:1',
    ],
    [
      'one mention of two in a page that is edited',
      { ...errors, 'docs/a.md': '* CookieClash\n\n\n::: lib.CookieClash\n' },
      { ...errorRenamed, 'docs/a.md': ['lib.CookieClash', 'lib.AmbiguousCookie'] },
      'docs/a.md:1',
    ],
    ['it though another module exports one too', { ...pair, 'old/args.js': args }, renamed, 'main.js:1'],
    [
      'it though a great many files have the word',
      { ...pair, ...many(450, 'tool.parseArgs();\n') },
      renamed,
      'main.js:1',
    ],
    [
      'it though stray files have the name',
      pair,
      { ...renamed, 'args.js.bak': args, 'wip.patch': `-${args}`, 'notes.txt': 'rename parseArgs\n' },
      'main.js:1',
    ],
    [
      'a new call of the old name too',
      { ...pair, 'b.js': 'run();\n' },
      { ...renamed, 'b.js': 'parseArgs(more);\n' },
      'b.js:1',
      'main.js:1',
    ],
    [
      'it after a table with one key thousands of times',
      { ...pair, 'args.js': table + args },
      { 'args.js': 'export const cases = [];\n' },
      'main.js:1',
    ],
    ['it in a file with a NUL', { ...pair, 'args.js': `${args}const end = "\0";\n` }, renamed, 'main.js:1'],
    ...['größeBerechnen', 'разобрать', '计算总数'].map((name) => [
      `the name ${name}`,
      { 'args.js': args.replace('parseArgs', name), 'main.js': user.replaceAll('parseArgs', name) },
      { 'args.js': [name, 'readFlags'] },
      'main.js:1',
    ]),
  ],
  passes: [
    ['when every use follows', pair, { ...renamed, 'main.js': ['parseArgs', 'readFlags'] }],
    ['a move that the old module passes on', pair, { 'args.js': "export * from './flags.js';\n", 'flags.js': args }],
    [
      'a use of a namesake in another package',
      { ...pair, 'old/args.js': args, 'main.js': user.replace('./', './old/') },
      renamed,
    ],
    ['an import from a library', ...fromApp("import { parseArgs } from 'node:util';\n")],
    ['a library’s member', { ...pair, 'main.js': 'util.parseArgs();\n' }, renamed],
    ['a comment', { ...pair, 'main.js': '// once parseArgs\nrun();\n' }, renamed],
    ['a comment that only a parser can tell', { ...pair, 'main.js': 'run(1)/* parseArgs\nparseArgs() */\n' }, renamed],
    ['a longer name', { ...pair, 'main.js': 'parseArgsAgain();\nparse_args();\n' }, renamed],
    [
      'a definition inside a string',
      { 'a.js': 'const code = `\nfunction parseArgs() {}\n`;\n', 'b.js': 'parseArgs();\n' },
      { 'a.js': 'const code = 1;\n' },
    ],
    [
      'a method that a base class may have',
      { 'store.js': store.replace('Store', 'Store extends Map'), 'b.js': 'new Store().readItem(1);\n' },
      { 'store.js': ['readItem', 'get'] },
    ],
    [
      'a method of some other type',
      { 'store.js': store, 'b.js': 'disk.readItem(1);\n', 'docs/a.md': 'disk.readItem(1)\n' },
      { 'store.js': ['readItem', 'get'] },
    ],
    [
      'a type that Go has for another platform',
      { ...caches, 'disk/a_windows.go': cache },
      { 'disk/a.go': ['Cache', 'Store'] },
    ],
    [
      'a key in one test’s data',
      { 'test/a.test.js': 'const a = {\n  canonifyUrls: true,\n};\n', 'test/b.test.js': 'run(site.canonifyUrls);\n' },
      { 'test/a.test.js': ['canonifyUrls', 'keepUrls'] },
    ],
    ['a sentence about the past', { ...errors, 'docs/a.md': 'CookieClash was renamed in 2.0.\n' }, errorRenamed],
    ['a versioned page', { ...errors, 'site/versioned_docs/version-1.0/a.md': 'Catch CookieClash.\n' }, errorRenamed],
    [
      'a function of C that moves',
      { 'a.c': 'int net_open(int a,\n  int b)\n{\n}\n', 'b.c': 'int x;\n', 'a.h': 'int net_open(int a, int b);\n' },
      { 'a.c': 'int y;\n', 'b.c': 'int net_open(int a,\n  int b)\n{\n}\n' },
    ],
    dropped(
      'a macro that the build defines too',
      'a.h',
      '#define BUILDING_LIB\n',
      'CMakeLists.txt',
      'set(BUILDING_LIB 1)\n',
    ),
    dropped(
      'a macro that stood in for a missing one',
      'a.c',
      '#ifndef SIG_ERR\n#define SIG_ERR 1\n#endif\n',
      'b.c',
      'int a = SIG_ERR;\n',
    ),
    dropped(
      'a mere prototype',
      'a.c',
      'int IdnToAscii(int flags,\n  int size);\n',
      'b.c',
      'int a = IdnToAscii(1, 2);\n',
    ),
    dropped('a file that is named so', 'a.c', 'int tool_setopt(int a)\n{\n}\n', 'b.c', '#include "tool_setopt.h"\n'),
    dropped(
      'a name that Go keeps in its package',
      'a/a.go',
      'func applyOldConfig() {\n}\n',
      'b/b.go',
      'var _ = c.applyOldConfig()\n',
    ),
    dropped('a patch', 'a.h', '#define MAX_RETRIES 3\n', 'old.patch', '-use(MAX_RETRIES);\n'),
    dropped('a local variable', 'a.ts', 'function run() {\n  const fileName = 1;\n}\n', 'b.ts', 'use(fileName);\n'),
  ],
});

test('the finding gives both places and the new name', async () => {
  const repo = edited(pair, renamed);
  const { findings, assessments, related } = await check(repo);
  const reasons = [{ kind: 'removed-name', path: 'main.js', line: 1, text: 'parseArgs', replacement: 'readFlags' }];
  expect(findings).toEqual([
    { code: 'leftover-name', path: 'args.js', line: 2, partner: 'main.js', action: 'warn', score: 1, reasons },
  ]);
  expect([assessments[0].missingPartners, related[0].path]).toEqual([['main.js'], 'main.js']);
  expect(repo.cli(['check', '--mine']).stdout).toBe(
    'WARN args.js\n  Omits main.js: main.js:1 still names parseArgs, which this change renames to readFlags. [leftover-name]\n\nChecked 1 file: 1 with a warning.\n',
  );
});

test('every leftover is a finding, and the text counts those that it leaves out', async () => {
  const repo = edited({ 'args.js': args, ...many(30, user.replace('./', '../')) }, renamed);
  expect(await alarmsIn(repo)).toHaveLength(30);
  expect(repo.cli(['check', '--mine']).stdout).toContain('And 5 more');
});

const CI = '.github/workflows/ci.yml';
const make = { Makefile: 'assets:\n\tpack\n\nfonts:\n\tdraw\n', [CI]: 'steps:\n  - run: make -j2 assets\n' };
const scripts = {
  'package.json': '{\n  "scripts": {\n    "types": "tsc"\n  }\n}\n',
  [CI]: 'steps:\n  - run: pnpm types\n',
};
const options = {
  'cli.py': 'parser.add_argument("--dry-run")\nhome = os.getenv("KILN_HOME")\n',
  'README.md': 'Pass `--dry-run`.\n\n\nSet KILN_HOME.\n',
};

ruleCases('leftover-name', {
  flags: [
    ['a Make target that a workflow runs', make, { Makefile: ['assets', 'bundle'] }, `${CI}:2`],
    ['a package script that a workflow runs', scripts, { 'package.json': ['types', 'typecheck'] }, `${CI}:2`],
    ['a flag in a page', options, { 'cli.py': ['dry-run', 'no-write'] }, 'README.md:1'],
    ['a variable of the environment in a page', options, { 'cli.py': ['KILN_HOME', 'KILN_ROOT'] }, 'README.md:4'],
  ],
  passes: [
    [
      'a target whose name is a word of prose',
      { ...make, 'README.md': 'We make fonts.\n' },
      { Makefile: ['fonts', 'glyphs'] },
    ],
    [
      "another folder's target",
      { ...make, [CI]: 'steps:\n  - run: make -C web assets\n' },
      { Makefile: ['assets', 'bundle'] },
    ],
    [
      'a variable that other code reads',
      { ...options, 'db.py': 'os.getenv("KILN_HOME")\n' },
      { 'cli.py': ['KILN_HOME', 'KILN_ROOT'] },
    ],
  ],
});

const view = (body) => `class Base:\n    pass\n\n\nclass PageView(Base):\n${body}`;

ruleCases('leftover-name', {
  flags: [],
  passes: [
    [
      'a test that is named like a word of the product',
      { 'tests/eval.rs': 'fn early_return() {}\n', 'src/eval.rs': 'fn run() {\n    go(early_return);\n}\n' },
      { 'tests/eval.rs': ['early_return', 'returns'] },
    ],
    [
      'a parameter that becomes a field',
      {
        'view.py': view(
          '    def __init__(self, static_folder):\n        pass\n\n\nclass Other:\n    def __init__(self):\n        pass\n',
        ),
        'app.py': 'PageView(static_folder="x")\n',
      },
      { 'view.py': ['def __init__(self, static_folder):\n        pass', 'static_folder: str'] },
    ],
    [
      'a stand-in for a built-in error',
      { 'a.py': 'if old:\n    FileExistsError = OSError\n\nraise FileExistsError()\n' },
      { 'a.py': ['if old:\n    FileExistsError = OSError\n', ''] },
    ],
    [
      'what is required from a module that hands its exports to a helper',
      {
        'args.js': 'exports.parseArgs = function (argv) {};\nmixInto(exports);\n',
        'main.js': "var parseArgs = require('./args').parseArgs;\n",
      },
      renamed,
    ],
    [
      'a stand-in for a global',
      { 'a.js': "const FormData = require('form-data');\nnew FormData();\n" },
      { 'a.js': ["const FormData = require('form-data');\n", ''] },
    ],
    [
      'a parameter of a constructor that is now inherited',
      {
        'view.py': view('    def __init__(self, static_folder=None):\n        pass\n'),
        'app.py': 'PageView(static_folder="x")\n',
      },
      { 'view.py': view('    pass\n') },
    ],
  ],
});
