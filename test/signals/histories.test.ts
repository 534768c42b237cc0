import { describe, expect, test } from 'vitest';
import { mined, minedByBoth } from '../support/mining.js';
import { Repo } from '../support/repo.js';
import { scriptedRepo, times } from '../support/scripted.js';

const SETTINGS = '.agents/workspace-miner.json';
const column = ({ fileIndex }, field, paths) => paths.map((path) => fileIndex[path][field] ?? 0);
const lines = (first, last) => `${first}\n${times(10, (line) => `middle ${line}\n`).join('')}${last}\n`;

describe('a change picked to a branch that is merged back', () => {
  function forked() {
    const repo = Repo.create();
    repo.commit('Start a', { 'a.ts': lines('top', 'end') });
    repo.commit('Start b', ['b.ts']);
    repo.git('branch', 'release');
    const fix = repo.edit('b.ts').commit('hotfix: handle an empty cart', { 'a.ts': lines('fixed', 'end') });
    repo.git('checkout', '-q', 'release');
    repo.commit('Prepare', ['VERSION']);
    return { repo, fix };
  }
  const merged = (repo) => {
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-edit', '-X', 'ours', 'release');
    return minedByBoth(repo);
  };

  test.each([
    ['with -x', (repo, fix) => repo.git('cherry-pick', '-x', fix)],
    ['without -x', (repo, fix) => repo.git('cherry-pick', fix)],
    [
      'under another subject',
      (repo, fix) => {
        repo.git('cherry-pick', '-n', fix);
        repo.commit('Backport the cart change');
      },
    ],
    [
      'by hand, naming its source',
      (repo, fix) => repo.commit(`[1.x] Carts\n\n(cherry picked from commit ${fix})`, ['a.ts', 'b.ts']),
    ],
  ])('%s counts once', async (_, pick) => {
    const { repo, fix } = forked();
    pick(repo, fix);
    const result = await merged(repo);
    expect(column(result, 'changeCount', ['a.ts', 'b.ts'])).toEqual([2, 2]);
    expect(result.history.commits).toMatchObject({ incidents: 1, leftOut: { copies: 1 } });
    expect(result.coChange).toEqual([]);
  });

  test('onto other content counts once', async () => {
    const { repo, fix } = forked();
    repo.commit('Change the end', { 'a.ts': lines('top', 'other end') });
    repo.git('cherry-pick', fix);
    expect(column(await merged(repo), 'changeCount', ['a.ts', 'b.ts'])).toEqual([3, 2]);
  });

  test('is not confused with another change of the same subject', async () => {
    const { repo } = forked();
    repo.commit('hotfix: handle an empty cart', ['a.ts', 'b.ts']);
    expect(column(await merged(repo), 'changeCount', ['a.ts', 'b.ts'])).toEqual([3, 3]);
  });

  test('keeps the incident that an export gives for the copy', async () => {
    const { repo, fix } = forked();
    repo.git('cherry-pick', fix);
    const copy = repo.head();
    repo.git('checkout', '-q', 'main');
    repo.write({ '.agents/incidents.csv': `id,date,commits\nINC-7,2025-01-20,${copy}\n` });
    const { fileIndex } = await merged(repo);
    expect(fileIndex['a.ts']).toMatchObject({ incidentCount: 1, evidence: [{ output: fix }] });
    expect(fileIndex['a.ts'].evidence[0].claim).toContain('INC-7');
  });
});

describe('a hotfix branch', () => {
  const PATHS = ['main.ts', 'fix1.ts', 'fix2.ts', 'develop.ts'];
  const FLOW = [
    { files: PATHS },
    { message: 'Ordinary work on main', files: ['main.ts'] },
    { message: 'Check the total', files: ['fix1.ts'] },
    { message: 'Check it again', files: ['fix2.ts'] },
    { message: 'Work on develop', files: ['develop.ts'], parents: [0] },
  ];

  test.each([
    ["Merge branch 'hotfix/totals' into develop", "Merge branch 'hotfix/totals'"],
    ['Merge pull request #8 from shop/hotfix/totals', 'Merge pull request #7 from shop/hotfix/totals'],
    ['Merge pull request 8 from hotfix/totals into develop', 'Merge pull request 7 from hotfix/totals into main'],
  ])('marks its own commits alone, after %j', async (intoDevelop, intoMain) => {
    const result = await mined(
      scriptedRepo([
        ...FLOW,
        { message: intoDevelop, parents: [4, 3] },
        { message: intoMain, parents: [1, 3] },
        { message: "Merge branch 'main' into develop", parents: [5, 6] },
      ]),
    );
    expect(column(result, 'incidentCount', PATHS)).toEqual([0, 1, 1, 0]);
    expect(result.history.commits.incidents).toBe(1);
    expect(result.fileIndex['fix1.ts'].evidence).toMatchObject([{ weak: true }]);
  });

  test('marks its last commit when only its merge into develop is known', async () => {
    const repo = scriptedRepo([...FLOW, { message: "Merge branch 'hotfix-2.1' into develop", parents: [4, 3] }]);
    expect(column(await mined(repo), 'incidentCount', PATHS)).toEqual([0, 0, 1, 0]);
  });

  test.each([
    ['Merge pull request #7 from shop/hotfix/totals\n\nHotfix/totals', true],
    ['Merge pull request #7 from shop/hotfix/totals\n\nFix the totals regression', undefined],
    ["Merge branch 'hotfix/INC-12'", undefined],
    ["Merge branch 'hotfix/totals' into 'main'\n\nhotfix: totals\n\nSee merge request shop/shop!7", undefined],
  ])('merged as %j is weak: %s', async (message, weak) => {
    const { fileIndex } = await mined(scriptedRepo([...FLOW.slice(0, 4), { message, parents: [1, 3] }]));
    expect(fileIndex['fix1.ts'].evidence.map((record) => record.weak)).toEqual([weak]);
  });

  test('three of them do not push an older incident out of the evidence', async () => {
    const hotfixes = times(3, (n) => [
      { message: 'Check the total', files: ['fix1.ts'] },
      { message: `Merge branch 'hotfix/totals-${n}'`, parents: [1 + 2 * n, 2 + 2 * n] },
    ]);
    const outage = { message: 'hotfix: stop the outage', files: ['fix1.ts'] };
    const { fileIndex } = await mined(scriptedRepo([{ files: PATHS }, outage, ...hotfixes.flat()]));
    expect(fileIndex['fix1.ts'].evidence.map((record) => record.weak)).toEqual([true, true, undefined]);
  });
});

describe('the files that a revert marks', () => {
  const reverted = (files, settings = {}) => {
    const repo = scriptedRepo([{ files }, { message: 'Try it', files }, { message: 'Revert "Try it"', files }]);
    return mined(repo.write({ [SETTINGS]: settings }));
  };

  test.each([
    [['src/a.ts', 'test/a.test.ts', 'docs/a.md', 'package.json', '.github/workflows/ci.yml', 'CHANGELOG.md']],
    [['package.json', 'package-lock.json', 'test/a.test.ts']],
    [['.github/workflows/ci.yml', 'README.md']],
  ])('of %j are the first alone', async (files) => {
    expect(column(await reverted(files), 'revertCount', files)).toEqual(files.map((_, at) => (at === 0 ? 1 : 0)));
  });

  test.each([
    [31, {}, 0],
    [6, { maxCommitFiles: 5 }, 0],
    [5, { maxCommitFiles: 5 }, 1],
  ])('of a sweep of %i with %j count %i each, and it is one revert', async (size, settings, count) => {
    const files = times(size, (index) => `src/${index}.ts`);
    const result = await reverted(files, settings);
    expect(column(result, 'revertCount', files)).toEqual(files.map(() => count));
    expect(result.history.commits.reverts).toBe(1);
  });

  test('are those of its branch when only the title of the pull request says so', async () => {
    const repo = scriptedRepo([
      { files: ['a.ts', 'b.ts'] },
      { message: 'Cache prices', files: ['a.ts'] },
      { message: 'Take it out', files: ['a.ts', 'b.ts'] },
      { message: 'Merge pull request #3 from shop/out\n\nRevert "Cache prices"', parents: [1, 2] },
    ]);
    expect(column(await mined(repo), 'revertCount', ['a.ts', 'b.ts'])).toEqual([1, 0]);
  });
});

test('an exported incident that names a sweep marks nothing, and says so', async () => {
  const repo = scriptedRepo([{ files: times(31, (index) => `src/${index}.ts`) }]);
  repo.write({ '.agents/incidents.csv': `id,date,commits\nINC-7,2025-01-20,${repo.oids[0]}\n` });
  const { fileIndex, warnings } = await mined(repo);
  expect(fileIndex['src/0.ts'].incidentCount).toBeUndefined();
  expect(warnings).toContainEqual(expect.stringMatching(/row 2 names a change of more than 30 files/));
});

test.each([
  ['.tracker/issues.jsonl', {}, undefined, 0],
  ['data/status.json', {}, undefined, 0],
  ['src/client.ts', { generated: ['src/client.ts'] }, undefined, 0],
  ['src/client.ts', {}, 'sync[bot] <sync@example.com>', 0],
  ['src/client.ts', {}, undefined, 1],
])('%s flipping, with %j and by %s, is %i reverts', async (path, settings, author, count) => {
  const repo = scriptedRepo(['open', 'closed', 'open'].map((state) => ({ files: { [path]: state }, author })));
  expect((await mined(repo.write({ [SETTINGS]: settings }))).history.commits.reverts).toBe(count);
});

test.each([
  ['mergequeue[bot]', 'Co-authored-by: Dev <dev@example.com>', {}, 1],
  ['copybara-service', 'Original-author: Dev <dev@example.com>', {}, 1],
  ['mergequeue[bot]', '', { notBots: ['mergequeue*'] }, 1],
  ['mergequeue[bot]', '', {}, 0],
  ['mergequeue[bot]', 'Co-authored-by: other[bot] <other@example.com>', {}, 0],
  ['mergequeue[bot]', 'Co-authored-by: Dev <dev@example.com>', { bots: ['mergequeue*'] }, 0],
  ['renovate[bot]', 'Co-authored-by: Dev <dev@example.com>', {}, 0],
])('work that %s lands with %j and %j gives %i pairs and incidents', async (name, trailer, settings, count) => {
  const commit = (subject) => ({
    message: `${subject}\n\n${trailer}`,
    files: ['a.ts', 'b.ts'],
    author: `${name} <queue@example.com>`,
  });
  const repo = scriptedRepo([...times(5, (part) => commit(`Price, part ${part}`)), commit('hotfix: charge once')]);
  const { coChange, history } = await mined(repo.write({ [SETTINGS]: settings }));
  expect([coChange.length, history.commits.incidents]).toEqual([count, count]);
});

test("a team's own wording and agents are read past a warm cache, and no account reaches the artifact", async () => {
  const repo = scriptedRepo([
    { message: 'Cache prices', files: ['a.ts'] },
    { message: 'Pull the plug on "Cache prices"', files: ['a.ts', 'b.ts'] },
    { message: 'Tidy\n\nCo-authored-by: Shop Pilot <pilot@example.com>', files: ['c.ts'] },
    { author: 'Shop Pilot <pilot@example.com>', files: ['c.ts'] },
  ]);
  const counts = (result) => [
    ...column(result, 'revertCount', ['a.ts', 'b.ts']),
    result.fileIndex['c.ts'].aiModificationCount,
  ];
  expect(counts(await mined(repo, { cache: undefined }))).toEqual([0, 0, 0]);
  repo.write({ [SETTINGS]: { revertPatterns: ['^pull the plug'], agents: ['pilot@*'], notBots: ['pilot-two'] } });
  const result = await mined(repo, { cache: undefined });
  expect(counts(result)).toEqual([1, 0, 2]);
  expect(JSON.stringify(result)).not.toContain('pilot');
});
