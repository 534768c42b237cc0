import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { denying } from '../support/artifacts.js';
import { startCli } from '../support/cli.js';
import { Repo } from '../support/repo.js';
import { failing, PASS, saying, serve } from './server.js';

const KEY = 'made-up-key-1234';

const repo = Repo.create().edit('src/checkout.ts', 'src/webhook.ts');
const artifact = denying('src/checkout.ts', 'src/webhook.ts');
artifact.manual.fragileFiles.push({ path: 'unrelated.ts', reason: 'private' });
repo.commit('Start', { '.agents/workspace.json': artifact });
const checkoutAlone = `${repo.edit('src/checkout.ts').git('diff')}\n`;
const both = `${repo.edit('src/webhook.ts').git('diff')}\n`;

function review({ baseUrl }, input, args = [], { env = { OPENAI_API_KEY: KEY }, cwd = repo.path('src') } = {}) {
  return startCli(cwd, ['review', '--diff-stdin', '--base-url', baseUrl, ...args], { input, env }).done;
}

test('sends the diff and its findings alone, exactly as --dry-run shows, and keeps a receipt', async () => {
  const server = await serve(saying(PASS));
  const dryRun = await review(server, both, ['--dry-run', '--model', 'a-model'], { env: {} });
  expect([dryRun.status, server.requests]).toEqual([0, []]);

  const result = await review(server, both, ['--json', '--model', 'a-model']);
  const [{ url, headers, body }] = server.requests;
  const request = JSON.parse(body);
  expect([result.status, url, headers.authorization]).toEqual([0, '/v1/responses', `Bearer ${KEY}`]);
  expect(request).toEqual(dryRun.json());
  expect(request).toMatchObject({ model: 'a-model', store: false, text: { format: { type: 'json_schema' } } });
  expect(request).not.toHaveProperty('tools');
  expect(JSON.parse(request.input)).toMatchObject({
    diff: both,
    findings: [{ path: 'src/checkout.ts', partnersInDiff: ['src/webhook.ts'] }, { path: 'src/webhook.ts' }],
  });
  for (const unsent of ['unrelated.ts', repo.root]) expect(body).not.toContain(unsent);

  expect(dirname(result.json().receipt)).toBe(repo.path('.git/workspace-miner/reviews'));
  expect(JSON.parse(readFileSync(result.json().receipt, 'utf8'))).toMatchObject({
    formatVersion: 1,
    provider: 'openai',
    endpoint: `${server.baseUrl}/responses`,
    model: 'a-model',
    diff: { sha256: createHash('sha256').update(both).digest('hex'), paths: ['src/checkout.ts', 'src/webhook.ts'] },
    request,
    response: { status: 200, body: expect.stringContaining('The edits match.') },
    outcome: { verdict: 'PASS' },
  });
});

test('a pass neither lifts a denial nor is called safe', async () => {
  const { status, stdout } = await review(await serve(saying(PASS)), checkoutAlone);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^PASS: .*not approval.*unchanged: deny/s);
  expect(stdout).not.toMatch(/safe/i);
  expect(repo.cli(['check', 'src/checkout.ts']).status).toBe(1);
});

test('concerns exit 0, and are shown as plain text', async () => {
  const concerns = [{ path: 'src/webhook.ts', concern: 'A token\x1b[2J edit.' }];
  const server = await serve(saying({ verdict: 'concerns', summary: 'Doubtful.', concerns }));
  const { status, stdout } = await review(server, both, [], { env: { OPENROUTER_API_KEY: KEY } });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^CONCERNS.*src\/webhook.ts: A token\\u\{1b\}\[2J edit.*through openrouter/s);
});

test('the key is in no output and no receipt, though the diff and the error hold it', async () => {
  const server = await serve(failing(401, { message: `Incorrect key: ${KEY}` }));
  const result = await review(server, both.replace('+line', `+${KEY}`), ['--receipt', '../.git/mine.json']);
  expect(result).toMatchObject({ status: 2, stdout: expect.stringMatching(/^UNAVAILABLE: .*401/) });
  expect(JSON.parse(repo.read('.git/mine.json')).outcome.verdict).toBe('UNAVAILABLE');
  expect(result.stdout + result.stderr + repo.read('.git/mine.json')).not.toContain(KEY);
});

test('a secret reaches neither the provider nor the receipt, and the user is told where it was', async () => {
  const secretive = Repo.create();
  const noted = denying('.env', 'b.js');
  noted.manual.fragileFiles[0].reason = 'Broke with password="hunter1"';
  secretive.commit('Start', { '.env': 'PORT=hunter2\n', 'b.js': '', '.agents/workspace.json': noted });
  const diff = `${secretive.write({ '.env': `PORT=hunter3\n# ${KEY}\n` }).git('diff')}\n`;
  const server = await serve(saying(PASS));
  const result = await review(server, diff, ['--json'], { cwd: secretive.root });
  const { body } = server.requests[0];
  expect(body).toContain('+PORT=[withheld]');
  expect(body + result.stdout + result.stderr + readFileSync(result.json().receipt)).not.toMatch(/hunter|made-up/);
  expect(result.stderr).toContain('Withheld from .env: env file (2 lines, from line 6 of the diff).');
  expect(result.json().withheld).toEqual([
    { path: '.env', kind: 'env file', lines: [6, 7] },
    { path: '.env', kind: "provider's key", lines: [8] },
    { path: null, kind: 'named secret', lines: [] },
  ]);
});

test('an opinion is shown even when its receipt cannot be written', async () => {
  const result = await review(await serve(saying(PASS)), both, ['--json', '--receipt', 'checkout.ts/receipt.json']);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('WRITE_FAILED') });
  expect(result.json()).toMatchObject({ verdict: 'PASS', receipt: null });
});

test('--receipt replaces an earlier receipt, and no other file', async () => {
  const [server, source] = [await serve(saying(PASS)), repo.read('src/checkout.ts')];
  const refused = await review(server, both, ['--receipt', 'checkout.ts']);
  expect(refused).toMatchObject({ status: 2, stdout: expect.stringContaining('is not a receipt') });
  expect([server.requests, repo.read('src/checkout.ts')]).toEqual([[], source]);
  for (const model of ['first', 'second']) {
    await review(await serve(saying(PASS)), both, ['--model', model, '--receipt', '../.git/again.json']);
    expect(JSON.parse(repo.read('.git/again.json')).model).toBe(model);
  }
});

test('a time-out is UNAVAILABLE', async () => {
  const result = await review(await serve(() => undefined), both, ['--timeout', '1']);
  expect(result).toMatchObject({ status: 2, stdout: expect.stringMatching(/^UNAVAILABLE: It timed out/) });
});

test.each([
  ['no key', both, { env: {} }, 'OPENAI_API_KEY'],
  ['an oversized diff', both.repeat(2000), {}, 'over 300,000 bytes'],
  ['no diff', 'hello', {}, 'changes no file'],
  ['a diff of other files', '--- ../x\n+++ ../x\n@@ -0,0 +1 @@\n+x\n', {}, 'outside this repository'],
  ['no artifact', both, { cwd: Repo.create().root }, 'workspace-miner generate'],
])('%s is UNAVAILABLE, and nothing is sent', async (_, input, options, cause) => {
  const server = await serve(saying(PASS));
  const result = await review(server, input, ['--json'], options);
  expect(result.json()).toEqual({ verdict: 'UNAVAILABLE', cause: expect.stringContaining(cause) });
  expect([result.status, server.requests]).toEqual([2, []]);
});
