import { describe, expect, test } from 'vitest';
import { times } from '../support/scripted.js';
import { alarmsOn, check, checkedOut } from './project.js';

describe('a name that is removed or renamed', () => {
  const user = "import { parseArgs } from './args.js';\n\nparseArgs([]);\n";
  const args = (name) => `// Reads the flags.\nexport function ${name}(argv) {\n  return argv;\n}\n`;

  test('is shown where it is still used, with what replaced it', async () => {
    const repo = checkedOut([{ files: { 'args.js': args('parseArgs'), 'main.js': user } }]).write({
      'args.js': args('readFlags'),
    });
    const { action, findings, assessments, related } = await check(repo);
    const place = { kind: 'removed-name', path: 'main.js', line: 1, text: 'parseArgs', replacement: 'readFlags' };
    expect(findings).toEqual([
      {
        code: 'leftover-name',
        path: 'args.js',
        line: 2,
        partner: 'main.js',
        action: 'warn',
        score: 1,
        reasons: [place],
      },
    ]);
    expect([action, assessments[0].missingPartners, related[0].path]).toEqual(['warn', ['main.js'], 'main.js']);
    expect(repo.cli(['check', '--mine']).stdout).toContain(
      'main.js:1 still names parseArgs, which this change renames to readFlags',
    );
  });

  test.each([
    ['a.py', 'def load_config(path):\n    pass\n', 'b.py', 'x = 1\nload_config(x)\n'],
    ['a.c', '#define MAX_RETRIES 3\n', 'b.c', 'int x;\nint y = MAX_RETRIES;\n'],
    ['a.c', 'int open_socket(int port)\n{\n}\n', 'a.h', '#pragma once\nint open_socket(int port);\n'],
    ['a.go', 'func (s *Server) ListenAll() {\n}\n', 'b.go', 'package b\nvar _ = s.ListenAll()\n'],
    ['a.ts', 'export class RetryPolicy extends Base {\n}\n', 'b.ts', '\nnew RetryPolicy();\n'],
    ['A.java', 'class RetryPolicy implements Policy {\n}\n', 'B.java', '\nnew RetryPolicy();\n'],
    ['a.rs', 'pub struct RetryPolicy {\n}\n', 'b.rs', '\nuse crate::a::RetryPolicy;\n'],
    [
      'A.java',
      'class A {\n  public static int countItems(List<X> x) {\n  }\n}\n',
      'B.java',
      'class B {\n  int n = A.countItems(x);\n}\n',
    ],
    ['cli.js', "program\n  .option('--hide-banner', 'quiet')\n", 'docs/cli.md', '# Flags\nPass `--hide-banner`.\n'],
    [
      'schema.ts',
      'const schema = {\n  hideBanner: {\n    type: 1,\n  },\n};\n',
      'app.ts',
      '\nif (settings.hideBanner) run();\n',
    ],
  ])('in %s: %j', async (path, text, other, use) => {
    const [alarm, ...more] = await alarmsOn({ [path]: text, [other]: use }, { [path]: 'other();\n' });
    expect([alarm, more]).toEqual([expect.stringMatching(`^leftover-name ${path}:\\d+ -> ${other}:2$`), []]);
  });

  test.each([
    ["import {\n  parseArgs,\n  other,\n} from '@shop/shop-core';\n", 1],
    ["import { parseArgs } from '../../core/index.js';\n", 1],
    ['from core import parseArgs\n', 1],
    ["import { parseArgs } from 'node:util';\n", 0],
    ['from argparse import parseArgs\n', 0],
  ])('a short name that another package imports as %j draws %i', async (text, count) => {
    const path = 'packages/core/src/flags/reader.js';
    const files = { [path]: args('parseArgs'), 'packages/app/src/main.js': text };
    expect(await alarmsOn(files, { [path]: args('readFlags') })).toHaveLength(count);
  });

  const crowd = (text) => Object.fromEntries(times(160, (n) => [`far/away/${n}.js`, text]));

  test.each([
    ['another module exports one too', { 'old/args.js': args('parseArgs') }, user],
    ['a great many files have the word', crowd('tool.parseArgs();\n'), user],
    [
      'a module has a private one',
      { 'b.js': 'function parseArgs() {\n}\nexport const b = 1;\n' },
      'lib.parseArgs();\n',
    ],
    ['a test mocks it', { 'b.test.js': 'mock({\n  parseArgs: fn(),\n});\n' }, 'lib.parseArgs();\n'],
  ])('is shown though %s', async (_, files, main) => {
    const all = { 'args.js': args('parseArgs'), 'main.js': main, ...files };
    expect(await alarmsOn(all, { 'args.js': args('readFlags') })).toEqual(['leftover-name args.js:2 -> main.js:1']);
  });

  test('in Go, the package before a plain name says whose it is', async () => {
    const cache = 'type Cache struct {\n}\n';
    const use = (from) => `import "a.org/shop/${from}"\nvar c ${from}.Cache\n`;
    const files = { 'disk/a.go': cache, 'memory/a.go': cache, 'one.go': use('disk'), 'two.go': use('memory') };
    const edit = { 'disk/a.go': cache.replace('Cache', 'Store') };
    expect(await alarmsOn(files, edit)).toEqual(['leftover-name disk/a.go:1 -> one.go:2']);
    expect(await alarmsOn({ ...files, 'disk/a_windows.go': cache }, edit)).toEqual([]);
  });

  test('is found after a table that defines one key thousands of times', async () => {
    const table = "  {\n    messageId: 'x',\n  },\n".repeat(8000);
    const before = `const cases = [\n${table}];\n${args('parseArgs')}`;
    const files = { 'args.js': before, 'main.js': `${user}report(messageId);\n` };
    const after = `const cases = [\n  { ...more },\n];\n${args('readFlags')}`;
    expect(await alarmsOn(files, { 'args.js': after })).toEqual([expect.stringMatching(/-> main.js:1$/)]);
  });

  test('a renamed key is followed into the docs and the code, but not into the changelog', async () => {
    const files = {
      'config.yml': 'ui:\n  hideBanner: true\n',
      'docs/ui.md': 'Set hideBanner.\n',
      'ui.js': 'ui.hideBanner;\n',
      'CHANGELOG.md': 'Added hideBanner.\n',
    };
    expect(await alarmsOn(files, { 'config.yml': 'ui:\n  hideLogo: true\n' })).toEqual([
      'leftover-name config.yml:2 -> docs/ui.md:1',
      'leftover-name config.yml:2 -> ui.js:1',
    ]);
  });

  test.each([
    ['every use follows', {}, { 'main.js': user.replaceAll('parseArgs', 'readFlags') }],
    ['it moves to another file', {}, { 'flags.js': args('parseArgs') }],
    [
      'the use is of another definition',
      { 'old/args.js': args('parseArgs'), 'main.js': user.replace('./', './old/') },
      {},
    ],
    ['only a comment still has it', { 'main.js': '// once parseArgs\nrun();\n' }, {}],
    ['only a longer name has it', { 'main.js': 'parseArgsAgain();\nparse_args();\n' }, {}],
  ])('is no leftover when %s', async (_, files, edits) => {
    expect(
      await alarmsOn(
        { 'args.js': args('parseArgs'), 'main.js': user, ...files },
        { 'args.js': args('readFlags'), ...edits },
      ),
    ).toEqual([]);
  });

  test("is no leftover when it is a key in one test's data", async () => {
    const config = (key) => `const config = {\n  ${key}: true,\n};\n`;
    const alarmsIn = (path) =>
      alarmsOn(
        { [path]: config('canonifyPageUrls'), 'test/b.test.js': 'run(site.canonifyPageUrls);\n' },
        { [path]: config('keepPageUrls') },
      );
    expect(await alarmsIn('src/config.js')).toHaveLength(1);
    expect(await alarmsIn('test/a.test.js')).toEqual([]);
  });

  test.each([
    ['the build defines the macro too', 'a.h', '#define BUILDING_LIB\n', 'CMakeLists.txt', 'set(BUILDING_LIB 1)\n'],
    [
      'it is only a prototype',
      'a.c',
      'int WINAPI IdnToAscii(int flags,\n  int size);\n',
      'b.c',
      '  IdnToAscii(1, 2);\n',
    ],
    ['a file is named so', 'a.c', 'int tool_setopt(int a)\n{\n}\n', 'b.c', '#include "tool_setopt.h"\n'],
    ['Go keeps it in its package', 'a/a.go', 'func applyOldConfig() {\n}\n', 'b/b.go', 'var _ = c.applyOldConfig()\n'],
    ['an interface has it', 'a.go', 'func (c T) AnchorSuffix() string {\n}\n', 'b.go', '\tAnchorSuffix() string\n'],
    ['a comment of m4 has it', 'a.h', '#define MAX_RETRIES 3\n', 'configure.ac', 'dnl once MAX_RETRIES\n'],
    [
      'a variable is named like the key',
      'a.ts',
      'interface A {\n  moduleCache?: X\n}\n',
      'b.ts',
      '  let moduleCache: Y\n',
    ],
    ['a patch has it', 'a.h', '#define MAX_RETRIES 3\n', 'old.patch', '-use(MAX_RETRIES);\n'],
    ['release notes have it', 'a.h', '#define MAX_RETRIES 3\n', 'docs/news/1.0-relnotes.md', 'Adds MAX_RETRIES.\n'],
  ])('is no leftover when %s', async (_, path, text, other, use) => {
    expect(await alarmsOn({ [path]: text, [other]: use }, { [path]: 'other();\n' })).toEqual([]);
  });

  test('a local variable and a parameter are nobody else’s', async () => {
    const text = 'function run(\n  maxCount: number,\n) {\n  const fileName = 1;\n}\n';
    expect(
      await alarmsOn({ 'a.ts': text, 'b.ts': 'use(fileName, maxCount);\n' }, { 'a.ts': 'function run() {\n}\n' }),
    ).toEqual([]);
  });

  test('can be waived and silenced like any other finding', async () => {
    const repo = checkedOut([{ files: { 'args.js': args('parseArgs'), 'main.js': user } }]);
    repo.commit('Rename\n\nWorkspace-Waiver: main.js -- comes next', { 'args.js': args('readFlags') });
    expect((await check(repo, { commit: 'HEAD' })).findings).toMatchObject([
      { action: 'annotate', waived: { reason: 'comes next' } },
    ]);
    repo.git('reset', '-q', 'HEAD~1');
    expect(
      (await check(repo.write({ '.agents/workspace-miner.json': { silence: [['args.js', 'main.js']] } }))).findings,
    ).toEqual([]);
  });
});

describe('a file that is deleted or moved', () => {
  test.each([
    ['src/util/retry.ts', 'src/main.ts', "\nimport './util/retry.js';\n"],
    ['src/retry/index.ts', 'src/main.ts', "\nimport './retry';\n"],
    ['scripts/release.sh', 'package.json', '{\n  "release": "sh ./scripts/release.sh"\n}\n'],
    ['lib/socket.c', 'lib/Makefile', 'SOURCES = \\\n  socket.c\n'],
    ['app/billing/tax.py', 'main.py', '\nimport app.billing.tax\n'],
    ['tools/sign.bat', 'win/make.bat', '\ncall ..\\tools\\sign.bat\n'],
    ['bootstrap.sh', 'docs/install.md', '\nRun `bootstrap.sh` first.\n'],
    ['legacy/build.mk', '.github/workflows/ci.yml', "paths-ignore:\n  - 'legacy/**'\n"],
    ['docs/setup.md', 'README.md', '# Read\nSee [it](docs/setup.md).\n'],
  ])('%s is shown where %s still names it', async (path, other, text) => {
    expect(await alarmsOn({ [path]: 'one();\n', [other]: text }, { [path]: null })).toEqual([
      `leftover-path ${path}:1 -> ${other}:2`,
    ]);
  });

  test('with a common word for a name, a module is shown and data is not', async () => {
    const crowd = Object.fromEntries(times(160, (n) => [`far/${n}.js`, 'cleanup();\n']));
    const files = { 'src/cleanup.js': 'one();\n', 'src/main.js': "import './cleanup.js';\n", ...crowd };
    expect(await alarmsOn(files, { 'src/cleanup.js': null })).toEqual([
      'leftover-path src/cleanup.js:1 -> src/main.js:1',
    ]);
    const data = { '.app/cleanup.json': '{}\n', 'README.md': 'Edit ~/.app/cleanup.json.\n', ...crowd };
    expect(await alarmsOn(data, { '.app/cleanup.json': null })).toEqual([]);
  });

  test('a folder that keeps a file, or a word that is no path, is no leftover', async () => {
    const files = { 'old/a.mk': 'a\n', 'old/sub/b.mk': 'b\n', 'past/c.mk': 'c\n', 'ci.yml': "- 'old/**'\n- past\n" };
    expect(await alarmsOn(files, { 'old/a.mk': null, 'past/c.mk': null })).toEqual([]);
  });

  test('a move says where to, and a namesake elsewhere is another file', async () => {
    const files = {
      'a/retry.js': 'one();\n',
      'a/main.js': "import './retry.js';\n",
      'b/retry.js': 'two();\n',
      'b/main.js': "import './retry.js';\n",
    };
    const { findings } = await check(checkedOut([{ files }]).write({ 'a/retry.js': null, 'a/again.js': 'one();\n' }));
    expect(findings.map(({ reasons }) => reasons)).toEqual([
      [{ kind: 'removed-path', path: 'a/main.js', line: 1, text: './retry.js', replacement: 'a/again.js' }],
    ]);
  });
});

describe('one replacement in twin files', () => {
  const job = (name, version) => `name: ${name}\nsteps:\n  - uses: setup-node@v${version}\n`;
  const jobs = (version, ...names) => Object.fromEntries(names.map((name) => [`ci/${name}.yml`, job(name, version)]));

  test('is shown in the twin that lacks it', async () => {
    expect(await alarmsOn(jobs(3, 'linux', 'mac', 'windows'), jobs(4, 'linux', 'mac'))).toEqual([
      'leftover-twin ci/linux.yml:3 -> ci/windows.yml:3',
    ]);
  });

  test('is not when all have it, most keep the old text, or the other file is no twin', async () => {
    expect(await alarmsOn(jobs(3, 'a', 'b', 'c'), jobs(4, 'a', 'b', 'c'))).toEqual([]);
    expect(await alarmsOn(jobs(3, 'a', 'b', 'c', 'd', 'e'), jobs(4, 'a', 'b'))).toEqual([]);
    expect(await alarmsOn({ ...jobs(3, 'a', 'b'), 'docs/ci.md': job('x', 3) }, jobs(4, 'a', 'b'))).toEqual([]);
  });
});
