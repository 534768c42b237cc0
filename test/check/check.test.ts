import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { denying } from '../support/artifacts.js';
import { cli, cliPath } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, editArtifact, HARMLESS, minedShop, WEBHOOK } from '../support/shop.js';

const ARTIFACT = '.agents/workspace.json';
const pathsOf = (result) => result.json().assessments.map(({ path }) => path);

describe('the work tree', () => {
  test('a denial names the partner, the counts, the dated evidence and the ways forward', () => {
    const { status, stdout } = cli(minedShop().edit(CHECKOUT).path('src/routes'), ['check']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^DENY src\/routes\/checkout.ts\n/);
    expect(stdout).toMatch(/Omits src\/webhooks\/payment.ts: changed together in \d+ of its \d+ commits/);
    expect(stdout).toMatch(/Evidence: .*2025-01-\d\d.*\n +git log .* ':\(top\)src\/routes\/checkout.ts'\n/);
    expect(stdout).toContain("workspace-miner waive checkout.ts --reason '<why>'");
    expect(stdout).toContain('"silence"');
    expect(stdout).not.toContain('behind HEAD');
    expect(stdout).not.toMatch(/safe/i);
  });

  test('a fragile file with nothing omitted is one line, and no warning unless the settings ask for it', () => {
    const repo = minedShop().edit(CHECKOUT, WEBHOOK);
    const quiet = repo.cli(['check', '--fail-on', 'warn']);
    expect([quiet.status, quiet.stdout.split('\n')[0]]).toEqual([
      0,
      `NOTE Fragile by history: ${CHECKOUT}, ${WEBHOOK}.`,
    ]);
    repo.write({ '.agents/workspace-miner.json': { warnOnFragile: true } });
    expect(repo.cli(['check'])).toMatchObject({ status: 0, stdout: expect.stringContaining('WARN') });
    expect(repo.cli(['check', '--fail-on', 'warn']).status).toBe(1);
  });

  test('neither an empty change nor one without findings is approved', () => {
    const repo = minedShop();
    expect(repo.cli(['check'])).toMatchObject({ status: 0, stdout: expect.stringContaining('No changed file') });
    expect(repo.edit(HARMLESS).cli(['check']).stdout).toBe('Checked 1 file: no finding.\n');
  });

  test('untracked files and both ends of a rename count, and ignored files do not', () => {
    const repo = minedShop().write({ '.git/info/exclude': '*.log\n' }).edit('new/é x.ts', 'debug.log');
    repo.git('mv', CHECKOUT, 'src/pay.ts');
    const result = repo.cli(['check', '--json']);
    expect(pathsOf(result).sort()).toEqual(['new/é x.ts', 'src/pay.ts', CHECKOUT]);
    expect(result.status).toBe(1);
  });

  test('a deleted partner is not demanded, but one outside a sparse checkout is', () => {
    const deleted = minedShop();
    deleted.commit('Drop the webhook', { [WEBHOOK]: null });
    expect(deleted.edit(CHECKOUT).cli(['check']).status).toBe(0);
    const sparse = minedShop();
    sparse.git('update-index', '--refresh');
    sparse.git('sparse-checkout', 'set', '.agents', 'src/routes');
    expect(sparse.exists(WEBHOOK)).toBe(false);
    expect(sparse.edit(CHECKOUT).cli(['check']).status).toBe(1);
  });

  test('settings silence a pair without mining again', () => {
    const repo = minedShop().write({ '.agents/workspace-miner.json': { silence: [[WEBHOOK, CHECKOUT]] } });
    expect(repo.edit(CHECKOUT).cli(['check']).status).toBe(0);
  });

  test('a repository without commits can be checked against manual', () => {
    const repo = Repo.create()
      .write({ [ARTIFACT]: denying('a', 'b') })
      .edit('a', 'b');
    repo.git('add', 'a');
    expect(repo.cli(['check', '--staged'])).toMatchObject({ status: 1, stdout: expect.stringContaining('is unknown') });
  });
});

describe('the artifact', () => {
  test.each([
    ['missing', (repo) => repo.write({ [ARTIFACT]: null }), 'ARTIFACT_MISSING'],
    ['cut short', (repo) => repo.write({ [ARTIFACT]: '{"manual": {' }), 'ARTIFACT_INVALID'],
    [
      'wrong deep inside',
      (repo) => editArtifact(repo, ({ generated }) => Object.assign(generated.fileIndex[HARMLESS], { partners: 1 })),
      'partners must be array',
    ],
  ])('%s exits 2, even with no change', (_, spoil, cause) => {
    const result = spoil(minedShop()).cli(['check', '--staged', '--json']);
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('its age is counted, or said to be unknown, and partial history is named', () => {
    const repo = minedShop();
    repo.commit('Sell more', [HARMLESS]);
    expect(repo.cli(['check', '--json']).json().artifact).toMatchObject({ commitsBehind: 1, completeHistory: true });
    editArtifact(repo, ({ generated }) =>
      Object.assign(generated.history, { commit: '1'.repeat(40), complete: false }),
    );
    expect(repo.cli(['check']).stdout).toMatch(/behind HEAD is unknown\.\n.*part of the history/);
  });
});

describe('given paths', () => {
  test('start from the working folder, or are absolute, also through a symlink', () => {
    const repo = minedShop();
    const link = join(temporaryFolder(), 'link');
    symlinkSync(repo.root, link);
    const result = cli(repo.path('src'), [
      'check',
      '--json',
      'routes/checkout.ts',
      '../README.md',
      join(link, WEBHOOK),
    ]);
    expect(pathsOf(result).sort()).toEqual(['README.md', CHECKOUT, WEBHOOK]);
  });

  test('a symlinked folder does not hide a file', () => {
    const repo = minedShop();
    symlinkSync('src/routes', repo.path('routes'));
    expect(repo.cli(['check', 'routes/checkout.ts']).status).toBe(1);
  });

  test('a folder stands for its changes', () => {
    const result = minedShop().edit(CHECKOUT, 'README.md').cli(['check', '--json', 'src/']);
    expect([result.status, pathsOf(result)]).toEqual([1, [CHECKOUT]]);
  });

  test.each([
    ['src/routes/chekout.ts', `Did you mean ${CHECKOUT}`],
    ['Checkout.ts', `Did you mean ${CHECKOUT}`],
    ['../elsewhere.ts', 'outside the repository'],
    ['', 'neither the work tree'],
  ])('%j exits 2', (path, cause) => {
    expect(minedShop().cli(['check', path])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  test('a slip does not hide a denial', () => {
    const result = minedShop().cli(['check', '--json', CHECKOUT, 'nothing.ts']);
    expect([result.status, result.json().unknown]).toEqual([1, ['nothing.ts']]);
  });

  test('a list may start from the root, as git prints it, or from the working folder', () => {
    const input = `${CHECKOUT} \r\n"webhooks/p\\141yment.ts"\r\nlong-gone.ts\r\n`;
    const result = cli(minedShop().path('src'), ['check', '--stdin', '--json'], { input });
    expect([result.status, pathsOf(result)]).toEqual([0, [CHECKOUT, WEBHOOK]]);
    expect(result.stderr).toContain('Not checked: long-gone.ts');
  });

  test('a list in which nothing is a path exits 2', () => {
    expect(minedShop().cli(['check', '--stdin'], { input: `M\t${CHECKOUT}\n` }).status).toBe(2);
  });

  test.each([
    ['--staged', CHECKOUT],
    ['--stdin', '--staged'],
    ['--base', ''],
    ['--format', 'xml'],
  ])('%s %s is refused', (...args) => {
    expect(minedShop().cli(['check', ...args])).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('--staged in a pre-commit hook', () => {
  function hooked() {
    const repo = minedShop();
    repo.write({ '.git/hooks/pre-commit': `#!/bin/sh\nexec '${process.execPath}' '${cliPath}' check --staged\n` });
    chmodSync(repo.path('.git/hooks/pre-commit'), 0o755);
    return repo;
  }

  function linked(repo) {
    const worktree = new Repo(join(temporaryFolder(), 'linked'));
    repo.git('worktree', 'add', '-q', worktree.root);
    return worktree;
  }

  test.each([
    ['the main work tree', hooked],
    ['a linked worktree', () => linked(hooked())],
  ])('judges what git is about to commit, in %s', (_, open) => {
    const repo = open().edit(CHECKOUT);
    expect(() => repo.git('commit', '-am', 'All')).toThrow(/DENY/);
    repo.edit(WEBHOOK).git('add', CHECKOUT);
    expect(() => repo.git('commit', '-m', 'Staged')).toThrow(/DENY/);
    repo.git('add', WEBHOOK);
    expect(() => repo.git('-C', 'src', 'commit', '-m', 'One path', 'routes/checkout.ts')).toThrow(/DENY/);
    repo.git('reset', '-q');
    repo.git('commit', '-am', 'Both');
    expect(repo.git('log', '-1', '--format=%s')).toBe('Both');
  });
});

describe('waive', () => {
  test('holds until the next commit, and the finding is still shown', () => {
    const repo = minedShop().edit(CHECKOUT);
    const waived = cli(repo.path('src'), ['waive', 'routes/checkout.ts', '--reason', 'only a comment']);
    expect(waived.stdout).toContain(`Workspace-Waiver: ${CHECKOUT} -- only a comment`);
    const { status, stdout } = repo.cli(['check', '--fail-on', 'warn']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^WAIVED .*Omits src\/webhooks.*Waived: only a comment/s);
    expect(repo.git('status', '--porcelain')).toBe(`M ${CHECKOUT}`);
    repo.commit('Add a comment');
    expect(repo.edit(CHECKOUT).cli(['check']).status).toBe(1);
  });

  test.each([
    [[CHECKOUT], '--reason'],
    [[CHECKOUT, '--reason', ' '], 'Say why'],
    [[CHECKOUT, 'src/chekout.ts', '--reason', 'r'], 'Nothing was waived'],
    [['src', '--reason', 'r'], 'is a folder'],
  ])('%j is refused', (args, cause) => {
    const repo = minedShop();
    expect(repo.cli(['waive', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(repo.exists('.git/workspace-miner/waivers.json')).toBe(false);
  });
});

describe('formats keep repository text as text', () => {
  const name = 'a,b:%\n::error::c #[d].ts';
  const hostile = () =>
    Repo.create()
      .write({ [ARTIFACT]: denying(name, 'b', ['100%\n::stop-commands::x \x1b[2J [click](https://example.com) {0}']) })
      .edit(name, 'b');

  test('text', () => {
    const { stdout } = hostile().cli(['check', name]);
    expect(stdout).toContain('100%\\n::stop-commands::x \\u{1b}[2J');
    expect(stdout).not.toMatch(/^\s*::/m);
  });

  test('github', () => {
    const { status, stdout } = hostile().cli(['check', '--format', 'github', name]);
    const [finding, summary, ...rest] = stdout.split('\n');
    expect(finding).toMatch(
      /^::error file=a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ac #\[d\].ts,line=1,title=[^:]+::.*%0AEvidence: 100%25/,
    );
    expect([status, summary.slice(0, 9), rest]).toEqual([1, '::notice ', ['']]);
  });

  test('sarif', () => {
    const { version, runs } = hostile().cli(['check', '--format', 'sarif', name]).json();
    const [{ ruleId, level, message, locations }] = runs[0].results;
    expect([version, level]).toEqual(['2.1.0', 'error']);
    expect(runs[0].tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe(encodeURIComponent(name));
    expect(message.text).toContain('\\[click\\](https://example.com) {{0}}');
  });
});
