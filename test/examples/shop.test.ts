import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, WEBHOOK } from '../support/shop.js';

const build = (folder) =>
  spawnSync(process.execPath, [join(projectRoot, 'examples/shop/build.mjs'), folder], { encoding: 'utf8' });

test('with nothing written by hand, checkout alone is denied, the evidence verifies, and the webhook clears it', () => {
  const shop = new Repo(temporaryFolder());
  expect(build(shop.root).status).toBe(0);
  expect(shop.read(CHECKOUT)).not.toContain('import');
  expect(shop.read(WEBHOOK)).not.toContain('checkout');
  expect(shop.cli(['generate']).status).toBe(0);
  expect(JSON.parse(shop.read('.agents/workspace.json')).manual.fragileFiles ?? []).toEqual([]);

  const denied = shop.edit(CHECKOUT).cli(['check', '--verify']);
  expect(denied.status).toBe(1);
  expect(denied.stdout).toContain(`Omits ${WEBHOOK}`);
  expect(denied.stdout).toContain('(VERIFIED): 1 revert and 1 incident');

  const [, command, oid] = /^ +(git log .* ([0-9a-f]{40}) .*)$/m.exec(denied.stdout);
  expect(spawnSync('sh', ['-c', command], { cwd: shop.root, encoding: 'utf8' }).stdout).toBe(`${oid}\n`);

  const verified = shop.cli(['verify', '--json']);
  expect(verified.status).toBe(0);
  expect(verified.json()).toMatchObject({ reproduced: 4, notReproduced: 0, refused: 0 });

  const cleared = shop.edit(WEBHOOK).cli(['check']);
  expect(cleared.status).toBe(0);
  expect(cleared.stdout).toContain(`NOTE Fragile by history: ${CHECKOUT}, ${WEBHOOK}.`);
  expect(cleared.stdout).not.toContain('WARN');
});

test('the builder leaves a folder that is in use alone', () => {
  const { root } = new Repo(temporaryFolder()).write({ 'README.md': 'mine' });
  expect(build(root)).toMatchObject({ status: 2, stderr: expect.stringContaining('not an empty folder') });
  expect(readFileSync(join(root, 'README.md'), 'utf8')).toBe('mine');
});
