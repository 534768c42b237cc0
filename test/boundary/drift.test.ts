import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { keepOutputs, restoreOutputs } from '../../src/boundary/drift/outputs.js';
import { scanTree } from '../../src/boundary/tree/scan.js';
import { cliPath, startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { script, startTask } from './task.js';

const SETTINGS = '.agents/workspace-miner.json';

function project(command, outputs = ['gen'], ...others) {
  return Repo.create().write({
    [SETTINGS]: { generators: [{ name: 'client', command, outputs }, ...others] },
    'schema.txt': 'one\n',
    'gen/client.txt': 'one\n',
    'gen/旧\n.txt': 'old\n',
    'notes.txt': 'notes\n',
  });
}

/** Starts a drift whose generator has overwritten its output and waits to be released. */
async function heldDrift() {
  const signals = new Repo(temporaryFolder());
  const wait = `until [ -e ${signals.path('go')} ]; do sleep 0.02; done`;
  const repo = project(
    `echo two > gen/client.txt; touch ${signals.path('started')}; (${wait}); echo new > gen/new.txt`,
  );
  const running = startCli(repo.root, ['drift', '--json']);
  await vi.waitUntil(() => signals.exists('started'), { timeout: 60_000 });
  return { repo, ...running, release: () => signals.edit('go') };
}

test('fresh outputs pass, and stale ones are named and put back', async () => {
  const repo = project('cp schema.txt gen/client.txt');
  expect(repo.cli(['drift'])).toMatchObject({ status: 0, stdout: 'client: fresh\n' });
  repo.write({ 'schema.txt': 'two\n' });
  const before = await scanTree(repo.root);
  expect(repo.cli(['drift'])).toMatchObject({ status: 1, stdout: 'client: stale\n  gen/client.txt is out of date\n' });
  expect(await scanTree(repo.root)).toEqual(before);
});

test.each([[['gen', '!gen/own', '!gen/hand.ts']], [['gen/*.txt']]])(
  'a generator that cleans its folder loses no file beside %j',
  (outputs) => {
    const repo = project('rm -r gen; mkdir gen; echo new > gen/client.txt', outputs);
    const own = outputs.length > 1 ? ['gen/hand.ts', 'gen/own/deep.ts'] : ['gen/hand.ts'];
    repo.write(Object.fromEntries(own.map((path) => [path, 'by hand\n'])));
    const [{ harmed, originals }] = repo.cli(['drift', '--json']).json().generators;
    expect(harmed.toSorted()).toEqual(own);
    for (const path of own) expect(readFileSync(join(originals, path), 'utf8')).toBe('by hand\n');
    expect(repo.read('gen/client.txt')).toBe('one\n');
    expect(repo.write({ 'gen/hand.ts': '' }).cli(['drift']).stdout).toMatch(/hand\.ts is not an output.*are in /s);
  },
);

test('a file of the root that a generator deletes is kept too', () => {
  const repo = project('rm *.txt; echo new > out.txt', ['out.txt']).write({ 'out.txt': 'old', 'notes.txt': 'mine' });
  const [{ harmed, originals }] = repo.cli(['drift', '--json']).json().generators;
  expect(harmed).toContain('notes.txt');
  expect(readFileSync(join(originals, 'notes.txt'), 'utf8')).toBe('mine');
});

test.each([
  [
    'files added, removed and made executable',
    'rm gen/旧*; chmod +x gen/client.txt; mkdir -p gen/a/b; touch gen/a/b/c',
    ['gen'],
  ],
  ['a folder removed around a glob', 'rm -r gen', ['gen/*.txt']],
  ['new folders above an output', 'mkdir -p out/deep; touch out/deep/x', ['out/deep/x']],
  ['a file turned into a folder', 'rm gen/client.txt; mkdir gen/client.txt; touch gen/client.txt/x', ['./gen/']],
  ['a folder turned into a symlink', 'rm -r gen; ln -s .agents gen', ['gen']],
])('restores %s', async (_, command, outputs) => {
  const repo = project(command, outputs);
  const before = await scanTree(repo.root);
  expect(repo.cli(['drift', '--json']).json()).toMatchObject({
    generators: [{ status: 'stale', unrestored: [] }],
    otherChanges: [],
  });
  expect(await scanTree(repo.root)).toEqual(before);
});

test('an output names a place from the root, and not every folder so called', () => {
  const repo = project('mkdir -p lib/gen; echo mine > lib/gen/x');
  const drift = repo.cli(['drift', '--json']);
  expect([drift.status, drift.json().otherChanges]).toEqual([0, [{ path: 'lib/gen/x', change: 'added' }]]);
  expect(repo.read('lib/gen/x')).toBe('mine\n');
});

test('a glob does not reach into a worktree kept inside the checkout', () => {
  const repo = project('echo theirs > .trees/task/gen/client.txt', ['**/client.txt']);
  repo.commit('Start');
  repo.git('worktree', 'add', '-q', '-b', 'task', '.trees/task');
  expect(repo.cli(['drift', '--json']).json()).toMatchObject({
    generators: [{ status: 'fresh' }],
    otherChanges: [{ path: '.trees/task/gen/client.txt', change: 'modified' }],
  });
  expect(repo.read('.trees/task/gen/client.txt')).toBe('theirs\n');
});

test.each(['site', 'site/html/gen/*.txt'])('a worktree that the output %s names is restored', (output) => {
  const repo = project('echo two > site/html/gen/client.txt', [output]);
  repo.commit('Start');
  repo.git('worktree', 'add', '-q', '-b', 'pages', 'site/html');
  expect([repo.cli(['drift']).status, repo.read('site/html/gen/client.txt')]).toEqual([1, 'one\n']);
});

test('a failed generator is restored, the others still run, and matching nothing is not fresh', () => {
  const misspelt = { name: 'misspelt', command: script('0'), outputs: ['gne'] };
  const absent = { name: 'absent', command: ['./no-such-generator'], outputs: ['gen'] };
  const repo = project('echo half > gen/client.txt; exit 4', ['gen'], misspelt, absent);
  const drift = repo.cli(['drift']);
  expect(drift.status).toBe(2);
  expect(drift.stdout).toMatch(/client: failed.*status 4\nmisspelt: failed.*no file.*\nabsent: failed.*not found/);
  expect(repo.read('gen/client.txt')).toBe('one\n');
});

test('an edit to another file during the run survives and is named, and a second run is refused', async () => {
  const { repo, done, release } = await heldDrift();
  repo.write({ 'notes.txt': 'edited meanwhile\n' });
  const second = repo.cli(['drift']);
  release();
  expect((await done).json().otherChanges).toEqual([{ path: 'notes.txt', change: 'modified' }]);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining('Another drift') });
  expect([repo.read('notes.txt'), repo.read('gen/client.txt')]).toEqual(['edited meanwhile\n', 'one\n']);
});

test('what someone writes among the outputs during the run can be had back, for a week', async () => {
  const { repo, done, release } = await heldDrift();
  repo.write({ 'gen/client.txt': 'edited meanwhile\n', 'gen/mine.txt': 'new\n' });
  release();
  const drift = await done;
  const undone = new Repo(drift.json().generators[0].undone);
  expect(drift.stderr).toContain(undone.root);

  const old = `.git/workspace-miner/drift-undone-${Date.now() - 8 * 24 * 3600 * 1000}-x`;
  repo.write({ [`${old}/gen/a`]: '', [SETTINGS]: { generators: [{ name: 'idle', command: ':', outputs: ['gen'] }] } });
  expect(repo.cli(['drift'])).toMatchObject({ status: 0, stderr: '' });
  expect(repo.exists(old)).toBe(false);
  expect([undone.read('gen/client.txt'), undone.read('gen/mine.txt')]).toEqual(['edited meanwhile\n', 'new\n']);
});

test.each(['SIGINT', 'SIGTERM'])('%s stops the generator and restores its outputs', async (signal) => {
  const { repo, child, done } = await heldDrift();
  child.kill(signal);
  // The pipes close only when every process of the generator has ended.
  const drift = await done;
  expect([drift.status, drift.json().generators[0].status]).toEqual([2, 'interrupted']);
  expect([repo.read('gen/client.txt'), repo.exists('.git/workspace-miner/drift')]).toEqual(['one\n', false]);
});

test('a process that the generator leaves behind does not write over the restored outputs', () => {
  const repo = project('(sleep 5; echo late > gen/client.txt) & echo two > gen/client.txt');
  // This returns only when the pipes close, so a survivor would have written by then.
  expect(repo.cli(['drift']).status).toBe(1);
  expect(repo.read('gen/client.txt')).toBe('one\n');
});

test('an output edited after the generator finished is not overwritten', async () => {
  const tree = new Repo(temporaryFolder()).write({ 'gen/a': 'old', 'gen/b': 'old' });
  const folders = { copies: temporaryFolder(), undone: temporaryFolder() };
  const kept = await keepOutputs(tree.root, (path) => path.startsWith('gen/'), folders);
  tree.write({ 'gen/a': 'generated', 'gen/b': 'generated' });
  const finishedAt = Date.now();
  await sleep(30);
  tree.write({ 'gen/b': 'by hand', 'gen/new/c': 'by hand' });
  const { unrestored } = await restoreOutputs(kept, finishedAt);
  expect(unrestored).toEqual(['gen/b', 'gen/new/c'].map((path) => ({ path, reason: 'edited' })));
  expect(['gen/a', 'gen/b', 'gen/new/c'].map((path) => tree.read(path))).toEqual(['old', 'by hand', 'by hand']);
});

test('nothing is restored through a symlink, and the originals are kept', () => {
  const elsewhere = temporaryFolder();
  const repo = project(`rm -r gen; ln -s ${elsewhere} gen`, ['gen/client.txt']);
  const drift = repo.cli(['drift', '--json']);
  const [{ unrestored, originals }] = drift.json().generators;
  expect([drift.status, unrestored]).toMatchObject([2, [{ path: 'gen/client.txt', reason: 'failed' }]]);
  expect(existsSync(join(elsewhere, 'client.txt'))).toBe(false);
  expect(readFileSync(join(originals, 'gen/client.txt'), 'utf8')).toBe('one\n');
});

test.each([
  [['../gen'], [], 'outside the work tree'],
  [['linked/x'], [], 'behind a symlink'],
  [['linked'], [], 'behind a symlink'],
  [['!gen/keep', 'gen'], [], 'start with an exception'],
  [['gen'], ['cleint'], 'Choose from: client'],
])('refuses outputs %j with names %j before running anything', (outputs, names, message) => {
  const repo = project('touch ran', outputs);
  symlinkSync('gen', repo.path('linked'));
  expect(repo.cli(['drift', ...names])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(repo.exists('ran')).toBe(false);
});

test("from a git hook in a linked worktree, generators and tests leave the real repository's configuration alone", async () => {
  const scratch = new Repo(temporaryFolder());
  const useOwnRepository = (name) =>
    `cd ${scratch.root} && git init -q ${name} && git -C ${name} config user.name ${name}`;
  const main = project(useOwnRepository('generator'));
  main.commit('Start');
  const linked = new Repo(temporaryFolder());
  main.git('worktree', 'add', '-q', '-b', 'task', linked.root);
  const miner = `'${process.execPath}' '${cliPath}'`;
  const hook = `#!/bin/sh\nset -e\ntest -n "$GIT_DIR"\n${miner} drift\n${miner} scope check "$BASELINE"\n`;
  chmodSync(main.write({ '.git/hooks/pre-commit': hook }).path('.git/hooks/pre-commit'), 0o755);
  const task = await startTask(linked, { testCommand: [useOwnRepository('test')] });
  const configuration = main.read('.git/config');

  linked.commit('Work', ['apps/web/page.ts'], { BASELINE: task.file });
  expect(main.read('.git/config')).toBe(configuration);
  for (const name of ['generator', 'test']) expect(scratch.read(`${name}/.git/config`)).toContain(`name = ${name}`);
});
