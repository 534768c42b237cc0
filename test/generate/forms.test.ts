// The observation form of `generated.coChange`.
import { expect, test } from 'vitest';
import { assessChange, generate, partnersOf, validateWorkspace } from '../../src/index.js';
import { foreign } from '../support/artifacts.js';
import { Repo } from '../support/repo.js';
import { scriptedRepo, times } from '../support/scripted.js';
import { standardValidator } from '../support/standard.js';

const [ARTIFACT, SETTINGS] = ['.agents/workspace.json', '.agents/workspace-miner.json'];
const BASIS = 'a'.repeat(40);
// By UTF-16 code units these two are in the opposite order.
const [WIDE, ASTRAL] = ['\uff5e.js', '\u{1f600}.js'];

const together = (count, ...files) => times(count, () => ({ files }));
const history = () =>
  scriptedRepo([
    ...together(6, 'a.js', 'b.js'),
    ...together(2, 'a.js'),
    ...together(5, 'b.js', 'c.js'),
    ...together(4, WIDE, ASTRAL),
  ]);
const observed = (coChange) => foreign({}, { specVersion: '0.4', basisRevision: BASIS, coChange });

test('`support` and `occurrences` are what git counts at `basisRevision`', async () => {
  const repo = history();
  const { basisRevision, coChange } = (await generate({ repo: repo.root })).workspace.generated;
  const commitsOf = (...files) => repo.git('rev-list', basisRevision, '--', ...files).split('\n');
  expect(basisRevision).toBe(repo.oids.at(-1));
  expect(coChange.map(({ files }) => files).sort()).toEqual([
    ['a.js', 'b.js'],
    ['b.js', 'c.js'],
    [WIDE, ASTRAL],
  ]);
  for (const { files, ...counts } of coChange) {
    const support = commitsOf(files[0]).filter((commit) => commitsOf(files[1]).includes(commit)).length;
    expect(counts).toEqual({ support, occurrences: commitsOf(...files).length, generated: false });
  }
});

test("it passes the standard's schema", async (context) => {
  const theirs = standardValidator(context);
  for (const repo of [history(), Repo.create()]) {
    await generate({ repo: repo.root });
    expect(theirs(JSON.parse(repo.read(ARTIFACT)))).toBe(true);
  }
});

test('it replaces pairs with `rate`, and the retired setting for those is named once', () => {
  const rated = { files: ['x', 'y'], rate: 1, occurrences: 2, generated: false };
  const repo = history().write({ [ARTIFACT]: observed([rated]), [SETTINGS]: { coChangeForm: 'legacy' } });
  const { status, stdout, stderr } = repo.cli(['generate']);
  expect(status).toBe(0);
  expect((stdout + stderr).match(/"coChangeForm" is retired/g)).toHaveLength(1);
  expect(JSON.parse(repo.read(ARTIFACT)).generated.coChange.map(Object.keys)).toEqual(
    times(3, () => ['files', 'support', 'occurrences', 'generated']),
  );
});

test('committing an artifact in the observation form does not make it stale, in any layout', async () => {
  const repo = history();
  repo.git('reset', '-q', '--hard');
  await generate({ repo: repo.write({ [ARTIFACT]: observed([]) }).root });
  repo.commit('Add the artifact', { [ARTIFACT]: repo.read(ARTIFACT) });
  expect((await generate({ repo: repo.root })).written).toBe(false);
  repo.write({ [ARTIFACT]: JSON.stringify(JSON.parse(repo.read(ARTIFACT))) });
  expect((await generate({ repo: repo.root })).written).toBe(false);
});

test('the summaries count shared commits', () => {
  const repo = history();
  expect(repo.cli(['generate', '--dry-run', '--format', 'markdown']).stdout).toContain('`b.js`: 6 shared commits');
  expect(repo.cli(['generate']).stdout).toContain('a.js + b.js  (6 commits)');
});

test("another producer's observations reach the gate, and an unclassified pair is classified by its files", () => {
  const workspace = observed([
    { files: ['a.js', 'b.js'], support: 18, occurrences: 20 },
    { files: ['a.js', 'rare.js'], support: 2, occurrences: 40 },
    { files: ['a.js', 'yarn.lock'], support: 9, occurrences: 20 },
  ]);
  expect(partnersOf(workspace, 'a.js')).toMatchObject([
    { path: 'b.js', count: 18, strength: 0.78, tooling: false },
    { path: 'yarn.lock', count: 9, tooling: true },
    { path: 'rare.js', count: 2 },
  ]);
  expect(assessChange(workspace, ['a.js']).assessments[0].missingPartners).toEqual(['b.js']);
});

test('a root `version` must repeat `specVersion`', () => {
  expect(validateWorkspace({ version: '0.3', ...observed([]) }).errors).toEqual([
    { path: '/version', message: 'must equal generated.specVersion' },
  ]);
});
