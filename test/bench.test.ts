import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { growthLines } from '../bench/figures.mjs';
import { median, timeProcess } from '../bench/measure.mjs';
import { projectRoot, temporaryFolder } from './support/folders.js';
import { Repo } from './support/repo.js';

test('the benchmark reports on a repository and leaves it unchanged', () => {
  const repo = Repo.create();
  repo.commit('Start', ['a.ts']);
  const listing = () => readdirSync(repo.root, { recursive: true }).sort();
  const before = listing();
  const out = temporaryFolder();
  const args = [join(projectRoot, 'bench/run.mjs'), '--repo', repo.root, '--runs', '1', '--out', out];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/\| git log \|.*\n.*\| no cache \|.* \d+ MB \|\n.*\| nothing new \|/);
  expect(readFileSync(join(out, 'generate.svg'), 'utf8')).toContain('>nothing new<');
  expect(listing()).toEqual(before);
});

test('growth is told between histories of one series', () => {
  const result = (unit, size, seconds) => ({
    grows: { unit, size },
    cases: [{ seconds: 1 }, { seconds, peakBytes: size }],
  });
  expect(growthLines([result('commits', 10, 1), result('files', 5000, 2), result('files', 50_000, 7), {}])).toEqual([
    expect.stringContaining('From 5,000 to 50,000 synthetic files: 3.50 × the time and 10.00 × the memory'),
  ]);
});

test('a failed process is not timed as a success', () => {
  expect(() => timeProcess(process.execPath, ['-e', 'process.exit(3)'])).toThrow('ended with 3');
});

test('the median is numeric, and between the middle two of an even count', () => {
  expect([median([10, 2, 9]), median([10, 1, 2, 4])]).toEqual([9, 3]);
});
