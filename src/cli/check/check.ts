import { branchSubject } from '../../check/branch-subject.js';
import { checkChange } from '../../check/check.js';
import { parsePathList } from '../../check/given-paths.js';
import { namedSubject, uncommittedSubject } from '../../check/local-subject.js';
import type { Subject } from '../../check/subject.js';
import { compareActions } from '../../gate/findings.js';
import { MinerError } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import { readPiped } from '../input.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { githubLines } from './github-format.js';
import { sarifLog } from './sarif-format.js';
import { textLines } from './text-format.js';
import { type View, viewOf } from './view.js';

const MAX_LIST_BYTES = 16_000_000;

interface CheckOptions {
  stdin?: boolean;
  staged?: boolean;
  base?: string;
  format: keyof typeof PRINTERS;
  json?: boolean;
  failOn: 'deny' | 'warn';
  verify?: boolean;
}

const PRINTERS = {
  text: (view: View) => printEach(textLines(view)),
  json: (view: View) => printJson(view.report),
  github: (view: View) => printEach(githubLines(view)),
  sarif: (view: View) => printJson(sarifLog(view)),
};

function printEach(lines: readonly string[]): void {
  for (const line of lines) print(line);
}

async function readPathList(): Promise<string[]> {
  const bytes = await readPiped(MAX_LIST_BYTES, 'git diff --name-only | workspace-miner check --stdin');
  if (bytes) return parsePathList(bytes);
  throw new MinerError('BAD_ARGUMENT', `The list is over ${counted(MAX_LIST_BYTES, 'byte')}.`, 'Pipe in names only.');
}

async function subjectOf(paths: readonly string[], { stdin, staged, base }: CheckOptions): Promise<Subject> {
  const cwd = process.cwd();
  if (paths.length > 0 && (stdin || staged || base !== undefined)) {
    throw new MinerError('BAD_ARGUMENT', 'Paths cannot go with --stdin, --staged or --base.', 'Give one of them.');
  }
  if (base !== undefined) return branchSubject(cwd, base);
  if (stdin) return namedSubject(cwd, await readPathList(), 'list');
  if (paths.length > 0) return namedSubject(cwd, paths, 'paths');
  return uncommittedSubject(cwd, staged ? 'staged' : 'work-tree');
}

export async function run(paths: string[], options: CheckOptions): Promise<ExitCode> {
  const subject = await subjectOf(paths, options);
  const report = await checkChange(subject, options);
  for (const warning of report.warnings) warn(`warning: ${warning}`);
  PRINTERS[options.json ? 'json' : options.format](viewOf(report, subject, options));
  if (compareActions(report.action, options.failOn) <= 0) return EXIT.finding;
  // Among its files, a list from git may name one that was deleted before mining.
  const mayBeDeleted = options.stdin && report.assessments.length > 0;
  const slipped = report.outside.length > 0 || (report.unknown.length > 0 && !mayBeDeleted);
  return slipped ? EXIT.couldNotRun : EXIT.nothingToReport;
}
