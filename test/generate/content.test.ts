import { describe, expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { mined } from '../support/mining.js';
import { scriptedRepo, times } from '../support/scripted.js';

const SETTINGS = '.agents/workspace-miner.json';
const together = (count, ...files) => times(count, () => ({ files }));
const partnersIn = ({ fileIndex }, path) => fileIndex[path].partners?.map((partner) => partner.path) ?? [];
const seconds = (day) => Date.parse(day) / 1000;

describe('co-change', () => {
  test('is directed', async () => {
    const { fileIndex, coChange } = await mined(
      scriptedRepo([...together(8, 'leaf.js', 'hub.js'), ...together(30, 'hub.js')]),
    );
    expect(fileIndex['leaf.js'].partners[0].strength).toBeGreaterThan(0.7);
    expect(fileIndex['hub.js'].partners[0].strength).toBeLessThan(0.2);
    expect(coChange).toEqual([{ files: ['hub.js', 'leaf.js'], support: 8, occurrences: 38, generated: false }]);
  });

  test('prefers recent partners, and counts all shared commits however old', async () => {
    const { fileIndex } = await mined(
      scriptedRepo([...together(150, 'a.js', 'old.js'), ...together(40, 'a.js', 'new.js')]),
    );
    expect(fileIndex['a.js'].partners).toMatchObject([
      { path: 'new.js', count: 40 },
      { path: 'old.js', count: 150 },
    ]);
  });

  test('leaves out bots, oversized commits and ignored ones, which still count as changes', async () => {
    const bot = { files: ['a.js', 'by-bot.js'], author: 'renovate[bot] <bot@example.com>' };
    const sweep = { files: ['a.js', ...times(30, (n) => `swept${n}.js`)] };
    const repo = scriptedRepo([bot, sweep, { files: ['a.js', 'formatted.js'] }, { files: ['a.js', 'real.js'] }]);
    repo.git('reset', '-q', '--hard');
    repo.commit('Ignore the formatting', {
      '.git-blame-ignore-revs': `\ufeff# Formatting\r\n${repo.oids[2].toUpperCase()}\r\n`,
    });
    const result = await mined(repo);
    expect(partnersIn(result, 'a.js')).toEqual(['real.js']);
    expect(result.fileIndex['a.js']).toMatchObject({ changeCount: 4, humanModificationCount: 3 });
    expect(result.history.commits.leftOut).toEqual({ bots: 1, ignored: 1, oversized: 1 });
  });

  test('a warning counts the pair and its file over the same commits', async () => {
    const byBot = times(20, () => ({ files: ['a.js', 'b.js'], author: 'renovate[bot] <bot@example.com>' }));
    const repo = scriptedRepo([...together(6, 'a.js', 'b.js'), ...byBot, { files: ['a.js'] }]);
    const { workspace } = await generate({ repo: repo.root, write: false });
    expect(workspace.generated.fileIndex['a.js']).toMatchObject({ changeCount: 27, usedCount: 7 });
    expect(assessChange(workspace, ['a.js']).assessments[0].message).toContain('together in 6 of its 7 commits');
  });

  test('release commits make tooling pairs, which do not crowd out source pairs', async () => {
    const bumped = [
      'package.json',
      'pkg/package.json',
      'package-lock.json',
      'CHANGELOG.md',
      'src/app.js',
      'src/about.js',
    ];
    const releases = times(20, (n) => ({ message: `chore: release v1.${n}.0`, files: bumped }));
    const result = await mined(scriptedRepo([...together(4, 'src/app.js', 'src/route.js'), ...releases]));
    expect(result.fileIndex['src/app.js'].partners.filter(({ tooling }) => !tooling)).toMatchObject([
      { path: 'src/route.js' },
    ]);
    expect(result.coChange[0]).toMatchObject({ files: ['src/app.js', 'src/route.js'], generated: false });
    expect(new Set(result.coChange.slice(1).map(({ generated }) => generated))).toEqual(new Set([true]));
    expect(result.fileIndex['package-lock.json'].fragility).toBe(0);
  });

  test('when nothing is left, a warning says why and which setting to change', async () => {
    const repo = scriptedRepo(together(5, ...times(31, (n) => `f${n}.js`)));
    expect((await mined(repo)).warnings.join()).toMatch(
      /No pair is listed.*raise "maxCommitFiles" \(5 commits left out\)/,
    );
    expect((await mined(repo.write({ [SETTINGS]: { maxCommitFiles: 40 } }))).coChange.length).toBeGreaterThan(0);
  });
});

describe('dates', () => {
  const dated = (...days) => scriptedRepo(days.map((day, n) => ({ time: seconds(day), files: [`f${n}.js`] })));
  const sane = ['2022-02-01', '2024-05-01', '2024-05-02', '2024-05-03', '2024-05-04'];

  test.each([
    ['out of order', ['2024-05-04', '2022-02-01', '2024-05-03', '2024-05-02', '2023-12-01']],
    ['in 1970', [...sane, '1970-01-01']],
    ['in the far future', [...sane, '2099-01-01']],
    ['beyond any calendar', [...sane, '+020000-01-01']],
    ['a few years early, in the middle', [...sane.slice(0, 2), '2028-01-01', ...sane.slice(2)]],
  ])('%s lose no commit and do not wreck the decay', async (_, days) => {
    const { history, fileIndex } = await mined(dated(...days));
    expect(history).toMatchObject({ asOf: '2024-04-01', commits: { used: days.length } });
    const scoreOf = (day) => fileIndex[`f${days.indexOf(day)}.js`].fragility;
    expect([scoreOf('2024-05-04'), scoreOf('2022-02-01')]).toEqual([0.17, 0.02]);
  });

  test('a malformed one loses no commit', async () => {
    const repo = dated(...sane);
    const text = repo.git('cat-file', 'commit', 'HEAD').replace(/> \d+ \+0000/g, '> yesterday');
    const rev = repo.run(['hash-object', '-t', 'commit', '-w', '--literally', '--stdin'], { input: text });
    expect((await mined(repo, { rev })).fileIndex['f4.js']).toMatchObject({ changeCount: 1, fragility: 0.17 });
  });

  test('a revert keeps a file fragile for two years, and stays on record after', async () => {
    const start = { time: seconds('2020-01-05'), files: ['a.js'] };
    const revert = { time: seconds('2020-02-01'), message: 'Revert "Change 0"', files: ['a.js'] };
    const repo = scriptedRepo([
      start,
      revert,
      ...['2022-01-20', '2022-04-02'].map((day) => ({ time: seconds(day), files: ['b.js'] })),
    ]);
    const at = async (rev) => (await generate({ repo: repo.root, rev, write: false })).workspace;
    expect([
      assessChange(await at('HEAD~1'), ['a.js']).action,
      assessChange(await at('HEAD'), ['a.js']).action,
    ]).toEqual(['annotate', 'none']);
    expect((await at('HEAD')).generated.fileIndex['a.js'].evidence).toHaveLength(1);
  });

  test("within a quarter, a file's line changes only when the file does", async () => {
    const repo = scriptedRepo([...together(6, 'a.js', 'b.js'), ...together(20, 'b.js', 'c.js')]);
    expect((await mined(repo)).fileIndex['a.js']).toEqual((await mined(repo, { rev: 'HEAD~20' })).fileIndex['a.js']);
  });
});

describe('evidence', () => {
  test('keeps the three newest records, each naming the file as it was then', async () => {
    const fixes = times(5, (n) => ({
      message: `hotfix: fault ${n}`,
      files: { 'old name.js': `same\n`.repeat(20) + n },
    }));
    const repo = scriptedRepo([...fixes, { files: { 'old name.js': null, 'new.js': `${'same\n'.repeat(20)}4` } }]);
    const { incidentCount, evidence } = (await mined(repo)).fileIndex['new.js'];
    expect([incidentCount, evidence.map(({ output }) => output)]).toEqual([5, [4, 3, 2].map((n) => repo.oids[n])]);
    expect(evidence[0]).toMatchObject({
      date: '2024-01-01',
      commit: repo.oids[4],
      claim: '2024-01-01 incident (hotfix): hotfix: fault 4',
      command: `git log --no-walk --no-follow --first-parent --format=%H ${repo.oids[4]} -- :(top)old[[:space:]]name.js`,
    });
  });

  test.each([
    ['bump github.com/spf13/cobra/v2 to 2.1', 'bump github.com/spf13/cobra/v2 to 2.1'],
    ['see github.com/shop/shop/issues/7', 'see [link]'],
    ['merge git@github.com:shop/shop', 'merge [link]'],
  ])('tells a Go module from a link in "%s"', async (subject, quoted) => {
    const { fileIndex } = await mined(scriptedRepo([{ message: `Revert "${subject}"`, files: ['a.go'] }]));
    expect(fileIndex['a.go'].evidence[0].claim).toContain(quoted);
  });

  test.each([
    ['Merge pull request #3 from someone/fix', 'Merge pull request #3'],
    ['Merge pull request #3 in ~SOMEONE/shop from someone/fix to main', 'Merge pull request #3'],
    ['Merge pull request 3 from users/someone/fix into main', 'Merge pull request 3'],
    ["Merge pull request 'Fix it' (#3) from someone/shop:fix into main", "Merge pull request 'Fix it' (#3)"],
    ['Merged in someone/shop/fix (pull request #3)', 'Merged in [branch] (pull request #3)'],
    ['Auto merge of #3 - someone:fix, r=someone', 'Auto merge of #3'],
    ["Merge branch 'someone-main-patch-1' into 'main'", 'Merge branch [branch]'],
    ["Merge branch 'fix' of gitlab.com:someone/shop", 'Merge branch [branch]'],
    ["Merge remote-tracking branch 'someone/fix'", 'Merge remote-tracking branch [branch]'],
    ['Port someone/shop#3, thanks @someone', 'Port [project]#3, thanks [login]'],
    ['Merge options from @types/node with @media', 'Merge options from @types/node with @media'],
  ])('quotes no login from "%s"', async (subject, quoted) => {
    const { fileIndex } = await mined(scriptedRepo([{ message: `Revert "${subject}"`, files: ['a.js'] }]));
    expect(fileIndex['a.js'].evidence[0].claim).toContain(`: Revert "${quoted}"`);
  });

  test('quotes a huge or hostile subject as a little plain text, with no address, link or home folder', async () => {
    const hostile = `hotfix: \x1b[31m<b>\u202e ask ops@example.com at https://example.com/x in /home/dev/y ${'z'.repeat(500_000)}`;
    const repo = scriptedRepo([{ message: hostile, files: ['a.js'] }]).write({
      [SETTINGS]: { bots: ['secret@example.com'] },
    });
    const result = await mined(repo);
    const { claim } = result.fileIndex['a.js'].evidence[0];
    expect(claim).toContain('\\u{1b}[31m<b>\\u{202e} ask [address] at [link] in [path] zzz');
    expect(claim.length).toBeLessThan(150);
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`@|Test Author|${repo.root}`));
  });
});

test('an exported merge that was made on a side branch marks only what it brought in', async () => {
  const repo = scriptedRepo([
    { files: ['root.js'] },
    { files: ['unrelated.js'] },
    { files: { 'topic.js': 'topic\n' }, parents: [0] },
    { files: { 'topic.js': 'topic\n' }, parents: [0, 2] },
    { files: { 'topic.js': 'topic\n' }, parents: [1, 3] },
  ]);
  const { fileIndex } = await mined(
    repo.write({ '.agents/incidents.csv': `date,commit\n2024-01-02,${repo.oids[3]}\n` }),
  );
  expect(Object.keys(fileIndex).filter((path) => fileIndex[path].incidentCount)).toEqual(['topic.js']);
});
