import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { destinationOf, pathBelow } from '../../files/destination.js';
import { decodeName } from '../../files/names.js';
import { Git, type Head } from '../../git/git.js';
import { locateWorkTree, type WorkTree } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { scanTree } from '../tree/scan.js';
import { type Inventory, isUnreadable, kindOf, stateAt } from '../tree/state.js';
import { isWritable, type Scope } from './scope.js';

/** Work in other worktrees rewrites these, and none of them makes git run or hide anything. */
const ROUTINE_CONFIGURATION = /^branch\./;
const ROUTINE_FILE = 'info/refs';

/** A checkout at one moment. */
export interface Observation {
  head: Head;
  files: Inventory;
  /** `<flag> <mode> <id> <stage>` by path; the stages of a conflict are joined. */
  index: Map<string, string>;
  /** The files in git's own folder that make it run programs or overlook changes. */
  git: Inventory;
  /** Where each symlink of the scope leads, if that is out of it. */
  linksOut: Map<string, string>;
}

async function readIndex(root: string): Promise<Map<string, string>> {
  const index = new Map<string, string>();
  const text = decodeName(await new Git(root).listIndex());
  for (let start = 0; start < text.length; ) {
    const tab = text.indexOf('\t', start);
    const end = text.indexOf('\0', tab);
    const [entry, path] = [text.slice(start, tab), text.slice(tab + 1, end)];
    index.set(path, entry.endsWith(' 0') ? entry : `${index.get(path) ?? ''}${entry};`);
    start = end + 1;
  }
  return index;
}

/** Only a hash is kept, since a remote's URL may hold a password. */
async function configurationState(file: string): Promise<string | undefined> {
  if (!existsSync(file)) return undefined;
  const entries = (await Git.listConfiguration(file)).filter((entry) => !ROUTINE_CONFIGURATION.test(entry));
  return `0 ${createHash('sha256').update(entries.join('\0')).digest('base64')}`;
}

async function readGitControls({ gitDir, commonDir }: WorkTree): Promise<Inventory> {
  const controls: [string, string | undefined][] = [
    ['config', await configurationState(join(commonDir, 'config'))],
    ['config.worktree', await configurationState(join(gitDir, 'config.worktree'))],
    ['commondir', stateAt(join(gitDir, 'commondir'))],
  ];
  for (const folder of ['hooks', 'info']) {
    const files = await scanTree(join(commonDir, folder));
    for (const [path, state] of files) controls.push([`${folder}/${path}`, state]);
  }
  return new Map(
    controls.flatMap(([path, state]) => (state && path !== ROUTINE_FILE ? [[`.git/${path}`, state]] : [])),
  );
}

function linksOutOf(scope: Scope, root: string, files: Inventory): Map<string, string> {
  const links = new Map<string, string>();
  files.forEach((state, path) => {
    if (kindOf(state) !== 'link' || !isWritable(scope, path)) return;
    const destination = destinationOf(join(root, path));
    const inside = pathBelow(root, destination);
    if (inside === undefined || !isWritable(scope, inside)) links.set(path, inside ?? destination);
  });
  return links;
}

/** Reads content and never asks `git status`, which trusts timestamps, index flags and ignore rules. */
export async function observe(root: string, scope: Scope, baselineFile: string): Promise<Observation> {
  const tree = locateWorkTree(root);
  if (tree.root !== root) {
    throw new MinerError('NOT_A_REPOSITORY', `${root} is no longer a work tree.`, 'Restore its .git.');
  }
  const [head, index, git, files] = await Promise.all([
    new Git(root).head(),
    readIndex(root),
    readGitControls(tree),
    scanTree(root),
  ]);
  if (isUnreadable(files.get('') ?? '')) {
    throw new MinerError('BAD_FILE', `Could not list ${root}.`, 'Check its permissions.');
  }
  files.delete(pathBelow(root, baselineFile) ?? '');
  return { head, files, index, git, linksOut: linksOutOf(scope, root, files) };
}
