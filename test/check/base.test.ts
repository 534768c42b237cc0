import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, minedShop, WEBHOOK } from '../support/shop.js';

const SETTINGS = '.agents/workspace-miner.json';
const SILENCE = { silence: [[CHECKOUT, WEBHOOK]] };
const TRAILER = `Workspace-Waiver: ${CHECKOUT} -- only a comment`;

/** A branch that changes checkout alone. */
function branch() {
  const repo = minedShop();
  repo.git('switch', '-qc', 'topic');
  repo.commit('Change checkout', [CHECKOUT]);
  return repo;
}

function onMain(repo, message, files) {
  repo.git('switch', '-q', 'main');
  repo.commit(message, files);
  repo.git('switch', '-q', 'topic');
  return repo;
}

const check = (repo, ...more) => repo.cli(['check', '--base', 'main', ...more]);
const failure = (text) => ({ status: 2, stdout: '', stderr: expect.stringContaining(text) });

test('the change is the diff from the merge base, over all its commits', () => {
  const repo = onMain(branch(), 'Change the webhook elsewhere', [WEBHOOK]);
  expect(check(repo, '--json').json().assessments).toMatchObject([{ path: CHECKOUT, action: 'deny' }]);
  repo.commit('Change the webhook here', [WEBHOOK]);
  expect(check(repo).status).toBe(0);
});

test('a change cannot disarm its own gate', () => {
  const repo = branch();
  repo.commit('Disarm', { [SETTINGS]: SILENCE, '.agents/workspace.json': null });
  const { status, stdout } = check(repo, '--verify');
  expect(status).toBe(1);
  expect(stdout).toContain('VERIFIED');
  expect(stdout).toContain(`Workspace-Waiver: ${CHECKOUT} -- <why>`);
});

test("the base's settings count", () => {
  expect(check(onMain(branch(), 'Silence the pair', { [SETTINGS]: SILENCE })).status).toBe(0);
});

test('local waivers and uncommitted edits do not count', () => {
  const repo = branch().edit(WEBHOOK);
  expect(repo.cli(['waive', CHECKOUT, '--reason', 'mine']).status).toBe(0);
  expect(check(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining('1 uncommitted file') });
});

test('a trailer counts only with a reason, and only in the range', () => {
  const repo = onMain(branch(), `Another change\n\n${TRAILER}`, [HARMLESS]);
  repo.git('merge', '-q', '--no-edit', 'main');
  repo.commit(`No reason\n\nWorkspace-Waiver: ${CHECKOUT}`);
  expect(check(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining('does not count') });
  repo.git('commit', '--allow-empty', '-m', 'Waive', '--trailer', TRAILER);
  repo.commit('Carry on', [HARMLESS]);
  expect(check(repo)).toMatchObject({ status: 0, stdout: expect.stringContaining('Waived: only a comment') });
  expect(check(repo, '--format', 'sarif').json().runs[0].results[0].suppressions).toHaveLength(1);
});

test('a base without a valid artifact exits 2, whatever the branch holds', () => {
  const repo = onMain(branch(), 'Break it', { '.agents/workspace.json': '{}' });
  expect(check(repo)).toMatchObject(failure('main:.agents/workspace.json is not a valid'));
  expect(check(onMain(repo, 'Drop it', { '.agents/workspace.json': null }))).toMatchObject(failure('into main first'));
});

test('an unknown or unrelated base exits 2', () => {
  const repo = branch();
  expect(repo.cli(['check', '--base', 'mian'])).toMatchObject(failure('UNKNOWN_REVISION'));
  const unrelated = repo.git('commit-tree', '-m', 'Another root', 'main^{tree}');
  expect(repo.cli(['check', '--base', unrelated])).toMatchObject(failure('share no history'));
});

test.each(['--single-branch', '--no-single-branch'])('a shallow clone with %s gets its remedy', (branches) => {
  const clone = new Repo(temporaryFolder());
  clone.git('clone', '-q', '--depth=1', branches, pathToFileURL(branch().root).href, '.');
  expect(clone.cli(['check', '--base', 'origin/main'])).toMatchObject(failure('fetch-depth: 0'));
});
