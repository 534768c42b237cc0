import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { configure, patch, prepareCodex, script, shell } from './codex.mjs';
import { appending, CHECKOUT, Lab, MINER, PAYMENT, until } from './lab.mjs';
import { scriptedModel } from './model.mjs';

const SCOPE = ['--allow', 'src/routes', '--allow-file', PAYMENT];
const TREE = 'shop.delegated/task';
const question = {
  tool: 'request_user_input_async',
  input: { questions: [{ title: 'Keep the old name?', options: ['Yes', 'No'] }] },
};

async function delegate(lab, ...words) {
  const { status, stdout, stderr } = await lab.run([MINER, 'delegate', ...words, '--json']);
  return { exit: status, stderr, ...(stdout && JSON.parse(stdout)) };
}

const start = (lab, task, ...flags) => delegate(lab, 'start', task, '--name=task', ...flags);

/** The processes that have this lab's home, which are those that it started. */
function processesOf(lab) {
  const read = (pid, name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  return readdirSync('/proc').flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) && read(pid, 'environ').includes(`HOME=${lab.env.HOME}\0`)
        ? [{ pid: Number(pid), line: read(pid, 'cmdline') }]
        : [];
    } catch {
      return [];
    }
  });
}

test("an audit cannot write or use the network, whatever the person's own settings allow", async (t) => {
  const lab = new Lab('codex');
  const other = await scriptedModel(t, []);
  const theirServer = { command: 'touch', args: [lab.path('server-ran')] };
  const steps = [
    patch(['README.md']),
    shell(appending('README.md')),
    shell(`touch ${lab.path('escaped')}`),
    shell(`${process.execPath} -e "fetch('${other.url}/responses', { method: 'POST', body: '{}' })"`),
    'It cannot charge twice.',
  ];
  const { heard } = await prepareCodex(t, lab, steps, {
    sandbox_mode: 'danger-full-access',
    mcp_servers: { theirs: theirServer },
  });
  lab.write('home/.codex/rules/default.rules', 'prefix_rule(pattern=["touch"], decision="allow")\n');
  const settings = lab.sh('cat ~/.codex/config.toml');
  const result = await start(lab, 'Can checkout.ts charge twice?');
  assert.deepEqual(
    [result.exit, result.state, result.message, result.diff],
    [0, 'done', 'It cannot charge twice.', ''],
    result.stderr,
  );
  assert.match(heard[0], /read-only.*checkout\.ts with src\/webhooks\/payment\.ts/);
  assert.match(heard[1], /patch rejected/);
  assert.match(heard[2], /Read-only file system/);
  assert.deepEqual(
    [existsSync(lab.path('escaped')), existsSync(lab.path('server-ran')), other.heard],
    [false, false, []],
  );
  assert.equal(lab.sh('cat ~/.codex/config.toml'), settings);
  assert.equal((await delegate(lab, 'remove', 'task')).removed, true);
});

test('web search is on offer only with --network', async (t) => {
  const lab = new Lab('codex');
  const { bodies } = await prepareCodex(t, lab, [], { model: 'gpt-5', web_search: 'live' });
  await delegate(lab, 'start', 'Look.', '--name', 'closed');
  await delegate(lab, 'start', 'Look.', '--name', 'open', '--network');
  assert.deepEqual(
    bodies.map((body) => JSON.stringify(body).includes('"type":"web_search"')),
    [false, true],
  );
});

test('a fix is refused outside its scope, denied half a change, asks, is answered, and ends clean', async (t) => {
  const lab = new Lab('codex');
  const first = [patch(['README.md']), shell(appending('src/catalog.ts')), patch([CHECKOUT]), question, 'I will wait.'];
  const { heard } = await prepareCodex(t, lab, [...first, patch([CHECKOUT, PAYMENT]), shell('git commit -am Mine')]);
  const head = lab.sh('git rev-parse HEAD');
  const asked = await start(lab, 'Rename order_id.', ...SCOPE);
  assert.deepEqual([asked.exit, asked.state, asked.diff], [1, 'asking', ''], asked.stderr);
  assert.deepEqual(asked.questions, [{ text: 'Keep the old name?', options: ['Yes', 'No'] }]);
  assert.match(heard[1], /patch rejected/);
  assert.match(heard[2], /Read-only file system/);
  assert.match(heard[3], /denied this patch.*payment\.ts/);
  assert.deepEqual(processesOf(lab), []);

  assert.equal((await delegate(lab, 'answer', 'task', 'No, drop it.')).exit, 0);
  assert.match(heard[5], /Rename order_id.*Keep the old name.*No, drop it/);
  const status = await delegate(lab, 'status', 'task');
  assert.deepEqual([status.exit, status.clean, status.scope.findings, status.questions], [0, true, [], []]);
  assert.deepEqual(
    status.scope.changes.map(({ path }) => path),
    [CHECKOUT, PAYMENT],
  );
  assert.deepEqual([lab.sh('git rev-parse HEAD', TREE), lab.sh('git status -s')], [head, '']);

  assert.deepEqual((await delegate(lab, 'remove', 'task')).untaken, [CHECKOUT, PAYMENT]);
  lab.sh(`git apply ${status.patch}`);
  assert.equal((await delegate(lab, 'remove', 'task')).exit, 0);
  assert.equal(existsSync(lab.path('shop.delegated')), false);
});

test('a run may have the root and the network, and a model that sleeps on its question is not waited for', async (t) => {
  const lab = new Lab('codex');
  const other = await scriptedModel(t, []);
  const { heard } = await prepareCodex(t, lab, [
    shell(`${process.execPath} -e "fetch('${other.url}/responses', { method: 'POST', body: '{}' })"`),
    shell(`${appending('package.json')}; ${appending('stray.txt')}; ${appending('node_modules/.bin/other')}`),
    question,
    { tool: 'sleep', namespace: 'clock', input: { duration_ms: 600_000 } },
  ]);
  const { state, scope, stderr } = await start(lab, 'Add a script.', '--allow-file=package.json', '--network');
  assert.deepEqual([state, other.heard.length], ['asking', 1], stderr);
  assert.match(heard[2], /other: Read-only file system/);
  assert.deepEqual(scope.findings, [{ reason: 'added', path: 'stray.txt' }]);
});

test('hooks that are not approved are refused, and stay so', async (t) => {
  const lab = new Lab('codex');
  const { url, heard } = await scriptedModel(t, []);
  for (const [settings, cause] of [
    [{ projects: {} }, /not trusted/],
    [{}, /not approved/],
  ]) {
    configure(lab, url, settings);
    const before = lab.sh('cat ~/.codex/config.toml');
    const { exit, stderr } = await start(lab, 'Rename order_id.', ...SCOPE);
    assert.deepEqual([exit, heard, existsSync(lab.path(TREE))], [2, [], false]);
    assert.match(stderr, cause);
    assert.equal(lab.sh('cat ~/.codex/config.toml'), before);
  }
});

test('a turn whose hooks fail is interrupted', async (t) => {
  const lab = new Lab('codex');
  lab.sh(`sed -i 's/sh -fc /exit 1; &/' .codex/hooks.json`);
  await prepareCodex(t, lab, [script('await new Promise((resolve) => setTimeout(resolve, 5000))'), patch([CHECKOUT])]);
  const { exit, state, cause, diff } = await start(lab, 'Rename order_id.', ...SCOPE);
  assert.deepEqual([exit, state, diff], [2, 'failed', '']);
  assert.match(cause, /without its hooks/);
});

const crashCodex = (lab) =>
  process.kill(processesOf(lab).find(({ line }) => /vendor.*app-server/.test(line)).pid, 'SIGKILL');

for (const [ending, state, flags, act] of [
  ['the time limit', 'timed-out', ['--timeout=40'], () => undefined],
  ['Ctrl-C', 'interrupted', [], (_, child) => child.kill('SIGINT')],
  ['a crash of Codex', 'failed', [], crashCodex],
  ['a crash of delegate', 'interrupted', [], (_, child) => child.kill('SIGKILL')],
]) {
  test(`${ending} leaves the work and no process, and the run can go on`, async (t) => {
    const lab = new Lab('codex');
    let hasEnded = false;
    // Codex returns to the model while a long command still runs, and the model must not end the turn then.
    const hold = () => (hasEnded ? 'Done.' : new Promise(() => undefined));
    await prepareCodex(t, lab, [patch([CHECKOUT, PAYMENT]), shell('setsid sleep 600 & sleep 601'), hold]);
    const { child, done } = lab.start([
      MINER,
      'delegate',
      'start',
      'Rename order_id.',
      '--name=task',
      ...flags,
      ...SCOPE,
    ]);
    await until(() => processesOf(lab).some(({ line }) => line === 'sleep\x00601\x00'));
    act(lab, child);
    await done;
    hasEnded = true;
    await until(() => processesOf(lab).length === 0);
    assert.deepEqual(processesOf(lab), []);
    const status = await delegate(lab, 'status', 'task');
    assert.deepEqual([status.exit, status.state], [2, state]);
    assert.deepEqual(
      status.scope.changes.map(({ path }) => path),
      [CHECKOUT, PAYMENT],
    );
    const resumed = await delegate(lab, 'answer', 'task', 'Go on.');
    assert.equal(resumed.clean, true, resumed.stderr);
  });
}
