import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADVISED, appending, BLOCKED, CHECKOUT, count, Lab, PAYMENT, until } from './lab.mjs';
import { ask, edit, prepareOpencode, runOpencode, shell } from './opencode.mjs';

for (const folder of ['shop', 'shop/src']) {
  test(`started in ${folder}, it is briefed, advised of all but a comment, answered over MCP, and sent on`, async (t) => {
    const lab = new Lab('opencode');
    const [checkout, payment] = [CHECKOUT, PAYMENT].map((path) => lab.path('shop', path));
    const steps = [
      edit(checkout, '/* As sent. */ order_id'),
      edit(checkout),
      ask('assess_change', { paths: [CHECKOUT] }),
    ];
    const { heard, status } = await runOpencode(t, lab, [...steps, 'Done.', edit(payment)], { folder });
    assert.doesNotMatch(heard[1], ADVISED);
    assert.match(heard[2], /on record about this edit.*src\/webhooks\/payment\.ts/);
    assert.match(heard[3], /Action: deny/);
    assert.match(heard[4], BLOCKED);
    assert.deepEqual([status, heard.length, count(heard[5], 'checks edits against')], [0, 6, 1]);
    assert.equal(lab.sh('git status -s'), ` M ${CHECKOUT}\n M ${PAYMENT}\n`);
    const checks = await lab.doctor();
    assert.deepEqual([checks['opencode hooks'].status, checks['opencode mcp'].status], ['pass', 'pass']);
  });
}

test('it is advised of a patch', async (t) => {
  const lab = new Lab('opencode');
  const patchText = `*** Begin Patch\n*** Update File: ${CHECKOUT}\n@@\n+export const extra = 1;\n*** End Patch`;
  const { heard } = await runOpencode(t, lab, [{ tool: 'apply_patch', input: { patchText } }], { id: 'gpt-5.4' });
  assert.match(heard[1], ADVISED);
});

test("a subagent's edit is left to its parent, which is sent on once", async (t) => {
  const lab = new Lab('opencode');
  const task = { tool: 'task', input: { description: 'Help', prompt: 'Help.', subagent_type: 'general' } };
  const { heard } = await runOpencode(t, lab, [task, shell(appending(CHECKOUT))]);
  assert.deepEqual(
    heard.map((text) => BLOCKED.test(text)),
    [false, false, false, false, true],
  );
});

test('a run that is sent on and then needs leave ends, and does not wait for an answer', async (t) => {
  const lab = new Lab('opencode');
  const steps = [edit(lab.path('shop', CHECKOUT)), 'Done.', shell('touch ran')];
  const { heard, status } = await runOpencode(t, lab, steps, { settings: { permission: { bash: 'ask' } } });
  assert.match(heard[2], BLOCKED);
  assert.deepEqual([status, lab.sh('git status -s')], [0, ` M ${CHECKOUT}\n`]);
});

test('as a server, which its terminal and its desktop app use, it is sent on too', async (t) => {
  const lab = new Lab('opencode');
  const { heard } = await prepareOpencode(t, lab, [shell(appending(CHECKOUT))]);
  const url = 'http://127.0.0.1:4096';
  const server = lab.start(['opencode', 'serve', '--hostname=127.0.0.1', '--port=4096']);
  t.after(() => server.child.kill() && server.done);
  let said = '';
  server.child.stdout.on('data', (chunk) => (said += chunk));
  await until(() => said.includes(url));
  await lab.run(['opencode', 'run', `--attach=${url}`, 'Begin.']);
  await until(() => heard.length > 2);
  assert.match(heard[2], BLOCKED);
});
