import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generate, loadWorkspace } from '../../src/index.js';
import { cli, cliPath } from '../support/cli.js';
import { cloneOf } from '../support/mining.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, minedShop, shopHistory, WEBHOOK } from '../support/shop.js';
import { standardValidator } from '../support/standard.js';

const ARTIFACT = '.agents/workspace.json';

test('it writes from any folder, sums up, and gives the library the same', async () => {
  const repo = shopHistory();
  const { status, stdout, stderr } = cli(repo.path('src/routes'), ['generate']);
  expect(status).toBe(0);
  expect(stdout).toContain('Read 15 commits: 4 files, 1 revert, 1 incident.');
  expect(stdout).toContain(`${CHECKOUT}  (11 changes, 1 revert, 1 incident)`);
  expect(stdout).toContain(`${CHECKOUT} + ${WEBHOOK}  (11 commits)`);
  expect(stderr).toContain('uncalibrated');
  expect(stderr).not.toContain('Reading history');
  const stored = await loadWorkspace(repo.root);
  expect(await generate({ repo: repo.root, cache: false })).toEqual({
    workspace: stored,
    written: false,
    file: repo.path(ARTIFACT),
  });
});

test("the result passes the standard's schema", (context) => {
  const validate = standardValidator(context);
  validate(JSON.parse(minedShop().read(ARTIFACT)));
  expect(validate.errors).toBeNull();
});

test('a second run writes nothing', () => {
  const repo = minedShop();
  const { ino, mtimeMs } = statSync(repo.path(ARTIFACT));
  for (const flags of [[], ['--no-cache']])
    expect(repo.cli(['generate', '--json', ...flags]).json().written).toBe(false);
  expect(statSync(repo.path(ARTIFACT))).toMatchObject({ ino, mtimeMs });
});

test('--dry-run prints the artifact and writes nothing; SOURCE_DATE_EPOCH stamps it', () => {
  const repo = shopHistory();
  const run = (epoch) => repo.cli(['generate', '--dry-run'], { env: { SOURCE_DATE_EPOCH: epoch } });
  expect(run('86400').json().generated.generatedAt).toBe('1970-01-02T00:00:00Z');
  expect(run('soon')).toMatchObject({ status: 2, stderr: expect.stringContaining('SOURCE_DATE_EPOCH') });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a progress bar shows on a terminal', ({ skip }) => {
  const command = `'${process.execPath}' '${cliPath}' generate`;
  const env = { ...process.env, TERM: 'xterm' };
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
    cwd: shopHistory().root,
    env,
    encoding: 'utf8',
  });
  skip(status !== 0, "util-linux's `script` is not here to lend a terminal");
  expect(stdout).toMatch(/Reading history \[#+\] 100% of 15 commits/);
});

describe('--check', () => {
  const check = (repo, ...flags) => repo.cli(['generate', '--check', ...flags]);

  test('exits 1 for a missing, an invalid and a stale artifact, and never writes', () => {
    const repo = shopHistory();
    expect(check(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining('missing') });
    repo.cli(['generate']);
    const text = repo.read(ARTIFACT);
    repo.commit('More', [HARMLESS]);
    expect(check(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining('stale') });
    expect(repo.read(ARTIFACT)).toBe(text);
    repo.write({ [ARTIFACT]: '{ broken' });
    expect(check(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining('invalid') });
    expect(repo.read(ARTIFACT)).toBe('{ broken');
  });

  test('passes after the artifact alone is committed and merged, even in a later quarter', () => {
    const repo = shopHistory();
    repo.git('checkout', '-q', '-b', 'regenerate');
    repo.cli(['generate']);
    repo.time += 400 * 86_400;
    repo.commit('hotfix: regenerate');
    expect(check(repo).status).toBe(0);
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', '--no-edit', 'regenerate');
    expect(check(repo, '--no-cache').status).toBe(0);
  });

  test('passes after an artifact at --out is committed', () => {
    const repo = shopHistory();
    repo.cli(['generate', '--out', 'docs/mined.json']);
    repo.commit('Add it');
    expect(check(repo, '--out', 'docs/mined.json').status).toBe(0);
  });

  test('--max-lag does not excuse an artifact from a shallow clone', () => {
    const repo = minedShop();
    cloneOf(repo, '--depth=3').cli(['generate', '--allow-shallow', '--force', '--out', repo.path(ARTIFACT)]);
    repo.commit('More', [HARMLESS]);
    expect(check(repo, '--max-lag', '100', '--json').json()).toMatchObject({ state: 'stale' });
    expect(check(repo, '--max-lag', '100').status).toBe(1);
  });

  test('--max-lag tolerates a few commits, but neither more nor changed settings', () => {
    const repo = minedShop();
    for (const step of [1, 2]) repo.commit(`More ${step}`, [HARMLESS]);
    expect(check(repo, '--max-lag', '2', '--json').json()).toMatchObject({ state: 'stale', lag: 2 });
    expect([2, 1].map((lag) => check(repo, '--max-lag', String(lag)).status)).toEqual([0, 1]);
    repo.write({ '.agents/workspace-miner.json': { exclude: ['README.md'] } });
    expect(check(repo, '--max-lag', '2').status).toBe(1);
    expect(repo.cli(['generate', '--max-lag', '2']).status).toBe(2);
  });
});

test('the summary does not call a file fragile for its score alone', () => {
  const repo = Repo.create();
  for (const step of [1, 2, 3]) repo.commit(`Step ${step}`, ['a.js']);
  expect(repo.cli(['explain', 'a.js']).stdout).toContain('Not fragile');
  const { stdout } = repo.cli(['generate']);
  expect(stdout).toMatch(/Highest fragility scores\n +[\d.]+ {2}a\.js/);
  expect(stdout).not.toMatch(/fragile/i);
});
