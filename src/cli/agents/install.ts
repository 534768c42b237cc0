import { CLIENTS, type Client, type ClientName } from '../../agents/clients/index.js';
import { applyEdits, type FileEdit, planInstall } from '../../agents/install/install.js';
import { locateWorkTree } from '../../git/locate.js';
import { findArtifact } from '../../workspace/read.js';
import { EXIT, type ExitCode, print, warn } from '../output.js';

interface Options {
  dryRun?: boolean;
  remove?: boolean;
}

function summaryOf({ path, before, after }: FileEdit, dryRun: boolean): string {
  if (before === after) return `Nothing to change in ${path}`;
  const verb = (before === undefined && 'create') || (after === undefined ? 'delete' : 'update');
  return dryRun ? `Would ${verb} ${path}` : `${verb[0].toUpperCase()}${verb.slice(1)}d ${path}`;
}

function linesOf(text: string = ''): string[] {
  return text === '' ? [] : text.trimEnd().replaceAll('\t', '  ').split(/\r?\n/);
}

/** Shows the span from the first changed line to the last, so that little of the rest, perhaps secret, is printed. */
function differenceOf({ before, after }: FileEdit): string[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const shortest = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === fresh[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const marked = (lines: string[], mark: string): string[] =>
    lines.slice(head, lines.length - tail).map((line) => `${mark} ${line}`);
  return [...marked(old, '-'), ...marked(fresh, '+')];
}

function printNextSteps(root: string, client: Client): void {
  print(client.howToTrust, 'Run `workspace-miner doctor` to try the installation.');
  if (!findArtifact(root)) warn('There is no .agents/workspace.json yet. Run `workspace-miner generate`.');
}

export async function run(name: ClientName, { dryRun = false, remove = false }: Options): Promise<ExitCode> {
  const tree = locateWorkTree('.');
  const edits = await planInstall(tree, CLIENTS[name], remove);
  if (!dryRun) await applyEdits(tree, edits, remove);
  for (const edit of edits) print(summaryOf(edit, dryRun), ...(dryRun ? differenceOf(edit) : []));
  warn(...edits.flatMap(({ remarks = [] }) => remarks));
  if (!dryRun && !remove) printNextSteps(tree.root, CLIENTS[name]);
  return EXIT.nothingToReport;
}
