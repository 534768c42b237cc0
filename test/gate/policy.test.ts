import { describe, expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { edited } from '../rules/cases.js';
import { check, checkedOut } from '../support/project.js';
import { times } from '../support/scripted.js';

const SETTINGS = '.agents/workspace-miner.json';
const files = { 'args.js': 'export function parseArgs() {}\n', 'main.js': "import { parseArgs } from './args.js';\n" };
const renamed = (settings = {}) =>
  edited({ ...files, [SETTINGS]: JSON.stringify(settings) }, { 'args.js': ['parseArgs', 'readFlags'] });

describe('the setting `rules`', () => {
  test.each([
    ['off', 'none', 0],
    ['annotate', 'annotate', 0],
    ['warn', 'warn', 0],
    ['deny', 'deny', 1],
  ])('makes %s the action %s', (severity, action, status) => {
    const run = renamed({ rules: { 'leftover-name': severity } }).cli(['check', '--mine', '--json']);
    expect([JSON.parse(run.stdout).action, run.status]).toEqual([action, status]);
  });

  test('refuses a code that is no rule, and lists the rules', () => {
    const repo = renamed({ rules: { 'leftover-names': 'off' } });
    for (const args of [['check', '--mine'], ['generate']])
      expect(repo.cli(args)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/"leftover-names".*leftover-name,.*BAD_SETTINGS/),
      });
  });

  test('reaches `assessChange` through the artifact, or as an option', async () => {
    const repo = checkedOut(times(8, () => ({ files: ['a.js', 'b.js'] }))).write({
      [SETTINGS]: { rules: { 'omitted-partner': 'deny' } },
    });
    const { workspace } = await generate({ repo: repo.root });
    expect([assessChange(workspace, ['a.js']).action, assessChange(workspace, ['a.js'], { rules: {} }).action]).toEqual(
      ['deny', 'warn'],
    );
  });
});

test('a fact can be waived and silenced like any other finding', async () => {
  const repo = renamed();
  repo.commit('Rename\n\nWorkspace-Waiver: main.js -- comes next');
  expect((await check(repo, { commit: 'HEAD' })).findings).toMatchObject([
    { action: 'annotate', waived: { reason: 'comes next' } },
  ]);
  expect((await check(renamed({ silence: [['args.js', 'main.js']] }))).findings).toEqual([]);
});

test('a file that several ask for is one finding, and an omission of each', async () => {
  const repo = checkedOut(times(8, () => ({ files: ['a.js', 'b.js', 'c.js'] })));
  const { findings, assessments } = await check(repo.edit('a.js', 'b.js'));
  expect(findings.map(({ partner }) => partner)).toEqual(['c.js']);
  expect(assessments.map(({ missingPartners }) => missingPartners)).toEqual([['c.js'], ['c.js']]);
  expect(repo.cli(['check', '--mine']).stdout.match(/Omits c\.js/g)).toHaveLength(1);
});

test('a clean run prints one line, also after the commit that brings the artifact', () => {
  const repo = checkedOut([{ files }]);
  repo.cli(['init']);
  repo.commit('Adopt it');
  expect(repo.edit('notes.txt').cli(['check'])).toMatchObject({
    status: 0,
    stdout: 'Checked 1 file: no finding.\n',
    stderr: '',
  });
});
