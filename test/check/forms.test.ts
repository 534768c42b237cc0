import { appendFileSync, chmodSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkChange, generate } from '../../src/index.js';
import { Agent, withClients } from '../agents/project.js';
import { denying } from '../support/artifacts.js';
import { cliPath } from '../support/cli.js';
import { cloneOf } from '../support/mining.js';
import { CHECKOUT, editArtifact, HARMLESS, minedShop, shopHistory, WEBHOOK } from '../support/shop.js';

const actionOf = async (repo, options) => (await checkChange({ repo: repo.root, ...options })).action;
const refusal = (repo, options) =>
  checkChange({ repo: repo.root, ...options }).then(
    () => 'none',
    ({ code }) => code,
  );

describe('checkChange', () => {
  test('gives what check --json prints, with findings as data', async () => {
    const repo = minedShop().edit(CHECKOUT);
    const result = await checkChange({ repo: repo.root });
    expect(JSON.parse(JSON.stringify(result))).toEqual(repo.cli(['check', '--json']).json());
    expect(result.findings.map(({ code, path, partner, action }) => [code, path, partner, action])).toEqual([
      ['omitted-partner', CHECKOUT, WEBHOOK, 'deny'],
      ['fragile-file', CHECKOUT, null, 'annotate'],
    ]);
    expect(result.findings[0].reasons[0]).toMatchObject({ kind: 'co-change', count: 11, source: 'mined' });
    expect(result.related[0].path).toBe(WEBHOOK);
  });

  test('judges by an artifact that is supplied, as a value or as a file', async () => {
    const repo = shopHistory()
      .edit(HARMLESS)
      .write({ '.git/own.json': denying(HARMLESS, 'README.md') });
    expect(await actionOf(repo, { workspace: denying(HARMLESS, 'README.md') })).toBe('deny');
    expect(await actionOf(repo, { workspace: repo.path('.git/own.json') })).toBe('deny');
  });

  test.each([
    [{ staged: true, commit: 'HEAD' }, 'BAD_ARGUMENT'],
    [{ mine: true, workspace: {} }, 'BAD_ARGUMENT'],
    [{ paths: CHECKOUT }, 'BAD_ARGUMENT'],
    [{ patch: 'no diff at all' }, 'BAD_ARGUMENT'],
    [{ commit: ' ' }, 'BAD_ARGUMENT'],
    [{ commit: 'nowhere' }, 'UNKNOWN_REVISION'],
    [{ workspace: {} }, 'ARTIFACT_INVALID'],
  ])('refuses %j', async (options, code) => {
    expect(await refusal(minedShop(), options)).toBe(code);
  });

  test('stops when its signal aborts', async () => {
    await expect(
      checkChange({ repo: minedShop().root, signal: AbortSignal.abort(new Error('enough')) }),
    ).rejects.toThrow('enough');
  });
});

describe('--commit', () => {
  test("goes by the parent's artifact and the commit's own trailers, whatever came later", async () => {
    const repo = minedShop();
    const half = repo.commit('Half a change', [CHECKOUT]);
    const waived = repo.commit(`Another half\n\nWorkspace-Waiver: ${WEBHOOK} -- needs none`, [CHECKOUT]);
    editArtifact(repo, ({ generated }) => Object.assign(generated, { fileIndex: {} })).commit('Disarm', {
      [WEBHOOK]: null,
    });
    expect(repo.cli(['check', '--commit', half])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('DENY'),
    });
    expect(await actionOf(repo, { commit: waived })).toBe('annotate');
  });

  test('never uses an artifact that was mined after the parent', async () => {
    const repo = shopHistory();
    expect(await refusal(repo, { commit: 'HEAD' })).toBe('ARTIFACT_MISSING');
    const first = repo.commit('New pair', ['a.js', 'b.js']);
    const alone = repo.commit('One alone', ['a.js']);
    for (let step = 0; step < 12; step++) repo.commit('hotfix: both', ['a.js', 'b.js']);
    await generate({ repo: repo.root });
    expect(await actionOf(repo, { paths: ['a.js'] })).toBe('deny');
    expect(await checkChange({ repo: repo.root, commit: alone })).toMatchObject({
      action: 'none',
      artifact: { origin: 'mined', commit: first },
    });
  });

  test('a root commit has no past, and a shallow boundary is refused', async () => {
    const repo = shopHistory();
    const root = await checkChange({
      repo: repo.root,
      commit: repo.git('rev-list', '--max-parents=0', 'HEAD'),
      mine: true,
    });
    expect([root.action, root.assessments.length]).toEqual(['none', 4]);
    expect(await refusal(cloneOf(repo, '--depth=1'), { commit: 'HEAD', mine: true })).toBe('SHALLOW_CLONE');
  });
});

describe('--mine', () => {
  test('needs no artifact, and writes none', () => {
    const repo = shopHistory().edit(CHECKOUT);
    expect(repo.cli(['check', '--mine'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('DENY'),
    });
    expect(repo.exists('.agents')).toBe(false);
  });

  test("with --base, neither the branch's commits nor its settings count", () => {
    const repo = shopHistory();
    repo.git('checkout', '-q', '-b', 'feature');
    for (let step = 0; step < 12; step++) repo.commit('Alone', [CHECKOUT]);
    repo.commit('Disarm', { '.agents/workspace-miner.json': { exclude: ['src'] } });
    expect(repo.cli(['check', '--mine', '--base', 'main']).status).toBe(1);
  });

  test('keeps what people wrote, and says when the clone is shallow', async () => {
    const repo = shopHistory();
    repo.commit('Add a rule', { '.agents/workspace.json': denying(HARMLESS, 'README.md') });
    const result = await checkChange({ repo: cloneOf(repo, '--depth=2').root, mine: true, paths: [HARMLESS] });
    expect([result.action, result.artifact.completeHistory]).toEqual(['deny', false]);
  });
});

describe('a partner whose content is what it was clears nothing', () => {
  test('when only its mode changed', async () => {
    const repo = minedShop().edit(CHECKOUT);
    chmodSync(repo.path(WEBHOOK), 0o755);
    const local = [
      await actionOf(repo),
      await actionOf(repo, { paths: [CHECKOUT, WEBHOOK] }),
      await actionOf(repo, { patch: repo.git('diff') }),
    ];
    repo.git('add', '-A');
    const staged = await actionOf(repo, { staged: true });
    repo.commit('Half');
    expect([...local, staged, await actionOf(repo, { base: 'HEAD~1' })]).toEqual(Array(5).fill('deny'));
  });

  test('when it was staged and put back, or taken out of the index', async () => {
    const repo = minedShop();
    const original = repo.read(WEBHOOK);
    repo.edit(CHECKOUT, WEBHOOK).git('add', WEBHOOK);
    expect(await actionOf(repo.write({ [WEBHOOK]: original }))).toBe('deny');
    repo.git('rm', '-qf', '--cached', WEBHOOK);
    expect(await actionOf(repo)).toBe('deny');
  });

  test("when an agent's patch replaces a line by itself, or it undoes its own commit", () => {
    const repo = withClients(minedShop());
    const codex = new Agent(repo, 'codex');
    codex.start();
    const patch = [
      '*** Begin Patch',
      `*** Update File: ${CHECKOUT}`,
      '+new',
      `*** Update File: ${WEBHOOK}`,
      '-same',
      '+same',
      '*** End Patch',
    ];
    expect(codex.patch(patch.join('\n')).denial).toContain(WEBHOOK);
    const original = repo.read(WEBHOOK);
    repo.commit('Both', [CHECKOUT, WEBHOOK]);
    repo.write({ [WEBHOOK]: original });
    expect(codex.stop().block).toContain(WEBHOOK);
  });
});

describe('concluding a merge', () => {
  /** The other side changed CHECKOUT alone, and this side both files, in other lines. */
  function diverged() {
    const repo = withClients(minedShop());
    repo.commit('Set up the clients');
    repo.git('checkout', '-q', '-b', 'other');
    repo.commit('Alone', { [CHECKOUT]: `their line\n${repo.read(CHECKOUT)}` });
    repo.git('checkout', '-q', 'main');
    repo.commit('Both', [CHECKOUT, WEBHOOK]);
    return repo;
  }

  test('answers for what the merge adds, not for what git joined', async () => {
    const repo = diverged();
    repo.git('merge', '--no-commit', 'other');
    expect([await actionOf(repo), await actionOf(repo, { staged: true })]).toEqual(['none', 'none']);
    repo.edit(CHECKOUT).git('add', '-A');
    expect([await actionOf(repo), await actionOf(repo, { staged: true })]).toEqual(['deny', 'deny']);
  });

  test("passes git's own pre-merge-commit hook, and an agent's stop", () => {
    const repo = diverged();
    const claude = new Agent(repo, 'claude');
    claude.start();
    repo.write({
      '.git/hooks/pre-merge-commit': `#!/bin/sh\nexec '${process.execPath}' '${cliPath}' check --staged\n`,
    });
    chmodSync(repo.path('.git/hooks/pre-merge-commit'), 0o755);
    repo.git('merge', '--no-edit', 'other');
    expect(claude.stop().block).toBeUndefined();
    appendFileSync(repo.path(CHECKOUT), 'its own line\n');
    expect(claude.stop().block).toContain(WEBHOOK);
  });
});

test('a sparse checkout hides neither a partner, the artifact nor the settings', async () => {
  const repo = withClients(minedShop());
  repo.commit('Set up the clients', { '.agents/workspace-miner.json': { warnOnFragile: true } });
  repo.git('sparse-checkout', 'set', 'src/routes', '.codex', '.claude');
  expect([repo.exists(WEBHOOK), repo.exists('.agents')]).toEqual([false, false]);
  const [codex, claude] = [new Agent(repo, 'codex'), new Agent(repo, 'claude')];
  expect([codex.edit(CHECKOUT).denial, claude.edit(CHECKOUT).context]).toEqual(
    Array(2).fill(expect.stringContaining(WEBHOOK)),
  );
  repo.edit(CHECKOUT);
  expect(claude.stop().block).toContain(WEBHOOK);
  for (const form of [{}, { paths: [CHECKOUT] }, { patch: repo.git('diff') }])
    expect(await actionOf(repo, form)).toBe('deny');
  expect(await actionOf(repo, { paths: [CHECKOUT, WEBHOOK] })).toBe('warn');
});

test('one name that is not UTF-8 garbles no other in a list', () => {
  const repo = minedShop().write({ '.agents/workspace.json': denying('café.js', WEBHOOK) });
  writeFileSync(repo.path('café.js'), 'a line');
  for (const separator of ['\n', '\0']) {
    const input = Buffer.concat([Buffer.from(`café.js${separator}`), Buffer.from(`naïf.js${separator}`, 'latin1')]);
    expect(repo.cli(['check', '--stdin'], { input }).status).toBe(1);
  }
});
