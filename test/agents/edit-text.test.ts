import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/folders.js';
import { CHECKOUT, minedShop, WEBHOOK } from '../support/shop.js';
import { Agent, ARTIFACT, patchOf, withClients } from './project.js';

const CODE = '/*\n * Charges the cart.\n * Twice is wrong.\n */\nexport const fee = 1;\n';
const repo = withClients(minedShop()).write({ [CHECKOUT]: CODE.replaceAll('\n', '\r\n') });
const artifact = JSON.parse(repo.read(ARTIFACT));
artifact.manual.newFileRules = [{ glob: 'src/plugins/*.js', partners: [WEBHOOK] }];
repo.write({ [ARTIFACT]: artifact }).cli(['install', 'gemini']);
repo.commit('Set up');

let sessions = 0;
const fresh = (client) => new Agent(repo, client, { session: `s${++sessions}` });
const [file_path, NEW] = [repo.path(CHECKOUT), repo.path('src/plugins/tax.js')];

test.each([
  ['Edit', (old_string, new_string) => ({ old_string, new_string })],
  [
    'MultiEdit',
    (old_string, new_string) => ({
      edits: [
        { old_string: 'cart', new_string: '$&', replace_all: true },
        { old_string, new_string },
      ],
    }),
  ],
  ['Write', (old, next) => ({ content: CODE.replace(old, next) })],
])("before Claude Code's %s, a comment draws nothing and code does", (tool, inputOf) => {
  expect(fresh('claude').use(tool, { file_path, ...inputOf('Twice', 'Thrice') }).output).toBeUndefined();
  expect(fresh('claude').use(tool, { file_path, ...inputOf('= 1', '= 2') }).context).toContain(WEBHOOK);
});

test('an edit that does not fit the file is judged by its name', () => {
  const input = { file_path, old_string: '// absent', new_string: '// other' };
  expect(fresh('claude').use('Edit', input).context).toContain(WEBHOOK);
});

test.each(['claude', 'gemini'])('%s is advised of the edit that was written', (client) => {
  const agent = fresh(client);
  expect(agent.write(file_path, CODE.replace('Twice', 'Thrice')).output).toBeUndefined();
  const { output } = agent.write(file_path, CODE.replace('= 1', '= 2'));
  const hookEventName = client === 'claude' ? 'PostToolUse' : 'AfterTool';
  expect(output.hookSpecificOutput).toEqual({ hookEventName, additionalContext: expect.stringContaining(WEBHOOK) });
  expect(agent.stop().block).toContain(WEBHOOK);
  expect(agent.write(NEW, 'export {};\n').context).toContain('src/plugins/*.js');
  repo.write({ 'src/plugins/tax.js': null }).git('checkout', CHECKOUT);
});

test('a hunk is read within its file, so that the middle of a comment is one', () => {
  const update = (...lines) => fresh('codex').patch(patchOf(`*** Update File: ${CHECKOUT}`, '@@', ...lines));
  expect(update('- * Twice is wrong.', '+   Once = right;').output).toBeUndefined();
  expect(update('-export const fee = 1;', '+export const fee = 2;').denial).toContain(WEBHOOK);
});

test('a rule for new files applies before the file is made, and not to one that exists', () => {
  const adding = () => fresh('codex').patch(patchOf(`*** Add File: ${NEW}`, '+export {};')).context;
  expect(adding()).toContain(WEBHOOK);
  expect(fresh('claude').use('Write', { file_path: NEW, content: 'export {};\n' }).context).toContain(WEBHOOK);
  repo.edit('src/plugins/tax.js');
  expect(adding()).toBeUndefined();
});

test("the bundle for edits holds neither the check at a stop nor the reading of the repository's content", () => {
  const bundle = readFileSync(join(projectRoot, 'dist/hook.cjs'), 'utf8');
  const sourceOf = (file) => readFileSync(join(projectRoot, 'src', file), 'utf8');
  expect(bundle).toContain('apply_patch');
  for (const [file, words] of [
    ['suggest/features.ts', 'causeSimilarEdits'],
    ['check/in-repository.ts', 'Only the artifact was used'],
    ['agents/hooks/at-stop.ts', '.askAtStop'],
  ]) {
    expect([sourceOf(file).includes(words), bundle.includes(words)], file).toEqual([true, false]);
  }
});
