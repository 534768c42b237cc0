import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cliPath } from './support/cli.js';
import { minedShop } from './support/shop.js';

/** In `script`, "$@" is the command. */
function inShell(script) {
  const args = ['-c', script, 'sh', process.execPath, cliPath];
  return spawnSync('sh', args, { cwd: minedShop().root, encoding: 'utf8' });
}

const failed = { status: 2, stderr: expect.stringMatching(/Could not write the output.*free space.*WRITE_FAILED/) };

test.runIf(existsSync('/dev/full')).each(['check', 'check --json', '--help'])('%s to a full disk fails', (command) => {
  expect(inShell(`"$@" ${command} > /dev/full`)).toMatchObject(failed);
});

test('a file that takes only the start of the output is a failure too', () => {
  expect(inShell('ulimit -f 1; "$@" generate --dry-run --no-cache > copy.json')).toMatchObject(failed);
});

test.runIf(existsSync('/dev/full'))('a warning that cannot be written does not pass for a finding', () => {
  expect(inShell('"$@" generate --dry-run 2> /dev/full').status).toBe(0);
});
