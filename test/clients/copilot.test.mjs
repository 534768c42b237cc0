import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ask, edit, runCopilot, shell } from './copilot.mjs';
import { ADVISED, appending, BLOCKED, CHECKOUT, count, Lab, MINER, PAYMENT } from './lab.mjs';

for (const [installed, folder] of [
  [['copilot'], 'shop'],
  [['claude'], 'shop'],
  [['copilot', 'claude'], 'shop/src'],
]) {
  test(`with the hooks of ${installed.join(' and ')}, in ${folder}, it is briefed, advised, answered and blocked, once each`, async (t) => {
    const lab = new Lab(installed[0]);
    for (const client of installed.slice(1)) lab.sh(`${MINER} install ${client} && git add -A && git commit -qm More`);
    const [checkout, payment] = [CHECKOUT, PAYMENT].map((path) => lab.path('shop', path));
    const steps = [
      edit(checkout, '/* As sent. */ order_id'),
      edit(checkout),
      ask('assess_change', { paths: [CHECKOUT] }),
    ];
    const { heard } = await runCopilot(t, lab, [...steps, 'Done.', edit(payment)], { folder });
    assert.doesNotMatch(heard[1], ADVISED);
    assert.match(heard[2], /on record about this edit.*src\/webhooks\/payment\.ts/);
    assert.match(heard[3], /Action: deny|action\\":\\"deny/);
    assert.match(heard[4], BLOCKED);
    assert.equal(heard.length, 6);
    for (const words of ['checks edits against', 'a fragile file has changed']) assert.equal(count(heard[5], words), 1);
    assert.doesNotMatch(heard[5], /no determination/);
    const checks = await lab.doctor();
    assert.deepEqual([checks[`${installed[0]} hooks`].status, checks[`${installed[0]} mcp`].status], ['pass', 'pass']);
  });
}

test('it is advised of a patch', async (t) => {
  const lab = new Lab('copilot');
  const input = `*** Begin Patch\n*** Update File: ${CHECKOUT}\n@@\n+export const extra = 1;\n*** End Patch\n`;
  const { heard } = await runCopilot(t, lab, [{ tool: 'apply_patch', input }], { patches: true });
  assert.match(heard[1], ADVISED);
  assert.match(heard[2], BLOCKED);
});

test('a commit in another worktree blocks the stop', async (t) => {
  const lab = new Lab('copilot');
  lab.sh('git worktree add -q ../side');
  const { heard } = await runCopilot(t, lab, [shell(`cd ../side && ${appending(CHECKOUT)} && git commit -qam Half`)]);
  assert.match(heard[2], /before you finish, a fragile file.*in the work tree \S+side/);
});

for (const [state, line] of [
  ['on a commit from before the launcher', 'git checkout -q HEAD~1'],
  ['when the tool crashes', `cd node_modules/.bin && rm * && echo 'exit 2' >workspace-miner && chmod +x *`],
]) {
  test(`Claude Code's hooks let its command run ${state}`, async (t) => {
    const lab = new Lab('claude');
    lab.sh(line);
    await runCopilot(t, lab, [shell('touch ran')]);
    assert.equal(lab.sh('ls ran'), 'ran\n');
  });
}
