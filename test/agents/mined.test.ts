import { statSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { coChangePartners } from '../../src/agents/mcp/file-answers.js';
import { namedChange } from '../../src/change/change-set.js';
import { openWithoutWaivers } from '../../src/check/digest.js';
import { assessByArtifact, openGate } from '../../src/check/open.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { cli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, minedShop, WEBHOOK } from '../support/shop.js';
import { Agent, ARTIFACT, copyOf, SETTINGS, withClients } from './project.js';

const shop = withClients(minedShop());

function altered(repo, file, change) {
  const document = JSON.parse(repo.read(file));
  change(document);
  return repo.write({ [file]: document });
}

test('the digest decides as the artifact does', async () => {
  const odd = ['__proto__', 'a"\n,b', 'é/語', ...Array.from({ length: 60 }, (_, index) => `f${index}`)];
  const repo = altered(copyOf(shop), ARTIFACT, ({ generated }) => {
    const copies = odd.map((path) => [path, generated.fileIndex[CHECKOUT]]);
    generated.fileIndex = Object.fromEntries([...Object.entries(generated.fileIndex), ...copies]);
  });
  const whole = await openGate(repo.root);
  const open = () => openWithoutWaivers(locateWorkTree(repo.root));
  await open();
  for (const paths of [[CHECKOUT], [CHECKOUT, HARMLESS], odd.slice(0, 3), odd.slice(-1), ['toString', 'f'], odd]) {
    const change = namedChange(paths, () => true);
    expect(assessByArtifact(await open(), change)).toEqual(assessByArtifact(whole, change));
  }
  const { coChange, fileIndex } = (await open()).workspace.generated;
  expect(coChange).toEqual([]);
  expect(Object.entries(fileIndex)).toEqual(Object.entries(whole.workspace.generated.fileIndex));
});

test.each([
  ['a strength', ({ fileIndex }) => Object.assign(fileIndex[CHECKOUT].partners[0], { strength: null })],
  ['a list of partners', ({ fileIndex }) => Object.assign(fileIndex[CHECKOUT], { partners: 'none' })],
  ["another file's record", ({ fileIndex }) => Object.assign(fileIndex, { [HARMLESS]: 7 })],
  ['the thresholds', ({ history }) => Object.assign(history, { gate: {} })],
])('damage to %s ends in no determination', (_, damage) => {
  const repo = altered(copyOf(shop), ARTIFACT, ({ generated }) => damage(generated));
  const { denial, context, notice } = new Agent(repo, 'codex').edit(CHECKOUT);
  expect(denial).toBeUndefined();
  expect(context).toContain('no determination');
  expect(notice).toContain('not a valid workspace.json');
});

test('damage that keeps the size and the time of a digested artifact is seen', () => {
  const repo = copyOf(shop);
  const codex = new Agent(repo, 'codex');
  utimesSync(repo.path(ARTIFACT), 1000, 1000);
  expect(codex.edit(CHECKOUT).denial).toContain(WEBHOOK);
  const { size } = statSync(repo.path(ARTIFACT));
  repo.write({ [ARTIFACT]: repo.read(ARTIFACT).replace('"changeCount"', '"changeCounX"') });
  utimesSync(repo.path(ARTIFACT), 1000, 1000);
  expect(statSync(repo.path(ARTIFACT)).size).toBe(size);
  expect(codex.edit(HARMLESS).notice).toContain('no determination');
});

test('MCP names no partner for one shared commit', async () => {
  expect((await coChangePartners(locateWorkTree(shop.root), CHECKOUT)).result.partners).toEqual([WEBHOOK]);
});

describe('doctor', () => {
  function examine(repo, ...flags) {
    const { status, json } = cli(repo.path('src'), ['doctor', '--json', ...flags]);
    const told = json().checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`]);
    return { status, ...Object.fromEntries(told) };
  }
  const [passed, unknown] = [expect.stringMatching(/^pass/), expect.stringMatching(/^unknown.*\/hooks/)];
  const failed = (words) => expect.stringMatching(new RegExp(`^fail.*${words}`));

  test('passes a sound installation, and leaves trust unknown', () => {
    const before = shop.git('status', '--porcelain');
    expect(examine(shop)).toEqual({
      status: 0,
      artifact: passed,
      freshness: passed,
      history: passed,
      'codex hooks': passed,
      'codex mcp': passed,
      'codex trust': unknown,
      'claude hooks': passed,
      'claude reach': passed,
      'claude mcp': passed,
      'claude trust': unknown,
    });
    expect(shop.git('status', '--porcelain')).toBe(before);
  });

  function moveOn(repo, commits) {
    const commit = 'commit refs/heads/main\ncommitter A <a@example.com> 1800000000 +0000\ndata 7\nMove on\n';
    repo.commit('Move on', [HARMLESS]);
    const more = Array.from({ length: commits - 1 }, (_, at) => {
      return `${commit}${at === 0 ? `from ${repo.head()}\n` : ''}M 644 inline ${HARMLESS}\ndata <<END\n${at}\nEND\n`;
    });
    repo.run(['fast-import', '--quiet'], { input: more.join('') });
    repo.git('reset', '-q', '--hard');
    return repo;
  }

  test.each([1, 200])('passes an artifact that lacks %i commits, and says so', (commits) => {
    expect(examine(moveOn(copyOf(shop), commits))).toMatchObject({
      status: 0,
      freshness: expect.stringMatching(new RegExp(`^pass.* ${commits} commits? behind`)),
    });
  });

  test('fails what is stale, partial, missing, silent or switched off', () => {
    const repo = moveOn(copyOf(shop), 201);
    altered(repo, ARTIFACT, ({ generated }) => Object.assign(generated.history, { complete: false }));
    altered(repo, '.codex/hooks.json', ({ hooks }) => {
      hooks.PreToolUse[0].hooks[0].command = 'cat >/dev/null # workspace-miner hook codex';
    });
    repo.write({
      [SETTINGS]: { frame: true },
      '.codex/config.toml': null,
      '.claude/settings.local.json': { disableAllHooks: true },
      '.mcp.json': { mcpServers: { 'workspace-miner': { command: 'sh', args: ['-c', 'exit 3'] } } },
    });
    expect(examine(repo, '--run-custom')).toMatchObject({
      status: 1,
      freshness: failed('201 commits behind.*generate'),
      history: failed('part of the history'),
      frame: failed('missing'),
      'codex hooks': failed('should deny'),
      'codex mcp': failed('install codex'),
      'claude hooks': failed('settings.local.json'),
      'claude mcp': failed('handshake'),
    });
  });

  test('fails a hook that denies everything, and a matcher that misses edits', () => {
    const repo = copyOf(shop).write({ '.codex/config.toml': null, '.mcp.json': null });
    altered(repo, '.codex/hooks.json', ({ hooks }) => {
      hooks.PreToolUse[0].hooks[0].command = `echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}' # workspace-miner hook codex`;
    });
    altered(repo, '.claude/settings.json', ({ hooks }) => Object.assign(hooks.PostToolUse[0], { matcher: 'Read' }));
    expect(examine(repo, '--run-custom')).toMatchObject({
      'codex hooks': failed('stay quiet'),
      'claude hooks': failed('matches Edit'),
    });
  });

  test('fails a client that would run no hooks where it is started', () => {
    const repo = copyOf(shop).write({ '.claude/settings.local.json': null });
    repo.cli(['install', 'gemini']);
    expect(examine(repo)).toMatchObject({
      'claude reach': failed('subfolder.*install claude'),
      'gemini hooks': passed,
      'gemini reach': failed('subfolder'),
      'gemini mcp': passed,
    });
  });

  test('fails hooks for Codex that only a linked worktree has, and tries nothing inside its sandbox', () => {
    const [repo, linked] = [copyOf(shop), new Repo(temporaryFolder())];
    repo.git('worktree', 'add', '-q', '--detach', linked.root);
    linked.cli(['install', 'codex']);
    const confined = linked.cli(['doctor'], { env: { CODEX_SANDBOX_NETWORK_DISABLED: '1' } }).stdout;
    expect(confined.match(/^unknown +codex.*sandbox/gm)).toHaveLength(3);
    repo.cli(['install', 'codex', '--remove']);
    expect(linked.cli(['doctor']).stdout).toMatch(/^fail +codex hooks .*only from the main checkout/m);
  });

  test('fails a corrupt artifact, a shallow clone, and no installation', () => {
    const repo = copyOf(shop);
    for (const client of ['codex', 'claude']) repo.cli(['install', client, '--remove']);
    const permissions = { allow: ['Bash(workspace-miner check)'] };
    repo.write({ [ARTIFACT]: '{', '.git/shallow': `${repo.head()}\n`, '.claude/settings.json': { permissions } });
    expect(examine(repo)).toMatchObject({
      status: 1,
      artifact: failed('not a valid'),
      history: failed('--unshallow'),
      install: failed('No client'),
    });
    expect(repo.cli(['check', CHECKOUT]).status).toBe(2);
  });
});
