import { explain } from '../../explain/explain.js';
import { EXIT, type ExitCode, print, printJson, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';
import { linesOf } from './text.js';

export async function run(path: string, flags: ReadingFlags & { json?: boolean }): Promise<ExitCode> {
  const explanation = await withProgress((onProgress) => explain({ ...readingOptions(flags), path, onProgress }));
  if (!explanation.complete) warn('warning: This is a shallow clone, so the history is partial.');
  if (flags.json) printJson(explanation);
  else print(...linesOf(explanation));
  return EXIT.nothingToReport;
}
