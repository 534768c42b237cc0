// The two forms of `generated.coChange`.
import { describe, expect, test } from 'vitest';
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
const pair = { files: ['x', 'y'], support: 1, occurrences: 2 };

async function formIn(repo, options) {
  const { coChange } = (await generate({ repo: repo.root, ...options })).workspace.generated;
  return 'support' in coChange[0] ? 'observation' : 'legacy';
}

test('`support` and `occurrences` are what git counts at `basisRevision`', async () => {
  const repo = history().write({ [SETTINGS]: { coChangeForm: 'observation' } });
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

test.for(['observation', 'legacy'])("the %s form passes the standard's schema", async (coChangeForm, context) => {
  const theirs = standardValidator(context);
  for (const repo of [history(), Repo.create()]) {
    await generate({ repo: repo.write({ [SETTINGS]: { coChangeForm } }).root });
    expect(theirs(JSON.parse(repo.read(ARTIFACT)))).toBe(true);
  }
});

describe('without a setting, the form is', () => {
  const conflict = JSON.stringify(observed([pair]), null, 2).replace(
    / *"support": 1,\n/,
    '<<<<<<< a\n$&=======\n"support": 2,\n>>>>>>> b\n',
  );
  const legacy = { files: ['x', 'y'], rate: 1, occurrences: 2, generated: false };

  test.each([
    ['legacy', 'no file', {}],
    ['legacy', 'legacy pairs with a revision', { [ARTIFACT]: observed([legacy]) }],
    ['legacy', 'a "support" of a person\'s', { [ARTIFACT]: foreign({ basisRevision: BASIS, support: 1 }) }],
    ['observation', 'observed pairs', { [ARTIFACT]: { version: '0.4', ...observed([pair]) } }],
    ['observation', 'no pairs at a pinned revision', { [ARTIFACT]: observed([]) }],
    ['observation', 'observed pairs at a legacy place', { 'agents.workspace.json': observed([pair]) }],
    ['observation', 'observed pairs in a merge conflict', { [ARTIFACT]: conflict }],
  ])('%s after %s', async (form, _, files) => {
    const repo = history().write(files);
    expect([await formIn(repo), await formIn(repo)]).toEqual([form, form]);
    expect(repo.git('status', '--porcelain', '-uall', '.agents')).not.toContain('legacy');
  });
});

test('the setting overrides the form of the file', async () => {
  const repo = history().write({ [ARTIFACT]: observed([pair]), [SETTINGS]: { coChangeForm: 'legacy' } });
  expect(await formIn(repo)).toBe('legacy');
  expect(repo.read(ARTIFACT)).not.toContain('basisRevision');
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

test('the summaries count shared commits in either form', () => {
  const repo = history().write({ [SETTINGS]: { coChangeForm: 'observation' } });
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
