import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { destinationOf, pathBelow } from '../../files/destination.js';
import { findRepository, type WorkTree } from '../../git/locate.js';
import { MinerError } from '../../model/errors.js';
import { rootedGlobMatcher } from '../../model/globs.js';
import { folderOf, isWithin, repositoryPath, SETTINGS_PATH } from '../../model/path.js';
import type { Settings } from '../../settings/settings.js';
import type { CommandLine } from '../run.js';

type Registered = Settings['generators'][number];

export interface Generator {
  name: string;
  command: CommandLine;
  cwd: string;
  isOutput(path: string): boolean;
  /** Whether it would be an output, but for an exception. */
  isCovered(path: string): boolean;
}

const IN_GIT_FOLDER = /(?:^|\/)\.git(?:\/|$)/i;

/** What is written through a symlink could be neither compared nor restored. */
function reachablePath(root: string, name: string, output: string): string {
  const path = repositoryPath(output.replace(/^\/+/, ''), { root });
  if (path !== undefined && !IN_GIT_FOLDER.test(path) && pathBelow(root, destinationOf(join(root, path))) === path)
    return path;
  const cause = `The output ${output} of generator ${name} is outside the work tree or behind a symlink.`;
  throw new MinerError('BAD_SETTINGS', cause, `Give its real path from the root in ${SETTINGS_PATH}.`);
}

/**
 * Agents keep their worktrees inside the checkout, where a glob would reach into their work. One that an output
 * names outright, as when a site is built into a worktree of its own branch, is the generator's.
 */
function otherWorktreesIn({ root, commonDir }: WorkTree, outputs: readonly string[]): (folder: string) => boolean {
  const known = new Map([['', false]]);
  const isWorktree = (place: string): boolean => {
    try {
      return existsSync(join(place, '.git')) && findRepository(place)?.commonDir === commonDir;
    } catch {
      // One whose link to its repository is broken is still someone's.
      return true;
    }
  };
  const isNamed = (folder: string): boolean =>
    outputs.some((output) => output !== '' && (isWithin(output, folder) || isWithin(folder, output)));
  const isInOne = (folder: string): boolean => {
    const answer =
      known.get(folder) ?? (isInOne(folderOf(folder)) || (!isNamed(folder) && isWorktree(join(root, folder))));
    known.set(folder, answer);
    return answer;
  };
  return isInOne;
}

function generatorOf({ name, command, outputs, cwd = '.' }: Registered, tree: WorkTree): Generator {
  const { root } = tree;
  if (outputs[0].trim().startsWith('!')) {
    const cause = `The outputs of generator ${name} start with an exception, so they would cover every other file.`;
    throw new MinerError('BAD_SETTINGS', cause, `Put ${outputs[0]} after the outputs that it narrows.`);
  }
  const paths = outputs.map((output) => reachablePath(root, name, output));
  const folder = repositoryPath(cwd, { root });
  if (folder === undefined || pathBelow(root, destinationOf(join(root, folder))) === undefined) {
    throw new MinerError('BAD_SETTINGS', `Generator ${name} runs outside the work tree.`, 'Correct its "cwd".');
  }
  const isInOtherWorktree = otherWorktreesIn(tree, paths);
  const matcher = (patterns: readonly string[]): ((path: string) => boolean) => {
    const matches = rootedGlobMatcher(patterns);
    return (path) => matches(path) && !IN_GIT_FOLDER.test(path) && !isInOtherWorktree(folderOf(path));
  };
  const isCovered = matcher(outputs.filter((output) => !output.trim().startsWith('!')));
  return { name, command, cwd: join(root, folder), isOutput: matcher(outputs), isCovered };
}

/** The named generators, or all of them, in the order of the settings. */
export function chooseGenerators(
  registered: readonly Registered[],
  names: readonly string[],
  tree: WorkTree,
): Generator[] {
  if (registered.length === 0) {
    throw new MinerError('BAD_SETTINGS', 'No generator is registered.', `Add "generators" to ${SETTINGS_PATH}.`);
  }
  const known = registered.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new MinerError('BAD_ARGUMENT', `There is no generator ${unknown}.`, `Choose from: ${known.join(', ')}.`);
  }
  return registered
    .filter(({ name }) => names.length === 0 || names.includes(name))
    .map((one) => generatorOf(one, tree));
}
