import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { planChange } from '../../src/index.js';
import { COOKIES, client, RETRY, RETRY_TASK, revert } from './client.js';

const repo = client();
const attempt = repo.commit('Cache \u001b[2Jparsed cookies', [COOKIES]);
const reverting = revert(repo, attempt, 'It leaked "sessions".');
repo.cli(['generate']);

test('prints the files, what follows, the precedents, what was reverted and what is fragile', () => {
  const { status, stdout, stderr } = repo.cli(['plan', 'retry', 'with', 'jitter', 'and', 'a', 'timeout']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('note: History has only 16 landed changes')]);
  expect(stdout).toMatch(
    /^Files to edit:\n {2}src\/net\/retry\.js: .*What usually follows:.*Precedents.*"Retry with jitter"/s,
  );
  const reverted = repo.cli(['plan', 'cache parsed cookies']).stdout;
  expect(reverted).toContain(`Reverted by ${reverting.slice(0, 10)}: "It leaked \\"sessions\\"."`);
  expect(reverted).toMatch(/Fragile:\n {2}src\/net\/cookies\.js: "1 revert/);
  expect(reverted).not.toContain('\u001b');
  expect(repo.cli(['plan', 'quantum zebras'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Nothing .*\n$/),
  });
});

test('reads an issue from standard input, however it was saved, and prints what the library gives', async () => {
  const task = `${RETRY_TASK}\n\n    at retryRequest (/app/${RETRY}:6:3)\n`;
  const expected = await planChange({ repo: repo.root, task });
  const windows = `\ufeff${task.replaceAll('\n', '\r\n')}`;
  expect(repo.cli(['plan', '--json'], { input: windows }).json()).toEqual(expected);
  expect(repo.cli(['plan', '-', '--json'], { input: Buffer.from(windows, 'utf16le') }).json()).toEqual(expected);
});

test.each([
  [[''], '', /The task is empty/],
  [[], '', /The task is empty/],
  [[], 'word '.repeat(14_000), /over 64 KB/],
  [[], 'word '.repeat(100_000), /over 64 KB/],
  [['cookies', '--rev', 'nowhere'], '', /nowhere is not a commit/],
  [['cookies', '--prepare'], '', /cannot go with --prepare/],
])('refuses %j (%#)', (words, input, message) => {
  expect(repo.cli(['plan', ...words], { input })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('--prepare builds the cache, and fails where it cannot', () => {
  const fresh = client();
  expect(fresh.cli(['plan', '--prepare'])).toMatchObject({ status: 0, stdout: '' });
  expect(existsSync(fresh.path('.git/workspace-miner/cache/workspace-miner-messages'))).toBe(true);
  const blocked = client().write({ '.git/workspace-miner': 'a file' });
  expect(blocked.cli(['plan', '--prepare'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('could not be written'),
  });
  expect(blocked.cli(['plan', RETRY_TASK]).stdout).toContain(RETRY);
});

test('scope suggest takes a task, with or without a scope', () => {
  const plannedBy = (...words) =>
    repo
      .cli(['scope', 'suggest', RETRY_TASK, '--json', ...words])
      .json()
      .planned.map(({ path }) => path);
  expect(plannedBy()).toEqual(expect.arrayContaining([RETRY, 'test/retry.test.js']));
  const outside = plannedBy('--allow', 'src');
  expect([outside.includes(RETRY), outside.includes('test/retry.test.js')]).toEqual([false, true]);
  expect(repo.cli(['scope', 'suggest', '-'], { input: RETRY_TASK }).stdout).toMatch(
    /^By its words, the task needs:\n {2}src\/net\/retry\.js/,
  );
  expect(repo.cli(['scope', 'suggest'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The scope is empty'),
  });
});

test('check --related takes a path that names nothing for a new file, and check alone refuses it', () => {
  const path = 'test/banner.test.js';
  const planned = repo.cli(['check', path, '--related', '--json']);
  expect([planned.status, planned.stderr]).toEqual([0, expect.stringContaining(`Taken for a new file: ${path}`)]);
  expect(planned.json()).toMatchObject({
    unknown: [],
    related: expect.arrayContaining([expect.objectContaining({ path: 'src/ui/banner.js' })]),
  });
  expect(repo.cli(['check', path]).status).toBe(2);
  expect(repo.cli(['check', '../elsewhere.js', '--related']).status).toBe(2);
});
