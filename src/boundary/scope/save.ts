import { chmodSync, createWriteStream, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { destinationOf, pathBelow } from '../../files/destination.js';
import { Git } from '../../git/git.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { baseName } from '../../model/path.js';
import { copyEntry } from '../tree/copy.js';
import type { Baseline } from './baseline.js';
import type { ScopeReport } from './check.js';

const FORMAT_VERSION = 1;
/** The folder was empty before the test command ran, but another check may have used it since. */
const NEW_ONLY = 'wx';

export interface Saved {
  folder: string;
  /** What could not be kept, and why. */
  omitted: string[];
}

/** Asked before the check, so that a long test is not wasted. */
export function recoveryFolder(given: string, root: string): string {
  const folder = destinationOf(resolve(given));
  if (pathBelow(root, folder) !== undefined) {
    throw new MinerError('UNSAFE_PATH', `--save ${given} is in the work tree.`, 'Give a folder outside it.');
  }
  if (!existsSync(folder) || (statSync(folder).isDirectory() && readdirSync(folder).length === 0)) return folder;
  throw new MinerError('BAD_ARGUMENT', `--save ${given} is in use.`, 'Give a new or empty folder.');
}

/** Keeps as much as it can of a rejected task, without touching the work tree. */
export async function saveWork({ root, head }: Baseline, report: ScopeReport, folder: string): Promise<Saved> {
  const omitted: string[] = [];
  const keep = async (name: string, write: () => unknown): Promise<void> => {
    try {
      await write();
    } catch (error) {
      omitted.push(`${name}: ${messageOf(error)}`);
    }
  };
  const keepPatch = (name: string, to: 'index' | 'work tree'): Promise<void> =>
    keep(name, () =>
      pipeline(new Git(root).streamPatch(head.commit, to), createWriteStream(join(folder, name), { flags: NEW_ONLY })),
    );

  await keep(folder, () => {
    mkdirSync(folder, { recursive: true });
    // Ignored files are copied too, and may hold secrets.
    chmodSync(folder, 0o700);
  });
  for (const { path, change } of report.changes) {
    if (change === 'deleted') continue;
    if (baseName(path) === '.git') omitted.push(`${path}: a repository's own commits and index are not copied`);
    else await keep(path, () => copyEntry(root, join(folder, 'files'), path));
  }
  await keepPatch('staged.patch', 'index');
  // To read the work tree, git runs the filters that its configuration names, and the task may have added one.
  const isGitAltered = report.findings.some(({ reason, path }) => reason === 'git-changed' || path === '.git');
  if (isGitAltered) omitted.push("changes.patch: git's own files changed, so git was not asked to read the work tree");
  else await keepPatch('changes.patch', 'work tree');
  const record = JSON.stringify({ formatVersion: FORMAT_VERSION, base: head.commit, ...report }, null, 2);
  await keep('report.json', () => writeFileSync(join(folder, 'report.json'), `${record}\n`, { flag: NEW_ONLY }));
  return { folder, omitted };
}
