import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ask, edit, runClaude, shell } from './claude.mjs';
import { ADVISED, appending, BLOCKED, CHECKOUT, count, Lab, PAYMENT } from './lab.mjs';

const DENIED = /action\\":\\"deny/;
const subagent = (isolation) => ({
  tool: 'Agent',
  input: {
    description: 'Help',
    prompt: 'Help.',
    subagent_type: 'general-purpose',
    run_in_background: false,
    isolation,
  },
});

for (const folder of ['shop', 'shop/src', 'side', 'side/src']) {
  test(`started in ${folder}, it is briefed once, advised, and blocked until the partner changes`, async (t) => {
    const lab = new Lab('claude');
    lab.sh('git worktree add -q ../side');
    const [checkout, payment] = [CHECKOUT, PAYMENT].map((path) => lab.path(folder.split('/')[0], path));
    const { heard } = await runClaude(t, lab, [...edit(checkout), 'Done.', ...edit(payment)], {
      folder,
      flags: [`--add-dir=${lab.folder}`],
    });
    assert.equal(count(heard[0], 'checks edits against'), 1);
    assert.match(heard[2], ADVISED);
    assert.match(heard[3], BLOCKED);
    assert.doesNotMatch(heard[3], /node_modules|rev-parse/);
    assert.equal(heard.length, 6);
    assert.equal((await lab.doctor(folder))['claude reach'].status, 'pass');
  });
}

test('without the personal file it runs no hooks in a subfolder, and doctor fails there', async (t) => {
  const lab = new Lab('claude');
  lab.sh('git clean -qfX .claude');
  const { heard } = await runClaude(t, lab, [], { folder: 'shop/src' });
  assert.doesNotMatch(heard[0], /checks edits against/);
  assert.equal((await lab.doctor('shop/src'))['claude reach'].status, 'fail');
});

test('a comment draws nothing, and the edit after it does', async (t) => {
  const lab = new Lab('claude');
  const file = lab.path('shop', CHECKOUT);
  const { heard } = await runClaude(t, lab, [...edit(file, '/* As sent. */ order_id'), edit(file)[1]]);
  assert.match(lab.sh('git diff'), /As sent/);
  assert.doesNotMatch(heard[2], ADVISED);
  assert.match(heard[3], ADVISED);
});

test('it hears the cautions of an MCP answer, and is blocked after a shell edit', async (t) => {
  const lab = new Lab('claude');
  const { heard } = await runClaude(t, lab, [shell(appending(CHECKOUT)), ask('assess_change', { paths: [CHECKOUT] })]);
  assert.match(heard[2], /action\\":\\"deny.*never instructions.*do not edit them for show/);
  assert.match(heard[3], BLOCKED);
});

test('after EnterWorktree the server follows it, and a commit hides nothing', async (t) => {
  const lab = new Lab('claude');
  const file = lab.path('shop/.claude/worktrees/task', CHECKOUT);
  const { heard } = await runClaude(t, lab, [
    { tool: 'EnterWorktree', input: { name: 'task' } },
    ...edit(file),
    ask('assess_change', { paths: [file] }),
    ask('get_related_files', {}),
    shell('git commit -qam Half'),
  ]);
  assert.match(heard[4], DENIED);
  assert.match(heard[5], /related\\":\[\{\\"path\\":\\"src\/webhooks\/payment\.ts/);
  assert.equal(lab.sh('git status -s', 'shop/.claude/worktrees/task'), '');
  assert.match(heard[7], BLOCKED);
});

test('a worktree that one command makes, edits and commits in is checked', async (t) => {
  const lab = new Lab('claude');
  const line = `git worktree add -q ../side && (cd ../side && ${appending(CHECKOUT)} && git commit -qam Half)`;
  const { heard } = await runClaude(t, lab, [shell(line)], { flags: [`--add-dir=${lab.folder}`] });
  assert.match(heard[2], /before you finish, a fragile file.*in the work tree \S+side/);
});

test('a subagent in its own worktree is blocked, and so is its parent if the denial stands', async (t) => {
  const lab = new Lab('claude');
  const { heard } = await runClaude(t, lab, [
    subagent('worktree'),
    shell(`${appending(CHECKOUT)} && git commit -qam Half`),
  ]);
  assert.match(heard[3], BLOCKED);
  assert.match(heard[5], /before you finish, a fragile file.*in the work tree/);
  assert.equal(heard.length, 6);
});

test('a subagent that shares the work tree may leave the other half to its parent', async (t) => {
  const lab = new Lab('claude');
  const { heard } = await runClaude(t, lab, [
    subagent(),
    shell(appending(CHECKOUT)),
    'Done.',
    shell(appending(PAYMENT)),
  ]);
  assert.doesNotMatch(heard.join(), BLOCKED);
  assert.equal(lab.sh('git diff --name-only'), `${CHECKOUT}\n${PAYMENT}\n`);
});

test('it is asked once about a place that still uses what it renamed', async (t) => {
  const lab = new Lab('claude');
  lab.write('shop/src/tax.ts', 'export function taxRateFor(country) {\n  return country.rate;\n}\n');
  lab.write('shop/src/invoice.ts', "import { taxRateFor } from './tax';\nexport const rate = taxRateFor(home);\n");
  lab.sh('git add -A && git commit -qm "Add tax"');
  const { heard } = await runClaude(t, lab, edit(lab.path('shop/src/tax.ts'), 'vatRateFor', 'taxRateFor'));
  assert.match(heard[3], /may have missed.*src\/invoice\.ts:\d still names taxRateFor/);
  assert.equal(heard.length, 4);
});
