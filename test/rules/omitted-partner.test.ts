import { describe, expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { check, checkedOut } from '../support/project.js';
import { times } from '../support/scripted.js';
import { CHECKOUT, editArtifact, minedShop, WEBHOOK } from '../support/shop.js';
import { edited, ruleCases } from './cases.js';

const together = (count, files) =>
  times(count, (n) => ({
    files: Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('N', n + 1)])),
  }));
const pair = together(8, { 'src/a.js': 'a(N);\n', 'src/b.js': 'b(N);\n' });
const [A, B, changed] = ['src/a.js', 'src/b.js', { 'src/a.js': 'a(99);\n' }];
const c = together(8, {
  'net.c': 'int net_open(int portN)\n{\n  return 0;\n}\n',
  'net.h': 'int net_open(int portN);\n',
});
const crate = together(8, {
  'Cargo.toml': '[package]\nversion = "0.N.0"\n\n[dependencies.bytes]\nversion = "1.2.0"\n',
  'CHANGELOG.md': '# 0.N.0\n',
});
const tested = together(8, { 'src/tax.js': 'tax(N);\n', 'test/tax.test.js': 'test(N);\n' });
const cli = (options, banner) =>
  `function parseArgs() {\n  return flags(${options});\n}\n\nfunction printBanner() {\n  return say(${banner});\n}\n`;
const manual = times(24, (n) => ({
  files: {
    'cli.js': cli(Math.floor(n / 3), n - Math.floor(n / 3)),
    ...(n % 3 === 0 && { 'docs/flags.md': `flag ${n}\n` }),
  },
}));

ruleCases('omitted-partner', {
  flags: [
    ['a partner that always follows', pair, changed, B],
    ['a source without its test', tested, { 'src/tax.js': 'tax(99);\n' }, 'test/tax.test.js'],
    ['a header, when a function is declared anew', c, { 'net.c': ['port8', 'number'] }, 'net.h:1'],
    ['a changelog, when the version changes', crate, { 'Cargo.toml': ['0.8.0', '0.9.0'] }, 'CHANGELOG.md'],
    ['a page that follows edits of one function', manual, { 'cli.js': ['flags(7)', 'flags(99)'] }, 'docs/flags.md'],
  ],
  passes: [
    ['when the partner follows', pair, { ...changed, [B]: 'b(99);\n' }],
    ['a comment', pair, { [A]: '// Why.\na(8);\n' }],
    ['a test without its source', tested, { 'test/tax.test.js': 'test(99);\n' }],
    ['a header, when a body changes', c, { 'net.c': ['return 0', 'return 1'] }],
    [
      'a header, when only its own file calls a new function',
      c,
      { 'net.c': ['int net_open', 'int net_helper(void)\n{\n  return 1;\n}\n\nint net_open'] },
    ],
    ['a changelog, when a dependency’s version changes', crate, { 'Cargo.toml': ['1.2.0', '1.3.0'] }],
    ['a page that does not follow this function', manual, { 'cli.js': ['say(16)', 'say(99)'] }],
    [
      'a lockfile, whose content is another rule’s',
      together(8, { 'package.json': '{"a":N}\n', 'yarn.lock': 'N\n' }),
      { 'package.json': '{"a":99}\n' },
    ],
    [
      'commits of one pull request',
      [{ files: ['README.md'] }, ...pair, { parents: [0, 8], files: pair[7].files }],
      changed,
    ],
  ],
});

describe('a denial', () => {
  const armed = [...pair, { message: 'hotfix: stop the double charge', files: { [A]: 'a(0);\n', [B]: 'b(0);\n' } }];
  const alarmsOf = async (repo, options) =>
    (await check(repo, { mine: false, ...options })).findings
      .filter(({ action }) => action !== 'annotate')
      .map(({ action, partner }) => `${action} ${partner}`);
  const mined = async (commits) => {
    const repo = checkedOut(commits);
    await generate({ repo: repo.root });
    repo.commit('Add the artifact');
    return repo;
  };

  test('rests on separate landed changes, also where only the artifact is read', async () => {
    const merged = [{ files: ['README.md'] }, ...armed, { parents: [0, 9], files: armed[8].files }];
    const [{ workspace: apart }, { workspace: once }] = await Promise.all(
      [armed, merged].map((commits) => generate({ repo: checkedOut(commits).root })),
    );
    expect([assessChange(apart, [A]).action, assessChange(once, [A]).action]).toEqual(['deny', 'annotate']);
    expect(once.generated.fileIndex[A].partners[0]).toMatchObject({ count: 9, separate: 1 });
  });

  test('gives way to commits that are newer than the artifact, but under --base only to the base’s', async () => {
    const repo = await mined(armed);
    repo.git('checkout', '-q', '-b', 'topic');
    for (const n of times(4, Number)) repo.commit('Alone', { [A]: `a(${20 + n});\n` });
    expect(await alarmsOf(repo.write(changed))).toEqual([]);
    expect(await alarmsOf(repo, { base: 'main' })).toEqual([`deny ${B}`]);
  });

  test('is earned by commits that are newer than the artifact', async () => {
    const repo = await mined(armed.slice(-2));
    expect(await alarmsOf(repo.write(changed))).toEqual([]);
    for (const n of times(6, Number)) repo.commit('Together', { [A]: `a(${20 + n});\n`, [B]: `b(${20 + n});\n` });
    expect(await alarmsOf(repo.write(changed))).toEqual([`deny ${B}`]);
  });

  test('spares the revert of a commit that did not touch the partner, also one inside a merge', async () => {
    const alone = { files: { [A]: 'a(50);\n' } };
    const inMerge = [
      alone,
      { files: { [B]: 'b(50);\n' } },
      { parents: [8, 10], files: { [A]: 'a(50);\n', [B]: 'b(50);\n' } },
    ];
    for (const last of [[alone], inMerge]) {
      const repo = await mined([...armed, ...last]);
      expect(await alarmsOf(repo.write({ [A]: 'a(0);\n' }))).toEqual([]);
      expect(await alarmsOf(repo.write(changed))).toEqual([`deny ${B}`]);
    }
    expect(await alarmsOf((await mined(armed)).write({ [A]: 'a(8);\n' }))).toEqual([`deny ${B}`]);
  });

  test.each(['b(0);\n\n', '// A remark.\nb(0);\n', 'b(0); // \0\n'])(
    'is not lifted by %j in the partner, behind any number of files',
    async (text) => {
      const others = Object.fromEntries(times(320, (n) => [`aa/${n}.txt`, `${n}\n`]));
      const { findings } = await check(edited(armed, { ...others, ...changed, [B]: text }));
      expect(findings[0]).toMatchObject({
        action: 'deny',
        partner: B,
        reasons: [{ kind: 'cosmetic-edit' }, { kind: 'co-change' }],
      });
    },
  );

  test('is not lifted by an unfilled waiver', async () => {
    const repo = await mined(armed);
    repo.commit(`Change\n\nWorkspace-Waiver: ${B} -- <why>`, changed);
    expect(await alarmsOf(repo, { commit: 'HEAD' })).toEqual([`deny ${B}`]);
    expect(repo.cli(['waive', B, '--reason', '<why>'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('placeholder'),
    });
  });

  test('becomes a warning when the partner only moves, and goes when the edit follows the move', async () => {
    const repo = minedShop().edit(CHECKOUT);
    repo.git('mv', WEBHOOK, 'src/webhooks/paid.ts');
    const ownAlarms = async () => (await alarmsOf(repo)).filter((alarm) => alarm.includes('webhooks'));
    expect(await ownAlarms()).toEqual(['warn src/webhooks/paid.ts']);
    repo.write({ [CHECKOUT]: `import '../webhooks/paid.js';\n${repo.read(CHECKOUT)}` });
    expect(await ownAlarms()).toEqual([]);
  });

  test('spares a comment in any form of check, unless a person wrote the pair', async () => {
    const repo = minedShop();
    repo.write({ [CHECKOUT]: `// a remark\n${repo.read(CHECKOUT)}\n` });
    for (const form of [{}, { paths: [CHECKOUT] }, { patch: repo.git('diff') }])
      expect(await alarmsOf(repo, form)).toEqual([]);
    editArtifact(repo, ({ manual }) => Object.assign(manual, { coChangePatterns: [{ files: [CHECKOUT, WEBHOOK] }] }));
    expect(await alarmsOf(repo)).toEqual([`deny ${WEBHOOK}`]);
  });
});
