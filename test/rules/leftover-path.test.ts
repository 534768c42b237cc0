import { expect, test } from 'vitest';
import { check } from '../support/project.js';
import { times } from '../support/scripted.js';
import { alarmsIn, edited, ruleCases } from './cases.js';

const deleted = (title, path, other, text, ...asked) => [
  title,
  { [path]: 'one();\n', [other]: text },
  { [path]: null },
  ...asked,
];
const crowd = Object.fromEntries(times(160, (n) => [`far/${n}.js`, 'cleanup();\n']));
const SCRIPT = 'scripts/build-all.sh';
const money = { 'src/money.js': 'export const cents = 1;\n', 'src/main.ts': "import { cents } from './money.js';\n" };

ruleCases('leftover-path', {
  flags: [
    deleted('an import', 'src/util/retry.ts', 'src/main.ts', "\nimport './util/retry.js';\n", 'src/main.ts:2'),
    deleted('an import of a folder', 'src/retry/index.ts', 'src/main.ts', "\nimport './retry';\n", 'src/main.ts:2'),
    deleted('an import of Python', 'app/billing/tax.py', 'main.py', '\nimport app.billing.tax\n', 'main.py:2'),
    deleted('a package script', SCRIPT, 'package.json', `{\n  "all": "sh ./${SCRIPT}"\n}\n`, 'package.json:2'),
    deleted('a list of sources', 'lib/socket.c', 'lib/Makefile', 'SOURCES = \\\n  socket.c\n', 'lib/Makefile:2'),
    deleted('a path of Windows', 'tools/sign.bat', 'win/make.bat', '\ncall ..\\tools\\sign.bat\n', 'win/make.bat:2'),
    deleted(
      'a script at the root',
      'bootstrap.sh',
      'docs/install.md',
      '\nRun `bootstrap.sh` first.\n',
      'docs/install.md:2',
    ),
    deleted(
      'an emptied folder',
      'old/build.mk',
      '.github/workflows/ci.yml',
      "paths:\n  - 'old/**'\n",
      '.github/workflows/ci.yml:2',
    ),
    deleted('a link', 'docs/setup.md', 'README.md', '# Read\nSee [it](docs/setup.md).\n', 'README.md:2'),
    deleted(
      'a link to the main branch',
      SCRIPT,
      'README.md',
      `https://example.com/a/b/blob/main/${SCRIPT}\n`,
      'README.md:1',
    ),
    [
      'a module with a common name',
      { 'src/cleanup.js': 'one();\n', 'src/main.js': "import './cleanup.js';\n", ...crowd },
      { 'src/cleanup.js': null },
      'src/main.js:1',
    ],
  ],
  passes: [
    ['a file that changes its ending', money, { 'src/money.js': null, 'src/money.ts': money['src/money.js'] }],
    [
      'a file that becomes a folder',
      { ...money, 'src/main.ts': "import './money';\n" },
      { 'src/money.js': null, 'src/money/index.js': 'export {};\n' },
    ],
    [
      'a file that is now made from a template',
      { 'lib/config.h': 'int a;\n', 'lib/a.c': '#include "config.h"\n' },
      { 'lib/config.h': null, 'lib/config.h.in': 'int @A@;\n' },
    ],
    [
      'a folder that keeps a file, or a word that is no path',
      { 'old/a.mk': 'a\n', 'old/sub/b.mk': 'b\n', 'past/c.mk': 'c\n', 'ci.yml': "- 'old/**'\n- past\n" },
      { 'old/a.mk': null, 'past/c.mk': null },
    ],
    [
      'a namesake in another folder',
      { 'a/retry.js': 'one();\n', 'b/retry.js': 'two();\n', 'b/main.js': "import './retry.js';\n" },
      { 'a/retry.js': null },
    ],
    deleted(
      'a folder of fragments that a release empties',
      'news/12.bugfix.rst',
      'pyproject.toml',
      'directory = "news/"\n',
    ),
    deleted('a file of the product’s users', '.app/cleanup.json', 'README.md', 'Edit ~/.app/cleanup.json.\n'),
    deleted('a link that is pinned to a tag', SCRIPT, 'README.md', `https://example.com/a/b/blob/v1.0.0/${SCRIPT}\n`),
    deleted('an alias of a framework', 'src/app/environment/index.js', 'a.js', "import '$app/environment';\n"),
    deleted('a comment', SCRIPT, 'Makefile', `# once ${SCRIPT}\n`),
    ...[
      'CHANGELOG.md',
      'site/_posts/2019-03-04-a.md',
      'docs/archive/call.md',
      'docs/releases/v1.0.md',
      'site/versioned_docs/version-1.0/a.md',
    ].map((page) => deleted(`the record ${page}`, SCRIPT, page, `Run \`${SCRIPT}\`.\n`)),
  ],
});

test('a file that leaves git and is now ignored is not gone', async () => {
  const repo = edited(money, { '.gitignore': '/src/money.js\n' });
  repo.git('rm', '-q', '--cached', 'src/money.js');
  repo.git('add', '.gitignore');
  expect([await alarmsIn(repo), await alarmsIn(repo, { staged: true })]).toEqual([[], []]);
});

test('a move says where to', async () => {
  const { findings } = await check(edited(money, { 'src/money.js': null, 'src/cash.js': money['src/money.js'] }));
  expect(findings.map(({ reasons }) => reasons)).toEqual([
    [{ kind: 'removed-path', path: 'src/main.ts', line: 1, text: 'src/money.js', replacement: 'src/cash.js' }],
  ]);
});

ruleCases('leftover-path', {
  flags: [],
  passes: [
    [
      'hidden settings that every user has',
      {
        '.tool/settings.json': '{}\n',
        'src/hint.js': "say('Edit .tool/settings.json');\n",
        'docs/use.md': 'Edit `.tool/settings.json`.\n',
      },
      { '.tool/settings.json': null },
    ],
    [
      "a fixture that ends like the product's import",
      {
        'test/fixtures/utils/dates.js': 'a();\n',
        'src/main.js': "import '#app/utils/dates.js';\nimport 'utils/dates.js';\n",
      },
      { 'test/fixtures/utils/dates.js': null },
    ],
  ],
});
