// Refits src/suggest/model.json: node bench/gate/fit.mjs <repository>...
// It needs a built checkout, and a Python with LightGBM, which PYTHON may name. docs/method.md lists the corpus.
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import pLimit from 'p-limit';

const [LANDED, DRAFTS] = ['800', '1200'];

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const repositories = process.argv.slice(2);
if (repositories.length < 2) throw new Error('Name the repositories of the corpus: two or more.');
const python = process.env.PYTHON ?? 'python3';
execFileSync(python, ['-c', 'import lightgbm'], { stdio: 'inherit' });

// The rows come from the product's own source, so the model is fitted on just what it will be given.
const writer = inProject('dist/rows.mjs');
await build({
  entryPoints: [inProject('bench/gate/rows.ts')],
  outfile: writer,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const folder = mkdtempSync(join(tmpdir(), 'gate-rows-'));
try {
  const stems = await pLimit(availableParallelism()).map(repositories, async (repository) => {
    const stem = join(folder, basename(resolve(repository)));
    await promisify(execFile)(process.execPath, [writer, repository, stem, LANDED, DRAFTS]);
    console.error(`Read ${repository}.`);
    return stem;
  });
  execFileSync(python, [inProject('bench/gate/learn.py'), inProject('src/suggest/model.json'), ...stems], {
    stdio: 'inherit',
  });
} finally {
  for (const made of [folder, writer]) rmSync(made, { recursive: true, force: true });
}
