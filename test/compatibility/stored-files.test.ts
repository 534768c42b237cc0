// What users stored with a release opens whole in every later one.
import { expect, test } from 'vitest';
import { saying, serve } from '../review/server.js';
import { ask, askAll, entryPoint, expectSameAnswers, released, restore, run } from './release.js';
import { CATALOG, CHECKOUT, change, LEDGER, LOGIN, SCHEMA, SESSION, TAX, WEBHOOK, withPlainModes } from './shop.js';
import { ARTIFACT, configuredShop, storedShop } from './stored-shop.js';

function manualIn(text) {
  return text.slice(text.indexOf('"manual":'), text.indexOf('\n  "generated":'));
}

test('the artifact gives a program the answers that it gave', async () => {
  const repo = await storedShop();
  const { assessChange, loadWorkspace, partnersOf, validateWorkspace } = await entryPoint('./gate');
  const { buildCoChangeGraph } = await entryPoint('.');
  const workspace = await loadWorkspace(repo.root);
  expect(workspace).toMatchObject(JSON.parse(released('workspace.json')));
  const answers = { valid: validateWorkspace(workspace), graph: buildCoChangeGraph(workspace).export() };
  for (const path of [CHECKOUT, LEDGER, LOGIN, SCHEMA, CATALOG]) {
    answers[`partners of ${path}`] = partnersOf(workspace, path);
    answers[`${path} alone`] = assessChange(workspace, [path]);
  }
  const place = { root: repo.root, cwd: repo.path('src') };
  Object.assign(answers, {
    'with partners': assessChange(workspace, [WEBHOOK, CHECKOUT, LEDGER, TAX, LOGIN, SESSION]),
    'partners from a folder': partnersOf(workspace, 'checkout.js', place),
    'from a folder': assessChange(workspace, ['login.js', '../../outside.js'], place),
    'partner gone': assessChange(workspace, [LOGIN], { exists: (path) => path !== SESSION }),
    'other pairs silenced': assessChange(workspace, [CATALOG, CHECKOUT], { silence: [[CHECKOUT, WEBHOOK]] }),
    waived: assessChange(workspace, [LOGIN], { waivers: [{ path: SESSION, reason: 'unaffected' }] }),
  });
  expectSameAnswers('library', answers, repo);
});

test('the artifact gives the commands the answers that it gave', async () => {
  const repo = await storedShop();
  const check = `check ${[CHECKOUT, LEDGER, LOGIN, SCHEMA, CATALOG].join(' ')} --json`;
  const others = ['validate --json', 'verify --json', 'promote --all --dry-run --json', 'graph --json'];
  const suggest = `scope suggest --allow-file ${CHECKOUT} --json`;
  expectSameAnswers('commands', await askAll(repo, [check, ...others, suggest]), repo);
  expect(repo.read(ARTIFACT)).toBe(released('workspace.json'));
});

test('by the artifact, a fragile file changed with its partner still warns', async () => {
  const repo = change(await storedShop(), CHECKOUT, WEBHOOK);
  expect(await askAll(repo, ['check --json', 'check --json --fail-on warn'])).toMatchObject({
    'check --json': { exit: 0, json: { action: 'warn' } },
    'check --json --fail-on warn': { exit: 1, json: { action: 'warn' } },
  });
});

test('mining again keeps "manual" byte for byte', async () => {
  const repo = await storedShop();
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
  const answers = {
    settings: history.settings,
    incidents: history.commits.incidents,
    tooling: coChange.filter(({ generated }) => generated).map(({ files }) => files),
    silenced: (await ask(repo, `check ${CATALOG} --fail-on warn`)).exit,
    drift: await ask(repo, 'drift client --json'),
    sync: await ask(repo, 'sync --check --json'),
  };
  // The folder's name is random.
  for (const generator of answers.drift.json.generators) generator.undone &&= 'a folder';
  expectSameAnswers('settings', answers, repo);
});

test('waivers still set their findings aside, and outlast a new one', async () => {
  const repo = await storedShop();
  await restore(repo, 'waivers.json', '.git/workspace-miner/waivers.json', async () => {
    await ask(repo, ['waive', CHECKOUT, '--reason', 'Only a log line']);
    await ask(repo, ['waive', SESSION, '--reason', 'The cookie is unchanged']);
  });
  const check = `check ${CHECKOUT} ${LOGIN} --json`;
  const before = await ask(repo, check);
  expectSameAnswers('waivers', { [check]: before }, repo);
  expect(await ask(repo, ['waive', LEDGER, '--reason', 'A typo'])).toMatchObject({ exit: 0 });
  expect(await ask(repo, check)).toEqual(before);
});

test('a scope baseline still passes a task inside it, and rejects one outside', async () => {
  const repo = withPlainModes(configuredShop());
  const scope = `--allow src --allow-file ${SCHEMA} --protect ${LOGIN} --test-cwd api -- test -f schema.js`;
  await restore(repo, 'baseline.json', '../task.json', () => ask(repo, `scope snapshot ../task.json ${scope}`));
  const inside = await ask(change(repo, CATALOG, SCHEMA), 'scope check ../task.json --json');
  const outside = await ask(change(repo, LOGIN, 'notes/left-out.js'), 'scope check ../task.json --json --save ../kept');
  expect([inside.exit, outside.exit]).toEqual([0, 1]);
  const report = JSON.parse(repo.read('../kept/report.json'));
  expectSameAnswers('baseline', { inside, outside, report }, repo);
  expect((await run(repo.root, ['scope', 'profile', '../task.json'])).stdout).toContain(LOGIN);
});

test('a receipt is still known as one, and a new one has all its fields', async () => {
  const repo = change(await storedShop(), CHECKOUT);
  const concerns = [{ path: CHECKOUT, concern: 'unmatched' }];
  const { baseUrl } = await serve(saying({ verdict: 'concerns', summary: 'incomplete', concerns }));
  const args = `review --diff-stdin --json --model stand-in --timeout 60 --base-url ${baseUrl} --receipt ../receipt.json`;
  const input = `${repo.git('diff', '--full-index')}\n`;
  const review = () => ask(repo, args, { input, env: { OPENAI_API_KEY: 'not-a-real-key' } });
  await restore(repo, 'receipt.json', '../receipt.json', review);
  expectSameAnswers('review', { review: await review() }, repo);
  const { request, createdAt, ...kept } = JSON.parse(released('receipt.json'));
  const written = JSON.parse(repo.read('../receipt.json'));
  expect(written).toMatchObject({ ...kept, endpoint: `${baseUrl}/responses`, request: { model: request.model } });
  expect(written.createdAt).toMatch(/^\d{4}-/);
  expect(written.createdAt).not.toBe(createdAt);
});
