import { type CheckRun, runCheck } from '../../check/check.js';
import { parsePathList } from '../../check/given-paths.js';
import { compareActions } from '../../gate/findings.js';
import { MinerError } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import { readPiped } from '../input.js';
import { EXIT, type ExitCode, print, printJson, printText, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { githubLines } from './github-format.js';
import { codeQualityReport } from './gitlab-format.js';
import { markdownPage } from './markdown-format.js';
import { placesOf } from './places.js';
import { sarifLog } from './sarif-format.js';
import { textLines } from './text-format.js';
import { viewOf } from './view.js';

const MAX_LIST_BYTES = 16_000_000;

interface Flags {
  stdin?: boolean;
  staged?: boolean;
  base?: string;
  commit?: string;
  mine?: boolean;
  format: 'text' | 'json' | 'markdown' | 'github' | 'gitlab' | 'sarif';
  related?: boolean;
  json?: boolean;
  failOn: 'deny' | 'warn';
  verify?: boolean;
}

async function printAs(checked: CheckRun, flags: Flags): Promise<void> {
  const { result, gate } = checked;
  const [format, view] = [flags.json ? 'json' : flags.format, viewOf(result, gate, flags)];
  if (format === 'text') return printEach(textLines(view));
  if (format === 'json') return printJson(view.report);
  const places = await placesOf(checked, flags.staged);
  if (format === 'markdown') printText(await markdownPage(view, places, gate));
  else if (format === 'github') printEach(githubLines(view, places));
  else printJson(format === 'sarif' ? sarifLog(view, places) : codeQualityReport(view, places));
}

function printEach(lines: readonly string[]): void {
  for (const line of lines) print(line);
}

async function readPathList(): Promise<string[]> {
  const bytes = await readPiped(MAX_LIST_BYTES, 'git diff --name-only | workspace-miner check --stdin');
  if (bytes) return parsePathList(bytes);
  throw new MinerError('BAD_ARGUMENT', `The list is over ${counted(MAX_LIST_BYTES, 'byte')}.`, 'Pipe in names only.');
}

export async function run(typed: string[], options: Flags): Promise<ExitCode> {
  const { stdin, staged, base, commit, mine, verify } = options;
  if (typed.length > 0 && (stdin || staged || base !== undefined || commit !== undefined)) {
    throw new MinerError(
      'BAD_ARGUMENT',
      'Paths cannot go with --stdin, --staged, --base or --commit.',
      'Give one of them.',
    );
  }
  const paths = stdin ? await readPathList() : typed.length > 0 ? typed : undefined;
  const findingsOnly = !options.related && !options.json && options.format !== 'json';
  const mayBeNew = options.related && !stdin;
  const checked = await withProgress((onProgress) =>
    runCheck({ paths, staged, base, commit, mine, verify, onProgress, mayBeNew, findingsOnly }, stdin),
  );
  const { result: report } = checked;
  for (const warning of report.warnings) warn(`warning: ${warning}`);
  await printAs(checked, options);
  if (compareActions(report.action, options.failOn) <= 0) return EXIT.finding;
  // Among its files, a list from git may name one that was deleted before mining.
  const mayBeDeleted = options.stdin && report.assessments.length > 0;
  const slipped = report.outside.length > 0 || (report.unknown.length > 0 && !mayBeDeleted);
  return slipped ? EXIT.couldNotRun : EXIT.nothingToReport;
}
