import { readFileSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { syncBlocks } from '../../src/boundary/sync/sync.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

const BEGIN = '<!-- workspace-miner:begin policy -->\n';
const END = '<!-- workspace-miner:end policy -->\n';
const POLICY = 'Stay in scope: 范围 $& \t\n';
const source = (body) => ({ 'AGENTS.md': `# Agents\n\n${BEGIN}${body}${END}\nOnly here.\n` });

function syncing(files, targets = Object.keys(files)) {
  const repo = Repo.create().write({ ...source(POLICY), ...files });
  const blocks = [{ block: 'policy', source: 'AGENTS.md', targets }];
  const sync = async (options = {}) => (await syncBlocks(blocks, repo.root, options)).map(({ status }) => status);
  return { repo, sync, blocks };
}

test('copies the block to files and checkouts, and never takes a missing target for agreement', () => {
  const checkout = Repo.create().write({ 'AGENTS.md': '# Theirs' });
  const { repo, blocks } = syncing({ 'CLAUDE.md': `Above\n${BEGIN}${END}Below` });
  blocks[0].targets.push(relative(repo.root, checkout.root));
  repo.write({ '.agents/workspace-miner.json': { sync: blocks } });
  const sync = (...flags) => repo.cli(['sync', '--allow', checkout.root, ...flags]);
  expect(repo.cli(['sync']).stdout).toContain(`--allow ${relative(repo.root, checkout.path('AGENTS.md'))}`);
  expect(sync('--check').status).toBe(1);
  expect(checkout.read('AGENTS.md')).toBe('# Theirs');

  expect(sync().status).toBe(0);
  const unstamped = (text) => text.replace(/ sha256:[0-9a-f]{16}/, '');
  expect(unstamped(repo.read('CLAUDE.md'))).toBe(`Above\n${BEGIN}${POLICY}${END}Below`);
  expect(unstamped(checkout.read('AGENTS.md'))).toBe(`# Theirs\n\n${BEGIN}${POLICY}${END}`);
  expect(sync('--check').status).toBe(0);

  repo.write({ 'CLAUDE.md': null });
  const missing = sync('--json');
  expect([missing.status, missing.json().targets]).toMatchObject([1, [{ status: 'unchecked' }, { status: 'current' }]]);
  expect(repo.exists('CLAUDE.md')).toBe(false);
});

test('the hash tells an old copy from an edited one, which only --force replaces', async () => {
  const { repo, sync } = syncing({ old: '', edited: '', converted: '' });
  await sync();
  repo.write({
    ...source('New policy\n'),
    edited: repo.read('edited').replace('Stay', 'Do stay'),
    converted: repo.read('converted').replaceAll('\n', '\r\n'),
  });
  expect(await sync({ check: true })).toEqual(['stale', 'edited', 'stale']);
  expect(await sync()).toEqual(['updated', 'edited', 'updated']);
  expect(repo.read('edited')).toContain('Do stay');
  expect(await sync({ force: true })).toEqual(['current', 'updated', 'current']);
});

test.each([
  ['UTF-8 with a BOM', (text) => Buffer.from(`\ufeff${text}`), 'utf8'],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'utf16le'],
])("keeps the rest of a CRLF file in %s, and the file's own comment signs", async (_, encode, bodyEncoding) => {
  const below = '# workspace-miner:end policy\r\ncafé, see workspace-miner:begin policy\r\n';
  const { repo, sync } = syncing({ target: encode(`# workspace-miner:begin policy\r\n${below}`) });
  expect([await sync(), await sync()]).toEqual([['updated'], ['current']]);
  const bytes = readFileSync(repo.path('target'));
  const start = bytes.indexOf(POLICY, 0, bodyEncoding);
  const rest = Buffer.concat([
    bytes.subarray(0, start),
    bytes.subarray(start + Buffer.byteLength(POLICY, bodyEncoding)),
  ]);
  const [stamp] = /sha256:\w+/.exec(bytes.toString(bodyEncoding));
  expect(rest).toEqual(encode(`# workspace-miner:begin policy ${stamp}\r\n${below}`));
});

test('a block takes the encoding of its target, or is refused if that cannot hold it', async () => {
  const legacy = (text) => Buffer.from(text.replace('€', '\x80'), 'latin1');
  const { repo, sync } = syncing({ modern: 'Café\n', legacy: legacy('Café\n') });
  const holds = () => [
    repo.read('modern').includes('Règle: 5 €'),
    readFileSync(repo.path('legacy')).includes(legacy('Règle: 5 €')),
  ];
  expect(await sync()).toEqual(['updated', 'unchecked']);
  expect(readFileSync(repo.path('legacy'))).toEqual(legacy('Café\n'));
  repo.write(source('Règle: 5 €\n'));
  expect([await sync(), holds()]).toEqual([
    ['updated', 'updated'],
    [true, true],
  ]);
  repo.write({ 'AGENTS.md': legacy(repo.read('AGENTS.md')) });
  expect([await sync(), holds()]).toEqual([
    ['current', 'current'],
    [true, true],
  ]);
});

test('what is unclear, or not ours to add to, is left as it is', async () => {
  const home = new Repo(temporaryFolder()).write({ profile: 'mine\n' });
  const files = { unclosed: `${BEGIN}text\n`, twice: BEGIN + END + BEGIN + END, binary: 'a\0b', '.git/hooks/x': '#\n' };
  const { repo, sync } = syncing(files, [...Object.keys(files), home.path('profile')]);
  expect(await sync({ force: true, allow: [repo.root, home.root] })).toEqual(Array(5).fill('unchecked'));
  for (const [name, content] of Object.entries(files)) expect(repo.read(name)).toBe(content);
  expect(home.read('profile')).toBe('mine\n');
});

test('a target that is a symlink to the source agrees, and a source without the block is an error', async () => {
  const { repo, sync } = syncing({}, ['CLAUDE.md']);
  symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  expect(await sync()).toEqual(['current']);
  repo.write({ 'AGENTS.md': 'No markers\n' });
  await expect(sync()).rejects.toThrow('has no such block');
});

test('a Markdown comment is added to prose, but not to code that it would break', async () => {
  const { repo, sync } = syncing({ 'rules.mdc': '', 'build.sh': 'make\n', 'a.json': '{}\n' });
  expect(await sync()).toEqual(['updated', 'unchecked', 'unchecked']);
  expect([repo.read('build.sh'), repo.read('a.json')]).toEqual(['make\n', '{}\n']);
});

test('a target that is saved while it is being synced keeps that edit', async () => {
  const { repo, sync } = syncing({ 'CLAUDE.md': 'Old\n' });
  const running = sync();
  repo.write({ 'CLAUDE.md': 'Just saved\n' });
  expect([await running, repo.read('CLAUDE.md')]).toEqual([['unchecked'], 'Just saved\n']);
});
