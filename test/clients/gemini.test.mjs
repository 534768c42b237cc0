import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ask, edit, runGemini, shell } from './gemini.mjs';
import { appending, BLOCKED, CHECKOUT, Lab, PAYMENT } from './lab.mjs';

test('it is briefed, advised of all but a comment, answered over MCP, and blocked until the partner changes', async (t) => {
  const lab = new Lab('gemini');
  const steps = [
    edit(CHECKOUT, '/* As sent. */ order_id'),
    edit(CHECKOUT),
    ask('assess_change', { paths: [CHECKOUT] }),
  ];
  const { heard } = await runGemini(t, lab, [...steps, 'Done.', edit(PAYMENT)]);
  assert.match(heard[0], /checks edits against/);
  assert.doesNotMatch(heard[1], /on record about this edit/);
  assert.match(heard[2], /on record about this edit/);
  assert.match(heard[3], /Action: deny/);
  assert.match(heard[4], BLOCKED);
  assert.equal(heard.length, 6);
  const checks = await lab.doctor();
  assert.deepEqual([checks['gemini hooks'].status, checks['gemini mcp'].status], ['pass', 'pass']);
});

test('a commit in another worktree blocks the stop, and then the person is told', async (t) => {
  const lab = new Lab('gemini');
  lab.sh('git worktree add -q ../side');
  const step = shell(`${appending(CHECKOUT)} && git commit -qam Half`, lab.path('side'));
  const { heard, stderr } = await runGemini(t, lab, [step], { flags: [`--include-directories=${lab.path('side')}`] });
  assert.match(heard[2], /before you finish, a fragile file.*in the work tree \S+side/);
  assert.match(stderr, /stopped with a denial standing/);
});

test('started in a subfolder it runs no hooks, and doctor fails there', async (t) => {
  const lab = new Lab('gemini');
  const { heard } = await runGemini(t, lab, [], { folder: 'shop/src' });
  assert.doesNotMatch(heard[0], /checks edits against/);
  assert.equal((await lab.doctor('shop/src'))['gemini reach'].status, 'fail');
});
