// Times `check` and the language server on real changes: node bench/check.mjs <repository>...
// Works in a throwaway clone, with an artifact from before the changes.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { timeSaves } from './editor.mjs';
import { CLI, hardware, median, timeProcess } from './measure.mjs';

const [CHANGES, WIDE] = [7, 500];

const megabytes = (runs) => `${Math.round(Math.max(...runs.map(({ peakBytes }) => peakBytes)) / 1e6)} MB`;
const seconds = (runs) => median(runs.map((run) => run.seconds));
const bareNode = () => timeProcess(process.execPath, ['-e', '']);

function spread(ratios) {
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)];
  return `${median(ratios).toFixed(1)} times bare Node (${least.toFixed(1)} to ${most.toFixed(1)})`;
}

class Clone {
  constructor(source, cwd) {
    this.cwd = cwd;
    this.git('clone', '--quiet', '--shared', '--no-checkout', source, '.');
    this.tip = this.git('rev-parse', 'HEAD').trim();
  }

  git(...args) {
    return execFileSync('git', ['--literal-pathspecs', ...args], {
      cwd: this.cwd,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
  }

  run(...args) {
    return timeProcess(process.execPath, [CLI, ...args], { cwd: this.cwd, statuses: [0, 1], memory: true });
  }

  /** Makes what `commit` has of these files an uncommitted change to `base`. */
  async stage(base, commit, files) {
    this.git('checkout', '--quiet', '--force', base);
    this.git('checkout', '--quiet', commit, '--', ...files);
    // Until its index is a second newer than they are, git reads the fresh files for each status.
    await sleep(1100);
    this.git('status');
  }

  /** The latest commits that edit just five files, the oldest first. */
  smallChanges() {
    return this.git('log', '-3000', '--no-merges', '--name-status', '--format=%x00%H', this.tip)
      .split('\0')
      .map((text) => text.trim().split(/\n+/))
      .filter(([, ...files]) => files.length === 5 && files.every((file) => file[0] === 'M'))
      .slice(0, CHANGES)
      .map(([commit, ...files]) => ({ commit, files: files.map((line) => line.slice(2)) }))
      .reverse();
  }

  /** The shortest stretch of the latest history that edits so many files. */
  wideChange() {
    for (let back = 10; ; back = Math.ceil(back * 1.2)) {
      const base = `${this.tip}~${back}`;
      const files = this.git('diff', '--name-only', '--diff-filter=M', '-z', base, this.tip).split('\0').slice(0, -1);
      if (files.length >= WIDE) return { base, files: files.slice(0, WIDE) };
    }
  }
}

async function measure(name, clone) {
  const changes = clone.smallChanges();
  clone.git('checkout', '--quiet', `${changes[0].commit}^`);
  const generate = clone.run('generate', '--no-cache');
  const [firsts, warm, ratios, saves, statuses] = [[], [], [], [], []];
  for (const { commit, files } of changes) {
    await clone.stage(`${commit}^`, commit, files);
    firsts.push(clone.run('check'));
    const pairs = files.map((file) => {
      // As after a save, one of the files is not as the last check saw it.
      appendFileSync(join(clone.cwd, file), '\n');
      return [bareNode(), clone.run('check')];
    });
    const [node, own] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    warm.push(...own);
    ratios.push(seconds(own) / seconds(node));
    statuses.push(
      timeProcess('git', ['--no-optional-locks', 'status', '-suall'], { cwd: clone.cwd }).seconds / seconds(node),
    );
    const server = await timeSaves(clone.cwd, files[0], bareNode);
    saves.push(server);
  }
  const [first, ...others] = firsts;
  console.log(`${name}
  five files, warm: ${seconds(warm).toFixed(2)} s, ${spread(ratios)}, ${megabytes(warm)}
  git status alone: ${spread(statuses)}
  five files, at a new commit: ${seconds(others).toFixed(2)} s
  the first check: ${first.seconds.toFixed(1)} s, ${(first.seconds / generate.seconds).toFixed(2)} times a cold generate, ${megabytes([first])}
  a save in lsp: ${seconds(saves).toFixed(3)} s, ${spread(saves.map(({ ratio }) => ratio))}, ${megabytes(saves)}`);

  mkdirSync(join(clone.cwd, 'sweep'));
  const extremes = {
    'a minified line': { 'sweep/app.js': 'f(a);'.repeat(150_000) },
    'a 50 MB file': { 'sweep/big.txt': 'a line of text\n'.repeat(3_500_000) },
    '5,000 files': Object.fromEntries(
      Array.from({ length: 5000 }, (_, n) => [`sweep/file${n}.js`, `export const value${n} = ${n};\n`]),
    ),
  };
  for (const [extreme, files] of Object.entries(extremes)) {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(clone.cwd, path), text);
    console.log(`  with ${extreme}: ${clone.run('check').seconds.toFixed(2)} s`);
    for (const path of Object.keys(files)) rmSync(join(clone.cwd, path));
  }

  const { base, files } = clone.wideChange();
  await clone.stage(base, clone.tip, files);
  const [cold, ...wide] = Array.from({ length: 4 }, () => clone.run('check'));
  console.log(
    `  ${WIDE} files: ${seconds(wide).toFixed(2)} s, ${(seconds(wide) / seconds(warm)).toFixed(1)} times five files, ${megabytes(wide)};`,
    `the first time ${cold.seconds.toFixed(1)} s`,
  );
}

console.log(hardware());
for (const repository of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), 'check-bench-'));
  try {
    await measure(basename(repository), new Clone(resolve(repository), folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
