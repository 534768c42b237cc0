// Times `explain` against an empty Node process, and how soon each repository's report can be used.
//   node bench/report.mjs explain <clone> <path>...
//   node bench/report.mjs page <clone>...        (needs Chromium; CHROMIUM names another executable)
// A clone needs no checkout, and is not changed: the artifact and the cache go to a temporary copy.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI, hardware, median, timeProcess } from './measure.mjs';

const RUNS = 5;
const [mode, ...names] = process.argv.slice(2);
if (!(mode === 'page' && names.length > 0) && !(mode === 'explain' && names.length > 1)) {
  console.error('Usage: node bench/report.mjs explain <clone> <path>... | page <clone>...');
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), 'report-bench-'));

function copyOf(clone) {
  const copy = join(scratch, basename(resolve(clone)));
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', clone, copy]);
  return copy;
}

// Extra certificates slow the start of every Node process, which would flatter the ratio.
function seconds(cwd, args) {
  return timeProcess(process.execPath, args, { cwd }).seconds;
}

function timeExplain([clone, ...paths]) {
  const cwd = copyOf(clone);
  seconds(cwd, [CLI, 'explain', paths[0]]);
  for (const path of paths) {
    const runs = Array.from({ length: RUNS }, () => [seconds(cwd, [CLI, 'explain', path]), seconds(cwd, ['-e', ''])]);
    const [own, empty] = [0, 1].map((column) => median(runs.map((run) => run[column])));
    console.log(`explain ${path}: ${own.toFixed(2)} s, ${(own / empty).toFixed(1)} times node -e ""`);
  }
}

/** From asking for the page until it has been drawn, has found a file, and has drawn that file's panel. */
async function secondsToUse(browser, file) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, offline: true });
  const start = performance.now();
  await page.goto(pathToFileURL(file).href);
  await page.locator('.tile').first().waitFor();
  await page.getByRole('searchbox').fill('config');
  await page.keyboard.press('Enter');
  await page.locator('#details.open').waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const elapsed = (performance.now() - start) / 1000;
  await page.close();
  return elapsed;
}

async function timePages(clones) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update'],
  });
  try {
    for (const clone of clones) {
      const cwd = copyOf(clone);
      const file = join(cwd, 'report.html');
      seconds(cwd, [CLI, 'generate']);
      const written = seconds(cwd, [CLI, 'report', '--out', file]);
      const runs = [];
      for (let run = 0; run < RUNS; run++) runs.push(await secondsToUse(browser, file));
      const size = `${(statSync(file).size / 1e6).toFixed(1)} MB`;
      console.log(
        `${basename(cwd)}: usable in ${median(runs).toFixed(2)} s; ${size}, written in ${written.toFixed(1)} s`,
      );
    }
  } finally {
    await browser.close();
  }
}

try {
  console.log(`${hardware()}; medians of ${RUNS} runs, with a warm cache`);
  await (mode === 'explain' ? timeExplain : timePages)(names);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
