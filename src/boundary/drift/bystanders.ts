// Files that a generator does not own, but may destroy when it cleans its folder. They are copied and never restored.
import { onDisk } from '../../files/names.js';
import { MinerError, messageOf } from '../../model/errors.js';
import { folderOf } from '../../model/path.js';
import { copyEntry } from '../tree/copy.js';
import { type Inventory, isUnreadable, kindOf, stateAt } from '../tree/state.js';
import type { Generator } from './generators.js';

/** Copies the exceptions among a generator's outputs, and what shares a folder with an output. */
export function keepBystanders(root: string, tree: Inventory, generator: Generator, copies: string): Inventory {
  const files = [...tree].filter(([, state]) => ['file', 'link'].includes(kindOf(state)) && !isUnreadable(state));
  const folders = new Set(files.flatMap(([path]) => (generator.isOutput(path) ? folderOf(path) : [])));
  const kept: Inventory = new Map();
  for (const [path] of files) {
    if (generator.isOutput(path) || path === '.git' || !(generator.isCovered(path) || folders.has(folderOf(path))))
      continue;
    // An earlier generator may have changed it since the scan.
    const state = stateAt(onDisk(root, path));
    try {
      if (state !== undefined) copyEntry(root, copies, path);
    } catch (cause) {
      const problem = `Could not keep a copy of ${path}: ${messageOf(cause)}.`;
      throw new MinerError('BAD_FILE', problem, 'The generator was not run; check permissions and free space.');
    }
    if (state !== undefined) kept.set(path, state);
  }
  return kept;
}

/** People go on editing the files of the root, so there only a loss is blamed on the generator. */
export function harmedAmong(root: string, kept: Inventory, generator: Generator): string[] {
  return [...kept].flatMap(([path, state]) => {
    const now = stateAt(onDisk(root, path));
    const mayBeEdited = folderOf(path) === '' && !generator.isCovered(path);
    return now === state || (mayBeEdited && now !== undefined) ? [] : [path];
  });
}
