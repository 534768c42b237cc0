import { removeRun } from '../../delegate/remove.js';
import { RunFolder } from '../../delegate/run.js';
import { locateWorkTree } from '../../git/locate.js';
import { listed } from '../boundary/lines.js';
import { EXIT, type ExitCode, print, printJson } from '../output.js';

export async function run(
  name: string,
  { force = false, json }: { force?: boolean; json?: boolean },
): Promise<ExitCode> {
  const tree = locateWorkTree('.');
  const removal = await removeRun(tree, new RunFolder(tree, name), force);
  const { removed, worktree, untaken } = removal;
  if (json) printJson(removal);
  else if (removed) print(`Removed ${name} and ${worktree}.`);
  else {
    const remedy = `\`delegate status ${name}\` shows how to take it, and --force deletes it.`;
    print(`Kept ${worktree}, since it holds work that was not taken:`, ...listed(untaken, String), remedy);
  }
  return removed ? EXIT.nothingToReport : EXIT.finding;
}
