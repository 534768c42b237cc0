import type { ReportFile } from '../report-model.js';

export interface Entry {
  /** A real folder's ends in a slash. */
  name: string;
  /** Every file at or below it. */
  files: ReportFile[];
  size: number;
  /** Absent for a file. */
  entries?: Entry[];
}

function sizeOf(file: ReportFile): number {
  return Math.max(1, file.changes ?? 1);
}

export function folderOf(name: string, entries: Entry[]): Entry {
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  return { name, size, files: entries.flatMap(({ files }) => files), entries: entries.sort((a, b) => b.size - a.size) };
}

/** The longest folder, with its closing slash, that holds all the paths. */
export function commonFolder(paths: string[]): string {
  let folder = paths[0].slice(0, paths[0].lastIndexOf('/') + 1);
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

function entriesBelow(prefix: string, files: ReportFile[]): Entry[] {
  const entries: Entry[] = [];
  const folders = new Map<string, ReportFile[]>();
  for (const file of files) {
    const [name, below] = file.path.slice(prefix.length).split('/', 2);
    if (below === undefined) entries.push({ name, files: [file], size: sizeOf(file) });
    else if (folders.has(name)) folders.get(name)?.push(file);
    else folders.set(name, [file]);
  }
  for (const inside of folders.values()) {
    // A chain of folders with nothing beside them, such as src/main/java, is one step.
    const folder = commonFolder(inside.map(({ path }) => path));
    entries.push(folderOf(folder.slice(prefix.length), entriesBelow(folder, inside)));
  }
  return entries;
}

export function folderTree(name: string, files: ReportFile[]): Entry {
  return folderOf(name, entriesBelow('', files));
}

/** The mean score of an entry's files, each weighing what its tile would. */
export function meanScore({ files }: Entry): number | undefined {
  const scored = files.filter(({ score }) => score !== undefined);
  const size = scored.reduce((sum, file) => sum + sizeOf(file), 0);
  return size > 0 ? scored.reduce((sum, file) => sum + (file.score ?? 0) * sizeOf(file), 0) / size : undefined;
}

/** The folders from `entry` down to `path`, as far as they exist. */
export function trailTo(entry: Entry, path: string): Entry[] {
  const next = entry.entries?.find(({ name }) => name.endsWith('/') && path.startsWith(name));
  return next ? [entry, ...trailTo(next, path.slice(next.name.length))] : [entry];
}
