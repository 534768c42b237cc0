// The turn of a quarter ages every score, and must not rewrite the artifact.
import { expect, test } from 'vitest';
import { generate } from '../../src/index.js';
import { scriptedRepo, times } from '../support/scripted.js';

const FILES = 600;
const at = (day, n = 0) => Date.parse(day) / 1000 + n * 60;
const start = times(FILES / 3, (n) => ({ time: at('2024-01-10', n), files: times(3, (k) => `src/f${n}-${k}.js`) }));
const work = (day, count) => times(count, (n) => ({ time: at(day, n), files: ['other.js'] }));

async function scoresAt(repo, rev) {
  const { fileIndex } = (await generate({ repo: repo.root, rev, write: false })).workspace.generated;
  return Object.entries(fileIndex).flatMap(([path, { fragility }]) => (path === 'other.js' ? [] : fragility));
}

test('files move on to a new quarter a few with each commit, until all have', async () => {
  const repo = scriptedRepo([...start, ...work('2024-04-01', 64)]);
  const aged = [];
  for (const back of [64, 63, 62, 32, 0]) {
    aged.push((await scoresAt(repo, `HEAD~${back}`)).filter((score) => score < 0.1).length / FILES);
  }
  expect([aged[0], aged[4]]).toEqual([0, 1]);
  expect(Math.max(aged[1], aged[2] - aged[1])).toBeLessThan(0.04);
  expect(aged[3]).toBeCloseTo(0.5, 1);
});

test('a merge of many commits is one turn', async () => {
  const branch = work('2024-04-01', 40);
  const merge = { time: at('2024-04-02'), files: ['other.js'], parents: [start.length - 1, start.length + 39] };
  const scores = await scoresAt(scriptedRepo([...start, ...branch, merge]), 'HEAD');
  expect(scores.filter((score) => score < 0.1).length / FILES).toBeLessThan(0.04);
});

test('after a long pause no file passes for recent', async () => {
  const scores = await scoresAt(scriptedRepo([...start, ...work('2026-01-20', 1)]), 'HEAD');
  expect(Math.max(...scores)).toBeLessThanOrEqual(0.02);
});
