import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Run, runGenerate } from '../../generate/generate.js';
import { markdownSummary } from '../../generate/summary-markdown.js';
import { Git } from '../../git/git.js';
import { locateRepository } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { ARTIFACT_PATH } from '../../model/path.js';
import { counted } from '../../model/text.js';
import { isMined } from '../../workspace/format.js';
import { withTightHeap } from '../heap.js';
import { EXIT, type ExitCode, print, printJson, printText, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';
import { highlightsOf, summaryLines } from './summary.js';

interface Flags extends ReadingFlags {
  out?: string;
  dryRun?: boolean;
  check?: boolean;
  maxLag?: number;
  force?: boolean;
  json?: boolean;
  format: 'text' | 'json' | 'markdown';
}

interface Outcome {
  passes: boolean;
  sentence: string;
  /** How many commits a stale artifact lacks, when --max-lag asked and it can be known. */
  lag?: number;
}

/** Lag does not excuse other settings, a partial history, or an edit, which shows as stale with no commit missing. */
async function lagOf({ previous, workspace }: Run, repo: string): Promise<number | undefined> {
  if (!previous || !isMined(previous)) return undefined;
  const [then, now] = [previous.generated.history, workspace.generated.history];
  if (!then.commit || !now.commit || !isDeepStrictEqual(then.settings, now.settings)) return undefined;
  if (now.complete && !then.complete) return undefined;
  const { root, gitDir } = locateRepository(repo);
  return (await new Git(root ?? gitDir).commitsSince(then.commit, now.commit)) || undefined;
}

function shortest(file: string): string {
  const near = relative('.', file);
  return near.length < file.length ? near : file;
}

async function outcomeOf(run: Run, repo: string, { check, dryRun, maxLag }: Flags): Promise<Outcome> {
  const name = run.file === undefined ? ARTIFACT_PATH : shortest(run.file);
  if (run.written) return { passes: true, sentence: `Wrote ${name}.` };
  if (run.state === 'current') return { passes: true, sentence: `${name} is up to date.` };
  if (dryRun && !check) return { passes: true, sentence: `Dry run: ${name} was not written.` };
  const lag = run.state === 'stale' && maxLag !== undefined ? await lagOf(run, repo) : undefined;
  const behind = lag === undefined ? undefined : `${counted(lag, 'commit')} behind`;
  if (lag !== undefined && lag <= (maxLag ?? 0))
    return { passes: true, lag, sentence: `${name} is ${behind}, within --max-lag.` };
  const detail = run.problem ?? behind;
  return {
    passes: false,
    lag,
    sentence: `${name} is ${run.state}${detail ? ` (${detail})` : ''}. Run \`workspace-miner generate\`.`,
  };
}

function report(run: Run, { sentence, lag }: Outcome, flags: Flags): void {
  const { workspace, file, state, problem, written, notes, engine, read } = run;
  const { history, warnings } = workspace.generated;
  const format = flags.json ? 'json' : flags.format;
  warn(...warnings.map((warning) => `warning: ${warning}`), ...notes);
  if (format === 'markdown') {
    printText(markdownSummary(run.previous, workspace));
    warn(sentence);
  } else if (flags.dryRun && !flags.check) {
    printText(run.text);
    warn(sentence);
  } else if (format === 'json') {
    printJson({
      file,
      state,
      problem,
      written,
      lag,
      engine,
      read,
      history,
      ...highlightsOf(workspace),
      warnings,
      notes,
    });
  } else print(...(flags.check ? [] : [...summaryLines(run), '']), sentence);
}

export async function run(repo: string, flags: Flags): Promise<ExitCode> {
  const { out, force, check, dryRun } = flags;
  if (flags.maxLag !== undefined && !check)
    throw new MinerError('BAD_ARGUMENT', '--max-lag goes with --check.', 'Add --check.');
  const options = { ...readingOptions(flags), repo, out, force, write: !check && !dryRun };
  const result = await withProgress((onProgress) =>
    withTightHeap(() => runGenerate({ ...options, onProgress }, check)),
  );
  if (check && result.file === undefined) {
    throw new MinerError('BAD_ARGUMENT', 'A bare repository has no artifact to check.', 'Name one with --out.');
  }
  const outcome = await outcomeOf(result, repo, flags);
  report(result, outcome, flags);
  return outcome.passes ? EXIT.nothingToReport : EXIT.finding;
}
