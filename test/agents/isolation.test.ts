import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { breaches } from '../clients/isolation.mjs';
import { projectRoot, temporaryFolder } from '../support/folders.js';

test('the suite for the real clients needs an empty environment, a new home and loopback alone', () => {
  const HOME = temporaryFolder();
  const env = { HOME, CLIENT_LAB: dirname(HOME) };
  expect(breaches(env, ['lo'])).toEqual([]);
  expect(breaches(env, ['lo', 'eth0'])).toEqual([expect.stringContaining('network')]);
  expect(breaches({ ...env, SOME_KEY: 'x' }, ['lo'])).toEqual([expect.stringContaining('environment')]);
  expect(breaches({ HOME }, ['lo'])).toEqual([expect.stringContaining('home')]);
  const { status, stderr } = spawnSync(process.execPath, ['test/clients/lab.mjs'], {
    cwd: projectRoot,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('No client is started')]);
});
