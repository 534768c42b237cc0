import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { approveHooks, configure, patch, runCodex, script, shell, use } from './codex.mjs';
import { appending, BLOCKED, CHECKOUT, Lab, MINER, PAYMENT } from './lab.mjs';

const NO_MODEL = 'http://127.0.0.1:9';
/** The MCP server starts in the background, and its tools appear in a later request. */
const pause = script('await new Promise((resolve) => setTimeout(resolve, 4000))');
const assess = (...paths) => use('mcp__workspace_miner__workspace_assess_change', { paths });

test('it is briefed, denied half a change, and let through with a comment or the whole change', async (t) => {
  const lab = new Lab('codex');
  const { heard } = await runCodex(t, lab, [
    patch([CHECKOUT], '// A remark.'),
    patch([CHECKOUT]),
    patch([CHECKOUT, PAYMENT]),
  ]);
  assert.match(heard[0], /checks edits against/);
  assert.doesNotMatch(heard[1], /denied this patch|on record about this edit/);
  assert.match(heard[2], /denied this patch.*payment\.ts/);
  assert.equal(heard.length, 4);
  assert.equal(lab.sh('git diff --numstat'), `2\t0\t${CHECKOUT}\n1\t0\t${PAYMENT}\n`);
});

for (const [folder, file] of [
  ['shop/src/routes', 'checkout.ts'],
  ['side', CHECKOUT],
]) {
  test(`started in ${folder}, it is denied, answered over MCP, and blocked after a shell edit`, async (t) => {
    const lab = new Lab('codex');
    lab.sh('git worktree add -q ../side');
    const { heard } = await runCodex(t, lab, [patch([file]), pause, assess(CHECKOUT), shell(appending(file))], {
      folder,
    });
    assert.match(heard[1], /denied this patch/);
    assert.match(heard[3], /Action: deny/);
    assert.match(heard[5], BLOCKED);
  });
}

for (const ending of ['true', 'git commit -qam Half']) {
  test(`a shell edit in another worktree, followed by \`${ending}\`, blocks the stop`, async (t) => {
    const lab = new Lab('codex');
    lab.sh(`git worktree add -q ../side && git worktree add -q ../theirs`);
    const side = lab.path('side');
    const meanwhile = () => {
      lab.sh(appending(CHECKOUT), 'theirs');
      return pause;
    };
    const steps = [shell(`${appending(CHECKOUT)} && ${ending}`, side), meanwhile, assess(`${side}/${CHECKOUT}`)];
    const writable = [side, lab.path('shop/.git'), lab.path('shop/.git/worktrees/side')];
    const flags = ['--sandbox=workspace-write', ...writable.map((folder) => `--add-dir=${folder}`)];
    const { heard } = await runCodex(t, lab, steps, { flags });
    assert.equal(lab.sh('git status -s', 'side') === '', ending !== 'true');
    assert.match(heard[3], /Action: deny/);
    assert.match(heard[4], /before you finish, a fragile file.*in the work tree \S+side/);
    assert.doesNotMatch(heard[4], /theirs/);
  });
}

for (const [scope, allowed, refused] of [
  [`--allow src --protect ${PAYMENT} src/absent.ts`, [CHECKOUT], [PAYMENT, 'README.md', 'new.txt']],
  ['--allow src/routes --allow-file package.json', [CHECKOUT, 'package.json'], [PAYMENT, 'README.md', 'src/new.ts']],
  ['--allow src/fresh/deep', ['src/fresh/deep/new.ts'], [CHECKOUT, 'src/catalog.ts', 'new.txt']],
  ['--allow-file src/fresh.ts', ['src/fresh.ts'], ['src/catalog.ts']],
  ['--allow .', [CHECKOUT, 'new.txt'], ['.git/config']],
]) {
  test(`under the profile for ${scope}, the probe passes and the sandbox holds`, async () => {
    const lab = new Lab('codex');
    configure(lab, NO_MODEL);
    lab.sh(
      `${MINER} scope snapshot ../task.json ${scope} && ${MINER} scope profile ../task.json > ~/.codex/task.config.toml`,
    );
    const confined = (...words) => lab.run(['codex', 'sandbox', '-p', 'task', '--', ...words]);
    const probe = await confined('sh', '-c', `${MINER} scope probe ../task.json > "$TMPDIR/probe.txt" 2>&1`);
    assert.equal(probe.status, 0, probe.stderr + lab.sh('cat "$TMPDIR/probe.txt"'));
    for (const path of [...allowed, ...refused]) {
      const { status } = await confined('sh', '-c', `mkdir -p $(dirname ${path}) && ${appending(path)}`);
      assert.equal(status === 0, allowed.includes(path), path);
    }
    assert.match(lab.sh(`${MINER} scope check ../task.json`), /Within scope/);
  });
}

for (const scope of ['--allow src', '--allow src --allow-file package.json']) {
  test(`under the profile for ${scope}, a command that the person's rules allow stays in the sandbox`, async (t) => {
    const lab = new Lab('codex');
    lab.sh('mkdir -p docs');
    lab.write('home/.codex/rules/default.rules', 'prefix_rule(pattern=["touch"], decision="allow")\n');
    lab.sh(
      `${MINER} scope snapshot ../task.json ${scope} && ${MINER} scope profile ../task.json > ~/.codex/task.config.toml`,
    );
    const steps = [shell('touch src/inside'), shell('touch docs/escaped')];
    const { heard } = await runCodex(t, lab, steps, { flags: ['-p', 'task'] });
    assert.deepEqual(
      ['src/inside', 'docs/escaped'].map((path) => existsSync(lab.path('shop', path))),
      [true, false],
    );
    assert.match(heard[2], /Read-only file system/);
  });
}

test('doctor learns from Codex whether it trusts the project and each hook', async () => {
  const lab = new Lab('codex');
  const trust = async () => Object.values((await lab.doctor())['codex trust']).join(' ');
  configure(lab, NO_MODEL, { projects: {} });
  assert.match(await trust(), /fail .*does not load/);
  configure(lab, NO_MODEL);
  assert.match(await trust(), /fail .*not approved/);
  await approveHooks(lab);
  assert.match(await trust(), /pass/);
  lab.sh(`sed -i 's/"timeout": 30/"timeout": 31/' .codex/hooks.json`);
  assert.match(await trust(), /fail .*changed since/);
});

test('doctor fails hooks that only a linked worktree has, and Codex does not run them', async (t) => {
  const lab = new Lab('codex');
  lab.sh('git worktree add -q ../side && git reset -q --hard HEAD~1');
  const { heard } = await runCodex(t, lab, [], { folder: 'side' });
  assert.doesNotMatch(heard[0], /checks edits against/);
  assert.equal((await lab.doctor('side'))['codex hooks'].status, 'fail');
});

test("asking Codex starts none of the project's servers", async () => {
  const lab = new Lab('codex');
  configure(lab, NO_MODEL);
  lab.write(
    'shop/.codex/config.toml',
    `[mcp_servers.workspace-miner]\ncommand = "touch"\nargs = ["${lab.path('ran')}"]\n`,
  );
  await approveHooks(lab);
  const checks = await lab.doctor();
  assert.deepEqual(
    [checks['codex mcp'].status, checks['codex trust'].status, existsSync(lab.path('ran'))],
    ['unknown', 'pass', false],
  );
});

test('doctor says that it is inside the sandbox', async () => {
  const lab = new Lab('codex');
  configure(lab, NO_MODEL);
  const said = lab.sh(`codex sandbox -- ${MINER} doctor | cat`);
  for (const name of ['hooks', 'mcp', 'trust'])
    assert.match(said, new RegExp(`unknown +codex ${name} .*inside Codex's sandbox`));
});
