import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { ARTIFACT, FRAGILE, HARMLESS, PARTNER } from '../agents/project.js';
import { temporaryFolder } from '../support/folders.js';
import { BEGUN, Delegating, says, turnOf, writes } from './delegating.js';

const QUESTION = says('', { questions: [{ title: 'Which name?', options: ['Old', 'New'] }] });

function permissionsOf(task) {
  const [{ settings }] = task.sent();
  return settings.permissions[settings.default_permissions];
}

test('an audit is read-only and offline, is told what history knows, and is granted nothing', () => {
  const requests = ['item/fileChange/requestApproval', 'item/permissions/requestApproval'];
  const task = new Delegating().plan(
    turnOf(...requests.map((method) => ['request', method]), says('All \u001b[2Jread.')),
  );
  const { status, stdout } = task.text(['start', '-', '--name=task'], { input: '\ufeffIs a.js sound?\r\n' });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^task is done.*All \\u\{1b\}.*Within scope: 0 paths/s)]);
  const { filesystem, ...rest } = permissionsOf(task);
  expect([rest, Object.values(filesystem)]).toEqual([{ extends: ':read-only', network: { enabled: false } }, ['deny']]);
  expect(task.sent('thread/start')).toMatchObject({ approvalPolicy: 'never' });
  expect(task.sent('thread/start').config.mcp_servers).toEqual({ theirs: { enabled: false } });
  const [{ text }] = task.sent('turn/start').input;
  expect(text).toMatch(/^Is a\.js sound\?\n.*read-only.*broke twice.*lib\/a\.js with lib\/b\.js/s);
  expect(text).not.toContain('index.js');
  expect(requests.map((request) => task.sent().find(({ id }) => id === request))).toMatchObject([
    { result: { decision: 'decline' } },
    { error: {} },
  ]);
});

test('a fix asks, is answered in the same thread, and is removed only once it is taken', () => {
  const task = new Delegating().plan(turnOf(...writes(FRAGILE), QUESTION));
  const { repo, tree } = task;
  const asked = task.start('--allow', 'lib', 'fresh', '--protect', HARMLESS, '--network');
  expect(asked).toMatchObject({
    exit: 1,
    state: 'asking',
    questions: [{ text: 'Which name?', options: ['Old', 'New'] }],
    gate: { action: 'deny' },
  });
  expect(permissionsOf(task)).toMatchObject({
    network: { enabled: true },
    filesystem: {
      [tree.root]: 'read',
      [tree.path('lib')]: 'write',
      [tree.path('fresh')]: 'write',
      [tree.path(HARMLESS)]: 'read',
    },
  });
  expect(task.sent('command/exec').command).toContain('probe');

  const done = task.plan(turnOf(...writes(PARTNER, 'fresh/new.js'))).run('answer', 'task', 'New');
  expect(done).toMatchObject({
    exit: 0,
    state: 'done',
    clean: true,
    questions: [],
    diff: expect.stringContaining('fresh/new.js'),
  });
  expect([task.sent('thread/resume').threadId, task.sent('turn/start').input[0].text]).toEqual(['thread-1', 'New']);
  expect([tree.head(), tree.git('diff', '--cached'), repo.git('status', '-s')]).toEqual([repo.head(), '', '']);
  expect(task.run('status').runs).toMatchObject([{ name: 'task', state: 'done' }]);
  expect(task.start()).toMatchObject({ exit: 2, stderr: expect.stringContaining('exists') });

  expect(task.run('remove', 'task')).toMatchObject({ exit: 1, untaken: ['fresh/new.js', FRAGILE, PARTNER] });
  repo.git('apply', done.patch);
  repo.edit(HARMLESS);
  expect(task.run('remove', 'task')).toMatchObject({ exit: 0, removed: true });
  expect([existsSync(`${repo.root}.delegated`), task.run('status').runs]).toEqual([false, []]);
});

test('status judges the worktree, and remove keeps a commit on no branch and an ignored file', () => {
  const task = new Delegating().plan(turnOf(...writes('docs/guide.md', 'lib/out.log'), says('All is well.')));
  task.repo.commit('Ignore logs', { '.gitignore': '*.log\n' });
  expect(task.start('--allow=lib')).toMatchObject({
    exit: 1,
    clean: false,
    scope: { findings: [{ path: 'docs/guide.md' }] },
  });
  mkdirSync(task.tree.path('lib/.git'));
  task.tree.commit('Keep it');
  expect(task.run('remove', 'task').untaken).toContain('docs/guide.md');
  task.tree.git('branch', 'kept');
  expect(task.run('remove', 'task').untaken).toEqual(['lib/out.log']);
  expect([task.run('remove', 'task', '--force').exit, task.tree.exists('.')]).toEqual([0, false]);
});

test('an artifact that is not committed is supplied, and is no part of the work', () => {
  const task = new Delegating().plan(turnOf(...writes(HARMLESS)));
  const artifact = task.repo.read(ARTIFACT);
  task.repo.commit('Drop the artifact', { [ARTIFACT]: null });
  task.repo.write({ [ARTIFACT]: artifact });
  const { exit, diff, gate, warnings } = task.start('--allow=.');
  expect([exit, diff.match(/^diff/gm), gate.assessments.length]).toEqual([0, ['diff'], 1]);
  expect(warnings).toEqual([expect.stringContaining('1 uncommitted change')]);
  for (const path of ['.agents', '.codex', 'node_modules'])
    expect(permissionsOf(task).filesystem[task.tree.path(path)]).toBe('read');
});

test('without codex on the PATH, start refuses, and says that it started only once codex is there', () => {
  const task = new Delegating().plan(turnOf());
  const bin = temporaryFolder();
  symlinkSync(spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim(), join(bin, 'git'));
  const { status, stderr } = task.text(['start', 'Mend it.', '--name=task'], { env: { PATH: bin } });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/codex is not on the PATH\. Install the Codex CLI.*\[CODEX_FAILED\]/),
  ]);
  expect(stderr).not.toContain('Started');
  expect(existsSync(task.tree.root)).toBe(false);
  expect(task.start().stderr).toContain(`Started task in ${task.tree.root}.`);
});

describe('a refusal starts no turn and leaves nothing', () => {
  const task = new Delegating();
  const theirs = {
    source: 'project',
    eventName: 'stop',
    sourcePath: 'theirs.json',
    enabled: true,
    trustStatus: 'untrusted',
  };
  const open = { path: 'docs', access: 'write', expected: 'denied', result: 'allowed' };

  test.each([
    [{ hook: { trustStatus: 'untrusted' } }, [], /not approved/],
    [{ hook: { trustStatus: 'modified' } }, [], /changed since/],
    [{ hook: null }, [], /not trusted/],
    [{ others: [theirs] }, [], /theirs\.json is not approved/],
    [{ probe: { stdout: JSON.stringify({ probes: [open] }) } }, ['--allow=lib'], /probe failed.*docs/],
    [{ probe: { stdout: '', stderr: 'no namespaces' } }, ['--allow=lib'], /no namespaces/],
    [{ profile: ':danger-full-access' }, [], /did not take/],
    [{}, ['--protect=lib'], /scope is empty/],
    [{}, ['--allow=.codex'], /cannot be delegated/],
    [{}, ['--name=../up'], /cannot name a run/],
  ])('%j %j', (plan, flags, cause) => {
    expect(task.plan(plan).start(...flags)).toEqual({ exit: 2, stderr: expect.stringMatching(cause) });
    expect(task.sent().filter(({ method }) => /^turn|Write$/.test(method))).toEqual([]);
    expect([task.tree.exists('.'), task.repo.exists('.git/workspace-miner/delegated/task')]).toEqual([false, false]);
  });

  test('doctor asks Codex the same question', () => {
    const trust = (plan) =>
      /^(\w+) +codex trust/m.exec(task.plan(plan).repo.cli(['doctor'], { env: task.env }).stdout)[1];
    expect([trust({}), trust({ hook: { enabled: false } })]).toEqual(['pass', 'fail']);
  });

  test('without hooks, only an audit may run', () => {
    task.repo.commit('Drop the hooks', { '.codex/hooks.json': null });
    expect(task.plan({ hook: null, turn: [['end']] }).start('--allow=lib').stderr).toContain('install codex');
    expect(task.start().exit).toBe(0);
  });
});

describe('a turn is interrupted', () => {
  const task = new Delegating();

  test.each([
    ['no hook ran at its start', [says('Hello.')], 'failed'],
    [
      'the hook found no tool',
      [['hook', 'sessionStart', 'completed', [{ kind: 'warning', text: 'not found' }]]],
      'failed',
    ],
    ['a hook failed', [...BEGUN, ['hook', 'preToolUse', 'failed']], 'failed'],
    ['no hook ran before an edit', [...BEGUN, ['item', { type: 'fileChange' }]], 'failed'],
    ['the model sleeps on its question', [...BEGUN, QUESTION, ['item', { type: 'sleep' }]], 'asking'],
    [
      'a question blocks it',
      [...BEGUN, ['request', 'item/tool/requestUserInput', { questions: [{ question: 'Go?' }] }]],
      'asking',
    ],
  ])('when %s', (_, turn, state) => {
    const result = task.plan({ turn }).run('start', 'Look.');
    expect([result.state, result.clean, result.questions.length]).toEqual([state, false, Number(state === 'asking')]);
    expect(task.sent('turn/interrupt')).toEqual({ threadId: 'thread-1', turnId: 'turn-1' });
  });
});

test.each([
  ['timed-out', ['--timeout=8'], [], () => undefined],
  ['interrupted', [], [], (child) => child.kill('SIGINT')],
  ['failed', [], [['crash']], () => undefined],
])('a run that ends as %s keeps its work, leaves no process, and can go on', async (state, flags, last, act) => {
  const subagentEnds = ['tell', 'turn/completed', { threadId: 'other', turn: { status: 'completed' } }];
  const task = new Delegating().plan({ turn: [...BEGUN, ...writes(HARMLESS), subagentEnds, ['linger'], ...last] });
  const { child, done } = task.launch('--allow=lib', '--json', ...flags);
  const { pids } = await vi.waitUntil(() => task.sent().find((entry) => entry.pids), { timeout: 60_000 });
  if (state === 'interrupted') {
    expect(task.run('status', 'task').state).toBe('running');
    expect(task.run('remove', 'task', '--force').stderr).toContain('is running');
  }
  act(child);
  const { status, json } = await done;
  expect([status, json().state, json().diff]).toEqual([2, state, expect.stringContaining(HARMLESS)]);
  // A process that has ended may linger as a zombie until the system collects it.
  expect(spawnSync('ps', ['-o', 'stat=', '-p', pids.join()], { encoding: 'utf8' }).stdout).not.toMatch(/^\s*[^Z\s]/m);
  expect(task.plan(turnOf()).run('answer', 'task', 'Go on.').clean).toBe(true);
});

test('a run whose process was killed counts as interrupted, and a record from a later release is refused', async () => {
  const task = new Delegating().plan({ turn: BEGUN });
  const { child, done } = task.launch();
  await vi.waitUntil(() => task.sent('turn/start'), { timeout: 60_000 });
  child.kill('SIGKILL');
  await done;
  expect(task.run('status', 'task').state).toBe('interrupted');
  task.repo.write({ '.git/workspace-miner/delegated/task/run.json': { formatVersion: 2 } });
  expect(task.run('remove', 'task').stderr).toContain('NEWER_FORMAT');
});

test('a run is given the brief of a confident plan, and no other', () => {
  const toldFor = (words) => {
    const task = new Delegating().plan(turnOf(says('Read.')));
    task.repo.commit('Parse cookies', { 'lib/jar.js': 'function parseCookieJar(header) {}\n' });
    task.run('start', words, '--name=task');
    return task.sent('turn/start').input[0].text;
  };
  expect(toldFor('Does parseCookieJar check the header?')).toMatch(
    /Files to edit:\n {2}lib\/jar\.js: defines parseCookieJar/,
  );
  expect(toldFor('Run the tests.')).not.toContain('Files to edit');
});
