import { RunFolder } from '../../delegate/run.js';
import { type Status, statusOf } from '../../delegate/status.js';
import { locateWorkTree } from '../../git/locate.js';
import { plainText } from '../../model/text.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';
import { withProgress } from '../progress.js';
import { statusLines } from './wording.js';

function exitCodeOf({ state, clean }: Status): ExitCode {
  if (clean) return EXIT.nothingToReport;
  return state === 'done' || state === 'asking' ? EXIT.finding : EXIT.couldNotRun;
}

export async function report(folder: RunFolder, { json }: { json?: boolean }): Promise<ExitCode> {
  const status = await withProgress((onProgress) => statusOf(folder, { onProgress }));
  if (json) printJson(status);
  else for (const line of statusLines(status)) print(line);
  return exitCodeOf(status);
}

export async function run(name: string | undefined, options: { json?: boolean }): Promise<ExitCode> {
  const tree = locateWorkTree('.');
  if (name !== undefined) return report(new RunFolder(tree, name), options);
  const runs = RunFolder.all(tree).map((folder) => {
    const { outcome, task, worktree } = folder.read();
    return { name: folder.name, state: outcome.state, task, worktree };
  });
  if (options.json) printJson({ runs });
  else if (runs.length === 0) print('Nothing has been delegated in this repository.');
  else print(...runs.map((one) => `${one.state.padEnd(11)}  ${one.name}  ${plainText(one.task, 60)}`));
  return EXIT.nothingToReport;
}
