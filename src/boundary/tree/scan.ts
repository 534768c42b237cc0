import { type Dirent, readdirSync } from 'node:fs';
import { decodeName, onDisk } from '../../files/names.js';
import { hashFiles } from './hashing.js';
import { type Inventory, stateAt, unreadableState } from './state.js';

function entriesOf(place: string | Buffer): Dirent<string | Buffer>[] | undefined {
  try {
    const entries = readdirSync(place, { withFileTypes: true });
    const isExact = !entries.some(({ name }) => name.includes('\ufffd'));
    return isExact ? entries : readdirSync(place, { withFileTypes: true, encoding: 'buffer' });
  } catch {
    return undefined;
  }
}

/**
 * Everything below `root`, ignored or not. Symlinks are recorded and not followed, and no `.git` folder is entered.
 * `wanted` narrows the inventory, but every folder is kept.
 */
export async function scanTree(root: string, wanted: (path: string) => boolean = () => true): Promise<Inventory> {
  const inventory: Inventory = new Map();
  const record = (path: string, state: string | undefined): void => {
    if (state !== undefined) inventory.set(path, state);
  };
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    const place = onDisk(root, folder);
    const entries = entriesOf(place);
    if (!entries) record(folder, unreadableState(place));
    else if (folder !== '') record(folder, stateAt(place));
    const prefix = folder === '' ? '' : `${folder}/`;
    for (const entry of entries ?? []) {
      const name = typeof entry.name === 'string' ? entry.name : decodeName(entry.name);
      const path = prefix + name;
      if (entry.isDirectory() && name !== '.git') folders.push(path);
      else if (!wanted(path)) continue;
      else if (entry.isFile()) files.push(path);
      else record(path, stateAt(onDisk(root, path)));
    }
  }
  const states = await hashFiles(root, files);
  for (let position = 0; position < files.length; position++) record(files[position], states[position]);
  return inventory;
}
