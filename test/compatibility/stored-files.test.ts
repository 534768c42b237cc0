// What users stored with a release opens whole in every later one.
import { expect, test } from 'vitest';
import { assessChange, buildCoChangeGraph, loadWorkspace, partnersOf, validateWorkspace } from '../../src/index.js';
import { saying, serve } from '../review/server.js';
import { ask, released, restore, run } from './release.js';
import { CATALOG, CHECKOUT, change, LEDGER, LOGIN, SCHEMA, SESSION, TAX, WEBHOOK, withPlainModes } from './shop.js';
import { ARTIFACT, configuredShop, storedShop } from './stored-shop.js';

function manualIn(text) {
  return text.slice(text.indexOf('"manual":'), text.indexOf('\n  "generated":'));
}

test('the artifact opens whole, with its mined, promoted and written entries', async () => {
  const workspace = await loadWorkspace(storedShop().root);
  expect(workspace).toEqual(JSON.parse(released('workspace.json')));
  expect(validateWorkspace(workspace)).toEqual({ valid: true, errors: [] });
  expect(partnersOf(workspace, CHECKOUT)).toMatchObject([{ path: WEBHOOK, source: 'mined', count: 11 }]);
  expect(partnersOf(workspace, LEDGER)).toMatchObject([{ path: TAX, source: 'promoted' }]);
  expect(partnersOf(workspace, LOGIN)[0]).toMatchObject({ path: SESSION, source: 'manual' });
  expect(buildCoChangeGraph(workspace).hasEdge(CHECKOUT, WEBHOOK)).toBe(true);
  const [{ action, evidence }] = assessChange(workspace, [CHECKOUT]).assessments;
  expect(action).toBe('deny');
  expect(evidence).toMatchObject([
    { kind: 'incident', commit: expect.stringMatching(/^5bff28e1/) },
    { kind: 'revert' },
  ]);
});

test('the commands read the artifact, and leave it as it is', async () => {
  const repo = storedShop();
  const { exit, json } = await ask(repo, `check ${[CHECKOUT, LEDGER, LOGIN, CATALOG].join(' ')} --json`);
  expect(exit).toBe(1);
  const denied = json.findings.filter(({ action }) => action === 'deny');
  expect(denied.map(({ partner }) => partner).sort()).toEqual([SESSION, TAX, WEBHOOK]);
  for (const line of [
    'validate',
    'verify',
    'promote --all --dry-run',
    'graph',
    `scope suggest --allow-file ${CHECKOUT}`,
  ])
    expect(await ask(repo, `${line} --json`), line).toMatchObject({ exit: 0, json: {} });
  expect(repo.read(ARTIFACT)).toBe(released('workspace.json'));
});

test('an artifact with an estimate of its accuracy opens whole, and mining again drops the estimate', async () => {
  const repo = storedShop();
  const stored = JSON.parse(repo.read(ARTIFACT));
  stored.generated.history.backtest = { commits: 1000, deny: 0.008, alarm: 0.09, caught: 0.337, top3: 0.67 };
  repo.write({ [ARTIFACT]: stored });
  expect(await loadWorkspace(repo.root)).toEqual(stored);
  expect(validateWorkspace(stored)).toEqual({ valid: true, errors: [] });
  expect(await ask(repo, 'generate')).toMatchObject({ exit: 0 });
  expect(JSON.parse(repo.read(ARTIFACT)).generated.history).not.toHaveProperty('backtest');
});

test('mining again keeps "manual" byte for byte', async () => {
  const repo = storedShop();
  const manual = manualIn(repo.read(ARTIFACT));
  expect(manual).toMatch(/Caf\\u00e9 naïve.*promoted by workspace-miner/s);
  const head = change(repo, CATALOG).commit('List one more product');
  expect(await ask(repo, 'generate')).toMatchObject({ exit: 0 });
  expect(JSON.parse(repo.read(ARTIFACT)).generated.history.commit).toBe(head);
  expect(manualIn(repo.read(ARTIFACT))).toBe(manual);
});

test('every key of the settings is still read', async () => {
  const repo = configuredShop();
  expect(await ask(repo, 'generate')).toMatchObject({ exit: 0 });
  const { history, fileIndex, coChange } = JSON.parse(repo.read(ARTIFACT)).generated;
  expect(Object.keys(fileIndex).filter((path) => path.includes('left-out'))).toEqual([]);
  const start = { hook_event_name: 'SessionStart', session_id: 'one', source: 'startup', cwd: repo.root };
  const { stdout } = await run(repo.root, ['hook', 'claude'], { input: JSON.stringify(start) });
  expect(stdout).toContain('Say where each claim comes from.');
  expect(history.settings).toMatchObject({
    alarmBudget: 0.2,
    bots: 1,
    denyBudget: 0.02,
    fragileDays: 36500,
    generated: ['client.js', 'api/client.js'],
    maxBytes: 500000,
    maxCommitFiles: 20,
    since: '2025-01-01',
  });
  expect(history.commits.incidents).toBe(2);
  expect(coChange.filter(({ generated }) => generated)).toMatchObject([{ files: ['api/client.js', SCHEMA] }]);
  expect(await ask(repo, `check ${CATALOG} --fail-on warn`)).toMatchObject({ exit: 0 });
  expect((await ask(repo, 'drift client --json')).json.generators).toMatchObject([{ name: 'client', status: 'stale' }]);
  expect((await ask(repo, 'sync --check --json')).json.targets).toMatchObject([
    { target: 'CLAUDE.md', status: 'stale' },
  ]);
});

test('waivers still set their findings aside, and outlast a new one', async () => {
  const repo = storedShop();
  restore(repo, 'waivers.json', '.git/workspace-miner/waivers.json');
  const check = `check ${CHECKOUT} ${LOGIN} --json`;
  const before = await ask(repo, check);
  expect(before.exit).toBe(0);
  expect(before.json.assessments.map(({ waived }) => waived)).toEqual(['Only a log line', 'The cookie is unchanged']);
  expect(await ask(repo, ['waive', LEDGER, '--reason', 'A typo'])).toMatchObject({ exit: 0 });
  expect(await ask(repo, check)).toEqual(before);
});

test('a scope baseline still passes a task inside it, and rejects one outside', async () => {
  const repo = withPlainModes(configuredShop());
  restore(repo, 'baseline.json', '../task.json');
  const inside = await ask(change(repo, CATALOG, SCHEMA), 'scope check ../task.json --json');
  const outside = await ask(change(repo, LOGIN, 'notes/left-out.js'), 'scope check ../task.json --json --save ../kept');
  expect(inside).toMatchObject({ exit: 0, json: { test: 'passed', findings: [] } });
  expect(outside.exit).toBe(1);
  expect(JSON.parse(repo.read('../kept/report.json')).findings).toMatchObject([
    { reason: 'modified', path: 'notes/left-out.js' },
    { reason: 'protected', path: LOGIN },
  ]);
  expect((await run(repo.root, ['scope', 'profile', '../task.json'])).stdout).toContain(LOGIN);
});

test('a receipt is still known as one, and a new one has all its fields', async () => {
  const repo = change(storedShop(), CHECKOUT);
  const concerns = [{ path: CHECKOUT, concern: 'unmatched' }];
  const { baseUrl } = await serve(saying({ verdict: 'concerns', summary: 'incomplete', concerns }));
  const args = `review --diff-stdin --json --model stand-in --timeout 60 --base-url ${baseUrl} --receipt ../receipt.json`;
  const input = `${repo.git('diff', '--full-index')}\n`;
  restore(repo, 'receipt.json', '../receipt.json');
  const review = await ask(repo, args, { input, env: { OPENAI_API_KEY: 'not-a-real-key' } });
  expect(review).toMatchObject({ exit: 0, json: { verdict: 'CONCERNS', concerns } });
  const { request, createdAt, ...kept } = JSON.parse(released('receipt.json'));
  const written = JSON.parse(repo.read('../receipt.json'));
  expect(written).toMatchObject({ ...kept, endpoint: `${baseUrl}/responses`, request: { model: request.model } });
  expect(written.createdAt).toMatch(/^\d{4}-/);
  expect(written.createdAt).not.toBe(createdAt);
});
