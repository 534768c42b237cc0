// Times `check` of a five-file change: node bench/check.mjs <repository>...
// Works in a throwaway clone, where the change is the latest real commit that edits just five files.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, hardware, median, timeProcess } from './measure.mjs';

const RUNS = 7;

// These slow every start of Node alike, which would flatter the ratio.
delete process.env.NODE_OPTIONS;
delete process.env.NODE_EXTRA_CA_CERTS;

async function measure(source, cwd) {
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  const run = (...args) => timeProcess(process.execPath, [CLI, ...args], { cwd, statuses: [0, 1], memory: true });
  git('clone', '--quiet', '--shared', '--no-checkout', source, '.');
  const commits = git('log', '-2000', '--no-merges', '--name-status', '--format=%x00%H').split('\0');
  const [commit] = commits
    .map((text) => text.trim().split(/\n+/))
    .find(([, ...files]) => files.length === 5 && files.every((file) => file[0] === 'M'));
  git('checkout', '--quiet', `${commit}^`);
  const generate = run('generate', '--no-cache').seconds;
  git('cherry-pick', '--no-commit', commit);
  // Until its index is a second newer than they are, git reads every file of a fresh clone for each status.
  await sleep(1100);
  git('status');

  const first = run('check');
  const pairs = Array.from({ length: RUNS }, () => [timeProcess(process.execPath, ['-e', '']), run('check')]);
  const [node, warm] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].seconds)));
  const megabytes = (runs) => Math.round(Math.max(...runs.map(({ peakBytes }) => peakBytes)) / 1e6);
  console.log(
    `${basename(source)}: warm ${warm.toFixed(2)} s, ${(warm / node).toFixed(1)} times bare Node, ${megabytes(pairs.map(([, check]) => check))} MB;`,
    `first ${first.seconds.toFixed(1)} s, ${(first.seconds / generate).toFixed(2)} times a cold generate, ${megabytes([first])} MB`,
  );

  mkdirSync(join(cwd, 'sweep'));
  const extremes = {
    'a minified line': { 'sweep/app.js': 'f(a);'.repeat(150_000) },
    'a 50 MB file': { 'sweep/big.txt': 'a line of text\n'.repeat(3_500_000) },
    '5,000 files': Object.fromEntries(
      Array.from({ length: 5000 }, (_, n) => [`sweep/file${n}.js`, `export const value${n} = ${n};\n`]),
    ),
  };
  for (const [name, files] of Object.entries(extremes)) {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(cwd, path), text);
    console.log(`  with ${name}: ${run('check').seconds.toFixed(2)} s`);
    for (const path of Object.keys(files)) rmSync(join(cwd, path));
  }
}

console.log(hardware());
for (const repository of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), 'check-bench-'));
  await measure(resolve(repository), folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}
