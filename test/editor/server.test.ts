import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { denying } from '../support/artifacts.js';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, minedShop, shopHistory, WEBHOOK } from '../support/shop.js';
import { eventually, startEditor } from './client.js';

const ARTIFACT = '.agents/workspace.json';
const EDITED = { start: { line: 3, character: 2 }, end: { line: 3, character: 14 } };
const FIRST_LINE = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

const shows = (editor, path, count) => eventually(() => expect(editor.diagnostics(path)).toHaveLength(count));

/** The shop with line 4 of its checkout edited and saved, once the diagnostic is there. */
async function halfChanged({ repo = minedShop(), root = repo.root, ...options } = {}) {
  const editor = await startEditor(root, options);
  await editor.open(CHECKOUT);
  await shows(editor, CHECKOUT, 0);
  repo.write({ [CHECKOUT]: repo.read(CHECKOUT).split('\n').with(3, '  orderId = 1;').join('\n') });
  await editor.save(CHECKOUT);
  await shows(editor, CHECKOUT, 1);
  return { repo, editor };
}

test('half a change marks the edited line and leads to the partner, and the other half clears it', async () => {
  const { repo, editor } = await halfChanged();
  expect(editor.diagnostics(CHECKOUT)[0]).toMatchObject({
    range: EDITED,
    severity: 1,
    code: 'omitted-partner',
    message: expect.stringContaining(WEBHOOK),
    relatedInformation: [{ location: { uri: editor.uri(WEBHOOK) } }],
  });
  repo.edit(WEBHOOK);
  await editor.save(WEBHOOK);
  await shows(editor, CHECKOUT, 0);
  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  expect(await editor.exited).toEqual([0, null]);
});

test.each([
  ['a commit', (repo) => repo.commit('Half of it')],
  ['a waiver from the command line', (repo) => repo.cli(['waive', WEBHOOK, '--reason', 'it reads both'])],
  ["another program's edit of the partner", (repo) => repo.edit(WEBHOOK)],
  ['new settings', (repo) => repo.write({ '.agents/workspace-miner.json': { silence: [[CHECKOUT, WEBHOOK]] } })],
])('it follows %s with no word from the editor', async (_, act) => {
  const { repo, editor } = await halfChanged();
  act(repo);
  await shows(editor, CHECKOUT, 0);
});

test('an editor that cannot be asked to open a file is told which to open', async () => {
  const { editor } = await halfChanged({ capabilities: {} });
  await editor.run((await editor.fixes(CHECKOUT, EDITED))[0].command);
  expect(editor.all('window/showDocument')).toEqual([]);
  expect(editor.all('window/showMessage')).toMatchObject([{ message: expect.stringContaining(`Open ${WEBHOOK}`) }]);
});

test('the quick fixes open the partner and waive it', async () => {
  const { repo, editor } = await halfChanged();
  expect(await editor.fixes(CHECKOUT, FIRST_LINE)).toEqual([]);
  const moved = [{ ...editor.diagnostics(CHECKOUT)[0], range: FIRST_LINE }];
  expect(await editor.fixes(CHECKOUT, FIRST_LINE, moved)).toHaveLength(2);
  const [open, waive] = await editor.fixes(CHECKOUT, EDITED);
  await editor.run(open.command);
  expect(editor.all('window/showDocument')).toMatchObject([{ uri: editor.uri(WEBHOOK) }]);
  const stranger = { ...waive.command, arguments: [{ uri: editor.uri(HARMLESS) }] };
  await expect(editor.run(stranger)).rejects.toThrow('No finding names this file');
  await editor.run({ ...waive.command, arguments: [{ ...waive.command.arguments[0], reason: 'it reads both' }] });
  await shows(editor, CHECKOUT, 0);
  expect(repo.cli(['check'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Waived: it reads both') });
});

test('the hover gives evidence and partners, on the finding and on the first line alone', async () => {
  const { editor } = await halfChanged();
  expect(await editor.hover(CHECKOUT, 3)).toMatch(/May be forgotten.*payment\.ts.*Fragile.*stop charging twice/s);
  expect(await editor.hover(WEBHOOK, 0)).toMatch(/Changes with.*checkout\.ts.*in this change/s);
  expect(await editor.hover(CHECKOUT, 5)).toBeUndefined();
});

test('repository text stays text in a hover', async () => {
  const partner = 'b) ![x](y).ts';
  const repo = Repo.create();
  repo.commit('Start', { a: '', [partner]: '', [ARTIFACT]: denying('a', partner, ['` [run](command:x) <b> $(x)']) });
  const editor = await startEditor(repo.edit('a').root);
  await shows(editor, 'a', 2);
  const hover = await editor.hover('a', 0);
  expect(hover).toContain('[run](command:x)');
  expect(hover.replace(/`[^`\n]+`/g, '').replace(/\[\]\(file:[^() ]+\)/g, '')).not.toMatch(/[`[<$]|command/);
});

test('a missing or broken artifact is said, until it is mended', async () => {
  const repo = shopHistory();
  const editor = await startEditor(repo.root);
  const says = (words) => eventually(() => expect(editor.diagnostics(HARMLESS)[0].message).toMatch(words));
  await editor.open(HARMLESS);
  await says(/^Nothing was checked.*workspace-miner (?:generate|init)/);
  repo.cli(['generate']);
  await shows(editor, HARMLESS, 0);
  repo.write({ [ARTIFACT]: '{' });
  await says(/^Nothing was checked.*not a valid/);
  await eventually(() => expect(editor.all('window/showMessage')).toHaveLength(2));
});

test("a renamed file is marked under its new name, and a deleted one's partner in its stead", async () => {
  const { repo, editor } = await halfChanged();
  repo.git('mv', CHECKOUT, 'src/routes/pay.ts');
  await shows(editor, 'src/routes/pay.ts', 1);
  expect(editor.diagnostics(CHECKOUT)).toEqual([]);
  repo.git('rm', '-qf', 'src/routes/pay.ts');
  await shows(editor, WEBHOOK, 1);
});

test('a leftover leads to the very line that still has the old name', async () => {
  const repo = Repo.create();
  const definition = (name) => `export function ${name}(cart) {\n  return cart.cents;\n}\n`;
  const use = "// Receipts\n\nimport { totalInCents } from './total.js';\n";
  repo.commit('Start', { 'total.js': definition('totalInCents'), 'receipt.js': use });
  repo.cli(['init']);
  repo.commit('Adopt it');
  const editor = await startEditor(repo.write({ 'total.js': definition('grandTotal') }).root);
  await shows(editor, 'total.js', 1);
  const [{ code, range, relatedInformation }] = editor.diagnostics('total.js');
  expect([code, relatedInformation[0].location.range.start.line]).toEqual(['leftover-name', 2]);
  expect((await editor.fixes('total.js', range))[0].title).toBe('Open receipt.js:3');
  expect(await editor.hover('total.js', 0)).toContain(`[\`receipt.js:3\`](${editor.uri('receipt.js')}#L3) still names`);
});

test('a folder opened through a symbolic link keeps its spelling', async () => {
  const [repo, root] = [minedShop(), join(temporaryFolder(), 'link')];
  symlinkSync(repo.root, root);
  const { editor } = await halfChanged({ repo, root });
  expect(editor.diagnostics(CHECKOUT)[0].relatedInformation[0].location.uri).toBe(editor.uri(WEBHOOK));
});

test("the extension's package holds a server that runs by itself and reports the whole change", async () => {
  const folder = new Repo(temporaryFolder());
  execFileSync(process.execPath, ['scripts/vsix.mjs', folder.path('it.vsix')], { cwd: projectRoot });
  folder.write(unzipSync(readFileSync(folder.path('it.vsix'))));
  const { main, capabilities } = JSON.parse(folder.read('extension/package.json'));
  expect([folder.exists(`extension/${main}`), capabilities.untrustedWorkspaces.supported]).toEqual([true, false]);
  const server = folder.path('extension/server/dist/cli.js');
  const { editor } = await halfChanged({ server, initializationOptions: { showsStatus: true } });
  expect(editor.all('workspace-miner/status').at(-1)).toMatchObject({
    state: 'checked',
    files: [{ path: CHECKOUT, line: 4, action: 'deny', omitted: [{ uri: editor.uri(WEBHOOK) }] }],
    fragile: expect.arrayContaining([editor.uri(CHECKOUT)]),
  });
});
