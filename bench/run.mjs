import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { commitCount, embeddedCases, regenerationCases } from './cases.mjs';
import { growthLines, markdownTable, svgPlot } from './figures.mjs';
import { CLI, hardware, median } from './measure.mjs';
import { syntheticRepository } from './synthetic.mjs';
import { USUAL_FILES } from './synthetic-project.mjs';

const DEFAULT_SIZES = [10_000, 100_000];
const COMMITS_OF_WIDE = 5000;

function wholeNumber(text) {
  if (!/^[1-9][\d,_]*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text.replace(/\D/g, ''));
}

// npm runs scripts from the package's root, and says here where the user was.
const userPath = (path) => resolve(process.env.INIT_CWD ?? '.', path);
const repeatable =
  (parse) =>
  (text, earlier = []) => [...earlier, parse(text)];

const program = new Command('npm run bench --')
  .description('Times `generate` beside a baseline. By default, on synthetic histories of 10,000 and 100,000 commits.')
  .option('--commits <n>', 'a synthetic history of this size (repeatable)', repeatable(wholeNumber))
  .option(
    '--files <n>',
    `a synthetic history of ${COMMITS_OF_WIDE} commits and this many files (repeatable)`,
    repeatable(wholeNumber),
  )
  .option('--repo <path>', 'a real repository, which is left unchanged (repeatable)', repeatable(userPath))
  .option('--runs <n>', 'runs of each case', wholeNumber, 5)
  .option('--embedded', "compare the embedded engine with isomorphic-git's own log and walk")
  .option('--out <folder>', 'where results and synthetic histories are kept (default: bench/out)', userPath)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

/** Cases take turns, so that a slow spell of the machine falls on all of them alike. */
function measure(cases, runs) {
  const samples = cases.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (const [place, { prepare, run }] of cases.entries()) {
      prepare?.();
      samples[place].push(run());
    }
  }
  const times = samples.map((own) => own.map(({ seconds }) => seconds));
  return cases.map(({ name }, place) => ({
    name,
    seconds: median(times[place]),
    fastest: Math.min(...times[place]),
    slowest: Math.max(...times[place]),
    ratio: median(times[place]) / median(times[0]),
    peakBytes: median(samples[place].map(({ peakBytes }) => peakBytes ?? 0)),
  }));
}

function resultFor({ name, path, grows }, { runs, embedded }) {
  const commits = commitCount(path);
  console.error(`Timing ${name}, ${commits} commits`);
  const scratch = mkdtempSync(join(tmpdir(), 'miner-bench-'));
  try {
    const cases = embedded ? embeddedCases(path, scratch) : regenerationCases(path, scratch);
    return { name, commits, grows, cases: measure(cases, runs) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** `grows` is what sets a synthetic history apart from the others of its series. */
async function subjectsOf({ commits, files = [], repo = [], embedded }, out) {
  const defaults = repo.length + files.length > 0 ? [] : DEFAULT_SIZES.slice(0, embedded ? 1 : undefined);
  const ascending = (sizes) => sizes.toSorted((a, b) => a - b);
  const made = (size) => syntheticRepository(join(out, 'histories'), size);
  const subjects = [];
  for (const size of ascending(commits ?? defaults)) {
    const path = await made({ commits: size, files: USUAL_FILES });
    subjects.push({ name: 'synthetic', path, grows: { unit: 'commits', size } });
  }
  for (const size of ascending(files)) {
    const path = await made({ commits: COMMITS_OF_WIDE, files: size });
    subjects.push({ name: `synthetic, ${size.toLocaleString('en-US')} files`, path, grows: { unit: 'files', size } });
  }
  return [...subjects, ...repo.map((path) => ({ name: basename(path), path }))];
}

async function main(options) {
  if (!existsSync(CLI)) throw new Error('The command is not built. Run `npm run build` first.');
  const out = options.out ?? fileURLToPath(new URL('out', import.meta.url));
  const results = (await subjectsOf(options, out)).map((subject) => resultFor(subject, options));
  const caption = `${options.runs === 1 ? 'One run' : `Medians of ${options.runs} runs`} on ${hardware()}.`;
  const report = `${[markdownTable(results), ...growthLines(results), caption].join('\n\n')}\n`;
  const stem = join(out, options.embedded ? 'embedded' : 'generate');
  mkdirSync(out, { recursive: true });
  writeFileSync(`${stem}.md`, report);
  writeFileSync(`${stem}.svg`, svgPlot(results, caption));
  process.stdout.write(report);
  console.error(`Wrote ${stem}.md and ${stem}.svg`);
}

await main(program.parse().opts()).catch((error) => {
  console.error(error.message.trim());
  process.exitCode = 2;
});
