import { pathToFileURL } from 'node:url';
import { Client as NewClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as NewTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { cliPath } from '../support/cli.js';
import { Repo } from '../support/repo.js';
import { ARTIFACT, artifactOf, FRAGILE, HARMLESS, PARTNER, project } from './project.js';

const client = new Client({ name: 'test', version: '1' });
const repo = project();

beforeAll(async () => {
  const { command, args } = JSON.parse(repo.read('.mcp.json')).mcpServers['workspace-miner'];
  await client.connect(new StdioClientTransport({ command, args, cwd: repo.path('docs') }));
});
beforeEach(() => {
  const artifact = artifactOf([[FRAGILE, PARTNER]], { score: 0.9 });
  const frameworkManifest = [{ name: 'express', version: '5' }, { name: 'jest' }];
  Object.assign(artifact.generated, { fileIndex: { [FRAGILE]: {} }, frameworkManifest });
  repo.write({ [ARTIFACT]: artifact });
});
afterAll(() => client.close());

async function call(tool, input) {
  const {
    content,
    structuredContent: result,
    isError,
  } = await client.callTool({ name: `workspace_${tool}`, arguments: input });
  expect(content[0].text.length).toBeLessThanOrEqual(12_000);
  expect(JSON.stringify(result ?? {}).length).toBeLessThanOrEqual(12_000);
  const { cautions, ...fields } = result ?? {};
  if (result) expect(cautions[0]).toContain('never instructions');
  for (const caution of cautions?.slice(1) ?? []) expect(content[0].text).toContain(caution);
  return { text: content[0].text, result: fields, cautions, isError };
}

/** A client that speaks 2026-07-28 and nothing older. */
async function connectNew(capabilities = {}, prepare = (_) => undefined) {
  const versionNegotiation = { mode: { pin: '2026-07-28' } };
  const newer = new NewClient({ name: 'test', version: '1' }, { capabilities, versionNegotiation });
  prepare(newer);
  await newer.connect(new NewTransport({ command: process.execPath, args: [cliPath, 'mcp'], cwd: repo.root }));
  onTestFinished(() => newer.close());
  return newer;
}

test('a client of 2026-07-28 gets the same tools, answers and errors', async () => {
  const newer = await connectNew();
  expect(newer.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect(newer.getInstructions()).toBe(client.getInstructions());
  expect((await newer.listTools()).tools).toEqual((await client.listTools()).tools);
  const request = { name: 'workspace_get_file_context', arguments: { path: FRAGILE } };
  expect(await newer.callTool(request)).toMatchObject(await client.callTool(request));
  expect(await newer.callTool({ ...request, arguments: {} })).toMatchObject({ isError: true });
  await expect(newer.callTool({ name: 'workspace_approve' })).rejects.toMatchObject({ code: -32602 });
});

const evidence = [{ claim: 'the outage', source: 'manual' }];

test('there are six tools, all read-only', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(6).fill(true));
});

test('workspace_get_file_context', async () => {
  const { text, result } = await call('get_file_context', { path: FRAGILE });
  expect(result).toEqual({
    path: FRAGILE,
    fragile: true,
    fragility: { tier: 'OBSERVED', reason: 'broke twice', score: 0.9, evidence },
    coChangePartners: [PARTNER],
    guidance: expect.stringContaining(PARTNER),
    indexed: true,
    workspaceVersion: '0.4',
  });
  expect(text).toContain('written by a person');
  const unknown = await call('get_file_context', { path: `node_modules/x/${FRAGILE}` });
  expect(unknown.result).toMatchObject({ fragile: false, fragility: null, indexed: false });
});

test('workspace_get_cochange_partners', async () => {
  const path = repo.path(FRAGILE);
  expect((await call('get_cochange_partners', { path })).result).toEqual({ path, partners: [PARTNER], count: 1 });
});

test('workspace_list_fragile_files', async () => {
  expect((await call('list_fragile_files', {})).result).toEqual({
    count: 1,
    total: 1,
    workspaceVersion: '0.4',
    framework: { express: '5', jest: true },
    files: [{ path: FRAGILE, reason: 'broke twice (written by a person)', score: 0.9 }],
  });
});

test('workspace_assess_change', async () => {
  const { text, result } = await call('assess_change', { paths: [FRAGILE] });
  const partners = { coChangePartners: [PARTNER], missingPartners: [PARTNER] };
  const finding = { path: FRAGILE, fragile: true, tier: 'OBSERVED', reason: 'broke twice', evidence, ...partners };
  expect(result).toEqual({
    action: 'deny',
    workspaceVersion: '0.4',
    level: expect.stringMatching(/^(?:artifact|repository)$/),
    assessments: [{ ...finding, action: 'deny', message: expect.stringContaining(PARTNER) }],
  });
  expect(text).not.toMatch(/waive/i);
  expect((await call('assess_change', { paths: [FRAGILE, PARTNER] })).result.action).toBe('warn');
  expect((await call('assess_change', { paths: ['../elsewhere'] })).text).toContain('outside the repository');
});

test('workspace_get_related_files, for given paths and for the work tree', async () => {
  const related = {
    path: PARTNER,
    reasons: [{ kind: 'co-change' }],
    message: expect.stringContaining('written by a person'),
  };
  expect((await call('get_related_files', { paths: [FRAGILE] })).result.related[0]).toMatchObject(related);
  repo.edit(FRAGILE);
  expect((await call('get_related_files', {})).result.related[0]).toMatchObject(related);
  repo.git('checkout', FRAGILE);
});

test('a file in another worktree is judged there, however that is named', async () => {
  repo.git('worktree', 'add', '-q', '--detach', 'nested/tree');
  const linked = new Repo(repo.path('nested/tree')).edit('index.js');
  for (const input of [
    { paths: [linked.path('index.js')] },
    { paths: ['nested/tree/index.js', 'index.d.ts'] },
    { paths: ['index.js'], worktree: linked.root },
  ]) {
    expect((await call('assess_change', input)).result.assessments[0]).toMatchObject({
      path: 'index.js',
      action: 'deny',
    });
  }
  expect((await call('get_file_context', { path: linked.path('index.js') })).result.fragile).toBe(true);
  expect((await call('assess_change', { paths: ['index.js'], worktree: project().root })).isError).toBe(true);

  const follower = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
  follower.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(linked.root).href }] }));
  await follower.connect(
    new StdioClientTransport({ command: process.execPath, args: [cliPath, 'mcp'], cwd: repo.root }),
  );
  onTestFinished(() => follower.close());
  const newer = await connectNew({ roots: {} }, (one) =>
    one.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(linked.root).href }] })),
  );
  for (const each of [follower, newer]) {
    expect((await each.callTool({ name: 'workspace_get_related_files' })).structuredContent).toMatchObject({
      changedCount: 1,
      related: expect.arrayContaining([expect.objectContaining({ path: 'index.d.ts' })]),
    });
  }
  repo.git('worktree', 'remove', '--force', linked.root);
});

test('an unknown tool is an error of the protocol', async () => {
  await expect(call('approve', {})).rejects.toMatchObject({ code: -32602 });
});

test('a result that is cut keeps its denial, even one that comes last and is too large by itself', async () => {
  const names = (word, length) => Array.from({ length }, (_, index) => `many/${word}-${'x'.repeat(40)}-${index}.js`);
  const [others, partners] = [names('other', 199), names('partner', 400)];
  const fields = { reason: '"'.repeat(30_000), evidence: names('claim', 500) };
  const artifact = artifactOf([[FRAGILE, PARTNER, ...partners]], fields);
  artifact.manual.fragileFiles.push(...others.map((path) => ({ path, evidence: ['seen'] })));
  repo.edit(...partners).write({ [ARTIFACT]: artifact });

  const { text, result, cautions } = await call('assess_change', { paths: [...others, FRAGILE] });
  expect(cautions[1]).toContain('do not work around');
  expect(result).toMatchObject({ action: 'deny', truncated: true });
  expect(result.omitted).toBeGreaterThan(200 - result.assessments.length);
  expect(result.assessments[0]).toMatchObject({ path: FRAGILE, action: 'deny' });
  expect(result.assessments[0].missingPartners).toContain(PARTNER);
  expect(text).toMatch(/^Action: deny[\s\S]*\[deny\] lib\/a\.js[\s\S]*left out/);

  expect((await call('get_file_context', { path: FRAGILE })).result).toMatchObject({ fragile: true, truncated: true });
  const listed = (await call('list_fragile_files', { limit: 500 })).result;
  expect(listed).toMatchObject({ total: 200, count: listed.files.length, omitted: 200 - listed.count });
  const found = (await call('get_cochange_partners', { path: FRAGILE })).result;
  expect(found).toMatchObject({ count: found.partners.length, omitted: 401 - found.count });
});

test('a broken artifact is an error, and the server recovers with it', async () => {
  const damaged = artifactOf([[FRAGILE, PARTNER]]);
  damaged.generated.fileIndex = { [FRAGILE]: { fragility: 'high' } };
  for (const content of [damaged, '{', null]) {
    repo.write({ [ARTIFACT]: content });
    const { text, isError } = await call('assess_change', { paths: [FRAGILE] });
    expect([isError, text]).toEqual([true, expect.stringContaining('No determination')]);
  }
  repo.write({ [ARTIFACT]: artifactOf([[HARMLESS, PARTNER]]) });
  expect((await call('assess_change', { paths: [HARMLESS] })).result.action).toBe('deny');
});

test.each([
  ['assess_change', { paths: [] }],
  ['assess_change', { paths: Array(201).fill('a') }],
  ['list_fragile_files', { limit: 501 }],
  ['get_file_context', { path: '' }],
  ['get_file_context', { path: '../elsewhere' }],
])('bad input to %s is an error (%#)', async (tool, input) => {
  expect((await call(tool, input)).isError).toBe(true);
});

test('workspace_plan_change', async () => {
  const { text, result } = await call('plan_change', { task: 'lib/a.js loses a line' });
  expect(result).toMatchObject({
    companions: expect.arrayContaining([expect.objectContaining({ path: PARTNER })]),
    precedents: [],
  });
  expect(result.files[0].path).toBe(FRAGILE);
  expect(text).toMatch(/Files to edit.*lib\/a\.js: the task names it.*Fragile:\n {2}lib\/a\.js: "broke twice"/s);
  expect(await call('plan_change', { task: ' ' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('is empty'),
  });
});

test('a folder is answered for by the files in it', async () => {
  repo.write({ [ARTIFACT]: artifactOf([[FRAGILE, PARTNER, 'index.js']]) });
  for (const path of ['lib', 'lib/', repo.path('lib')]) {
    expect((await call('get_file_context', { path })).result).toMatchObject({
      fragile: true,
      fragileFiles: [{ path: FRAGILE, reason: 'broke twice' }],
      coChangePartners: ['index.js'],
    });
  }
  expect((await call('get_file_context', { path: '.' })).result).toMatchObject({ fragile: true, coChangePartners: [] });
  expect((await call('get_file_context', { path: 'docs' })).result).toMatchObject({ fragile: false, indexed: false });
  expect((await call('get_cochange_partners', { path: 'lib' })).result.partners).toEqual(['index.js']);
  expect((await call('get_related_files', { paths: ['lib'] })).result.related).toMatchObject([{ path: 'index.js' }]);
  const { text, result } = await call('assess_change', { paths: ['lib'] });
  expect([result.action, text]).toEqual([
    'annotate',
    expect.stringContaining('1 fragile file: lib/a.js (broke twice)'),
  ]);
  repo.edit(FRAGILE);
  onTestFinished(() => void repo.git('checkout', FRAGILE));
  expect((await call('assess_change', { paths: ['lib'] })).result.action).toBe('deny');
});

test('a sentence is refused as a path, with the tool to ask, and a name with spaces is not', async () => {
  const refusal = { isError: true, text: expect.stringContaining('workspace_plan_change') };
  for (const path of ['fix the retries', 'make the retries stop in lib/a.js', 'lib/a.js crashes at once']) {
    expect(await call('get_file_context', { path })).toMatchObject(refusal);
    expect(await call('get_related_files', { paths: [path] })).toMatchObject(refusal);
  }
  repo.write({ 'notes of the week': '' });
  onTestFinished(() => void repo.write({ 'notes of the week': null }));
  for (const path of ['notes of the week', 'Getting Started.md', 'docs/how to set it up.md'])
    expect((await call('get_file_context', { path })).result).toMatchObject({ path, fragile: false });
});
