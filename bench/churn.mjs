// How many of the artifact's lines each commit changes: node bench/churn.mjs <repository> [commits] [newest]
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from '../dist/index.mjs';
import { median } from './measure.mjs';

const MAX_FILES = 30;
const [repo = '.', count = '400', newest = 'HEAD'] = process.argv.slice(2);
const git = (...args) =>
  execFileSync('git', ['-C', repo, ...args], { encoding: 'utf8' })
    .trim()
    .split('\n');

const scratch = mkdtempSync(join(tmpdir(), 'miner-churn-'));
const [before, after, cache] = ['before.json', 'after.json', 'cache'].map((name) => join(scratch, name));

/** A line that is replaced counts once, so this is the larger of the lines added and the lines removed. */
function changedShare() {
  const { stdout } = spawnSync('git', ['diff', '--no-index', '--numstat', before, after], { encoding: 'utf8' });
  const [added = 0, removed = 0] = stdout.split('\t', 2).map(Number);
  return Math.max(added, removed) / readFileSync(after, 'utf8').split('\n').length;
}

try {
  const chain = git('rev-list', '--first-parent', `--max-count=${Number(count) + 1}`, newest, '--');
  const shares = [];
  // Newest first, so that the cache holds every commit after the first run.
  for (const [place, rev] of chain.entries()) {
    await generate({ repo, rev, out: before, cache });
    const commit = chain[place - 1];
    if (commit && git('diff', '--name-only', rev, commit).length <= MAX_FILES) shares.push([changedShare(), commit]);
    copyFileSync(before, after);
    rmSync(before);
  }
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  const largest = shares.toSorted(([a], [b]) => b - a).slice(0, 5);
  console.log(
    `${shares.length} commits of up to ${MAX_FILES} files; median ${percent(median(shares.map(([a]) => a)))}`,
  );
  for (const [share, commit] of largest) console.log(`${percent(share)} ${commit.slice(0, 10)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
