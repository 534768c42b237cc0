import { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from './support/cli.js';
import { temporaryFolder } from './support/folders.js';

const helpWith = (home, cwd = temporaryFolder()) => {
  const { status, stdout, stderr } = cli(cwd, ['--help'], { env: { XDG_CACHE_HOME: home } });
  return [status, stdout.includes('Usage:'), stderr];
};
const WORKS = [0, true, ''];

test('compiled code is kept for the user alone, and a cache that is cut short or foreign is replaced', () => {
  const home = temporaryFolder();
  const folder = join(home, 'workspace-miner/compiled');
  expect(helpWith(home)).toEqual(WORKS);
  const [file, ...others] = readdirSync(folder).map((name) => join(folder, name));
  expect([others, statSync(folder).mode & 0o777]).toEqual([[], 0o700]);
  for (const damage of [() => truncateSync(file, 1000), () => writeFileSync(file, 'no code')]) {
    damage();
    expect(helpWith(home)).toEqual(WORKS);
    expect(statSync(file).size).toBeGreaterThan(1000);
  }
});

test("old builds' code is cleared away, and nothing beside its folder is", () => {
  const home = temporaryFolder();
  helpWith(home);
  const [old, beside] = ['compiled/program-old', 'kept'].map((name) => join(home, 'workspace-miner', name));
  for (const file of [old, beside]) {
    writeFileSync(file, 'text');
    utimesSync(file, 0, 0);
  }
  cli(home, ['check', '--help'], { env: { XDG_CACHE_HOME: home } });
  expect([statSync(old, { throwIfNoEntry: false }), readFileSync(beside, 'utf8')]).toEqual([undefined, 'text']);
});

test('the command runs where no cache can be written, and never keeps one in the working folder', () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'file'), '');
  expect([helpWith(join(cwd, 'file')), helpWith('.', cwd)]).toEqual([WORKS, WORKS]);
  expect(readdirSync(cwd)).toEqual(['file']);
});
