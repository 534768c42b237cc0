import { beforeAll, describe, expect, test } from 'vitest';
import { generate } from '../../src/generate/generate.js';
import { Repo } from '../support/repo.js';

const SETTINGS = '.agents/workspace-miner.json';
const EXPORT = '.agents/incidents.csv';

async function mined(repo, files) {
  repo.write({ [SETTINGS]: {}, ...files });
  return (await generate({ repo: repo.root, write: false })).workspace.generated;
}

describe('the incident export', () => {
  const repo = Repo.create();
  const ids = {};

  // One commit a day, from 7 January 2025.
  beforeAll(() => {
    repo.commit('Start', ['src/pay.ts', 'src/old.ts', 'lib/a.ts', 'lib/a.test.ts', 'lib/leaver.ts']);
    ids.mixed = repo.commit('Round totals', ['src/pay.ts', 'test/pay.ts', 'CHANGELOG.md']);
    ids.config = repo.commit('Deploy twice', ['.github/deploy.yml']);
    repo.commit('Cache prices (#7)', ['src/prices.ts']);
    repo.git('checkout', '-qb', 'topic');
    repo.commit('Add carts', ['src/cart.ts']);
    repo.commit('Add lists', ['src/list.ts']);
    repo.git('checkout', '-q', 'main');
    repo.commit('Work meanwhile', ['src/other.ts']);
    repo.git('merge', '--no-ff', '-qm', 'Merge pull request #8 from shop/topic', 'topic');
    ids.merge = repo.head();
    repo.git('mv', 'src/old.ts', 'src/new.ts');
    repo.git('mv', 'lib/leaver.ts', 'src/leaver.ts');
    repo.commit('Move two files');
    repo.commit('Reuse a name', ['src/old.ts', 'lib/late.ts']);
  });

  async function marked(row) {
    const { fileIndex } = await mined(repo, { [EXPORT]: `date,commits,pulls,paths\n${row}` });
    return Object.keys(fileIndex).filter((path) => fileIndex[path].incidentCount);
  }

  test.each([
    ['a commit marks its production files', () => `2025-02-01,${ids.mixed.slice(0, 7)},,`, ['src/pay.ts']],
    ['or all its files when none is production', () => `2025-02-01,${ids.config},,`, ['.github/deploy.yml']],
    ['a merge marks what it brought in', () => `2025-02-01,${ids.merge},,`, ['src/cart.ts', 'src/list.ts']],
    ['a pull request, squashed or merged', () => '2025-02-01,,#7 #8,', ['src/cart.ts', 'src/list.ts', 'src/prices.ts']],
    ['a former name marks the file that had it then', () => '2025-01-10,,,src/old.ts', ['src/new.ts']],
    ['a reused name marks its new file', () => '2025-02-01,,,src/old.ts', ['src/old.ts']],
    ["today's name works for an earlier incident", () => '2025-01-10,,,src/new.ts', ['src/new.ts']],
    ['a folder marks the production files in it then', () => '2025-01-10,,,lib/', ['lib/a.ts', 'src/leaver.ts']],
    ['a folder, later', () => '2025-02-01,,,lib', ['lib/a.ts', 'lib/late.ts']],
    [
      'a named file is marked whatever its role',
      () => '2025-02-01,,#7,lib/a.test.ts',
      ['lib/a.test.ts', 'src/prices.ts'],
    ],
  ])('%s', async (_, row, paths) => {
    expect(await marked(row())).toEqual(paths);
  });

  test('a file counts an incident once, with its commit as evidence', async () => {
    const saved = `\ufeffIncidents\r\nKey;Created;Summary;SHA;Files\r\nINC-1;20.01.2025;Wrong totals;${ids.mixed};src\\pay.ts\r\n`;
    expect((await mined(repo, { [EXPORT]: saved })).fileIndex['src/pay.ts']).toMatchObject({
      incidentCount: 1,
      evidence: [{ date: '2025-01-20', claim: expect.stringMatching(/INC-1.*Round totals/), output: ids.mixed }],
    });
  });

  test("the artifact holds an incident's id and date, and its title only when asked", async () => {
    const rows = [
      'secret 1,2025-02-01,secret,7,',
      'id,date,title,pulls,paths',
      'INC-1,2025-02-01,A secret title,,src/pay.ts',
      'a secret for an id,2025-02-01,,7,a secret for a path',
      '# secret,2025-02-01,,7,',
      'INC-2,2025-02-01,,https://example.com/secret/shop/pull/7,',
    ];
    const json = {
      'a secret': [{ date: '2025-02-01', pulls: [7] }],
      open: [{ date: '2025-02-02', pulls: [7] }],
      errors: ['secret'],
    };
    const result = await mined(repo, { [EXPORT]: rows.join('\n'), '.agents/incidents.json': json });
    repo.write({ '.agents/incidents.json': null });
    expect(result.fileIndex['src/pay.ts'].evidence[0].claim).toBe('2025-02-01 incident (INC-1)');
    expect(JSON.stringify(result)).not.toContain('secret');

    const titled = { [SETTINGS]: { incidentTitles: true } };
    expect((await mined(repo, titled)).fileIndex['src/pay.ts'].evidence[0].claim).toContain(': A secret title');
    await expect(mined(repo, { ...titled, '.git/info/exclude': EXPORT })).rejects.toThrow('ignored by git');
    expect((await mined(repo)).fileIndex['src/pay.ts'].incidentCount).toBe(1);
    repo.write({ '.git/info/exclude': '' });
  });

  test("another project's pull request or file marks nothing, and is warned of", async () => {
    const [ours, theirs] = ['https://example.com/me/shop', 'https://example.com/you/till'];
    repo.git('remote', 'add', 'origin', `${ours}.git`);
    repo.git('remote', 'add', 'vendored', theirs);
    const row = (site) => `2025-02-01,,${site}/pull/7,${site}/blob/main/src/pay.ts`;
    expect([await marked(row(ours)), await marked(row(theirs))]).toEqual([['src/pay.ts', 'src/prices.ts'], []]);
    expect((await mined(repo)).warnings).toContainEqual(
      expect.stringMatching(/another project's.*row 2.*"repositories"/),
    );
    const moved = await mined(repo, { [SETTINGS]: { repositories: [theirs] } });
    expect(moved.fileIndex['src/prices.ts'].incidentCount).toBe(1);
    expect(JSON.stringify(moved)).not.toContain('you/till');
  });

  test('what is not in the history is named with its row', async () => {
    const { warnings } = await mined(repo, { [EXPORT]: 'date,commits,pulls,paths\n\n2025-02-01,abcdef12,99,src/pa' });
    expect(warnings.filter((warning) => warning.includes('row 3'))).toEqual(
      ['commit abcdef12', 'pull request #99', 'a path'].map((name) => expect.stringContaining(name)),
    );
  });

  test.each([
    [{ [EXPORT]: 'date,pulls\n03/04/2025,7' }, '.agents/incidents.csv: row 2 has the date "03/04/2025"'],
    [{ [SETTINGS]: { Exclude: [] } }, 'Did you mean "exclude"?'],
  ])('the command refuses %j and writes nothing', (files, message) => {
    const { status, stdout, stderr } = repo.write({ [SETTINGS]: {}, ...files }).cli(['generate']);
    expect([status, stdout, repo.exists('.agents/workspace.json')]).toEqual([2, '', false]);
    expect(stderr).toContain(message);
  });
});

describe('settings', () => {
  const repo = Repo.create();
  const isTooling = ({ coChange }, path) => coChange.find(({ files }) => files.join() === `${path},src/a.ts`).generated;

  beforeAll(() => {
    const manifest = (name, framework) => ({ name, dependencies: { [framework]: '^5' } });
    repo.commit('Start', {
      'package.json': manifest('shop', 'express'),
      'old/package.json': manifest('old', 'koa'),
      'api/.gitattributes': 'client.ts linguist-generated\n',
    });
    for (let step = 1; step <= 4; step++) repo.commit(`Step ${step}`, ['src/a.ts', 'api/client.ts', 'api/types.ts']);
    repo.commit('Calm PAGE-12', ['src/b.ts'], { GIT_AUTHOR_NAME: 'Night Job' });
  });

  test('include and exclude choose the files, and their manifests', async () => {
    expect((await mined(repo)).frameworkManifest.map(({ name }) => name)).toEqual(['express', 'koa']);
    const chosen = await mined(repo, { [SETTINGS]: { include: ['src/', '*.json'], exclude: ['./old', 'b.ts'] } });
    expect(Object.keys(chosen.fileIndex)).toEqual(['package.json', 'src/a.ts']);
    expect(chosen.frameworkManifest).toEqual([{ name: 'express', version: '^5', confidence: 1 }]);
  });

  test('attributes, globs and generators mark generated files', async () => {
    const plain = await mined(repo);
    expect([isTooling(plain, 'api/client.ts'), isTooling(plain, 'api/types.ts')]).toEqual([true, false]);
    const typesWith = async (settings) => isTooling(await mined(repo, { [SETTINGS]: settings }), 'api/types.ts');
    const writing = (output) => ({ generators: [{ name: 'types', command: 'make', outputs: [output] }] });
    expect(await typesWith({ generated: ['types.ts'] })).toBe(true);
    expect(await typesWith(writing('api/types.ts'))).toBe(true);
    expect(await typesWith(writing('types.ts'))).toBe(false);
  });

  test('incident patterns mark commits', async () => {
    expect((await mined(repo)).fileIndex['src/b.ts'].incidentCount).toBeUndefined();
    const { fileIndex } = await mined(repo, { [SETTINGS]: { incidentPatterns: ['page-\\d+'] } });
    expect(fileIndex['src/b.ts'].incidentCount).toBe(1);
  });

  test.each([
    [{ bots: ['night *'] }, { bots: 1 }],
    [{ since: '9 Jan 2025' }, { beforeSince: 2 }],
    [{ maxCommitFiles: 2 }, { oversized: 5 }],
  ])('%j leaves commits out', async (settings, leftOut) => {
    expect((await mined(repo, { [SETTINGS]: settings })).history.commits.leftOut).toMatchObject(leftOut);
  });
});
