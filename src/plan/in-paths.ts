// What the files' paths say: whether the task names one, has it in a stack trace, or uses its words.
import { inside } from '../facts/file-names.js';
import { termsIn } from '../facts/terms.js';
import { groupedBy } from '../model/grouped.js';
import { baseName, folderOf } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import { type Column, columnsOf, rarity, weightOf } from './scores.js';
import type { Sources } from './sources.js';
import type { Frame, Task, TaskTerm } from './task.js';

/** A name that more files have does not say which is meant. */
const MAX_NAMESAKES = 5;

export interface PathMatches {
  columns: Record<
    | 'named'
    | 'module'
    | 'frame'
    | 'name'
    | 'nameInTitle'
    | 'wholeName'
    | 'wholeNameInTitle'
    | 'folder'
    | 'folderInTitle',
    Column
  >;
  /** By a file's place, its innermost frame. */
  frames: Map<number, Frame>;
}

function withoutEnding(path: string): string {
  const stem = baseName(path).replace(/\.\w+$/, '');
  return /^(?:__init__|index|mod)$/.test(stem) ? folderOf(path) : inside(folderOf(path), stem);
}

function sharedTail(a: string, b: string): number {
  const [one, other] = [a, b].map((path) => path.split('/').reverse());
  const differs = one.findIndex((part, at) => part !== other[at]);
  return differs < 0 ? one.length : differs;
}

/** Finds the files whose path, as `spelt`, ends most like a written one. */
function finder(
  paths: readonly string[],
  spelt: (path: string) => string,
): (written: string, least?: number) => number[] {
  let byName: Map<string, number[]> | undefined;
  return (written, least = 1) => {
    byName ??= groupedBy(paths.keys(), (at) => baseName(spelt(paths[at])));
    const namesakes = byName.get(baseName(written)) ?? [];
    const tails = namesakes.map((at) => {
      const path = spelt(paths[at]);
      const tail = sharedTail(path, written);
      // A frame in another package may end in a name that is used here too.
      const isWhole = tail === path.split('/').length || tail === written.split('/').length;
      return (tail > 1 || isWhole) && tail >= least ? tail + Number(path === written) : 0;
    });
    const longest = tails.reduce((most, tail) => Math.max(most, tail), 1);
    const found = namesakes.filter((_, at) => tails[at] === longest);
    return found.length <= MAX_NAMESAKES ? found : [];
  };
}

function matchWords(task: Task, { names, folders }: Sources, columns: PathMatches['columns']): void {
  const terms = new Map(task.terms.map((term) => [term.id, term]));
  const joined = new Set(task.joined.map((name) => termsIn(name)[0]?.id));
  const inFolder = remembered((ids: number[]) => ids.filter((id) => terms.has(id)));
  const isWanted = (id: number, at: number, name: number[]): boolean => terms.has(id) && (at > 0 || id !== name[1]);
  const found = names.map((name, at) => ({ name: name.filter(isWanted), folder: inFolder(folders[at]) }));
  const holders = new Map<number, number>();
  const count = (id: number): unknown => holders.set(id, (holders.get(id) ?? 0) + 1);
  for (const { name, folder } of found) {
    folder.forEach(count);
    for (const id of name) if (!folder.includes(id)) count(id);
  }
  const add = (at: number, id: number, anywhere: Column, inTitle: Column): void => {
    const [term, worth] = [terms.get(id) as TaskTerm, rarity(holders.get(id) ?? 0, names.length)];
    anywhere[at] += weightOf(term) * worth;
    if (term.isInTitle) inTitle[at] += worth;
  };
  /** 1 for a task that has the whole name, and else less than the share of its parts. */
  const shareOf = (name: readonly number[], held: readonly number[]): number =>
    joined.has(name[0]) || held.includes(name[0]) ? 1 : (held.length / Math.max(1, name.length - 1)) ** 2;
  found.forEach(({ name, folder }, at) => {
    for (const id of folder) add(at, id, columns.folder, columns.folderInTitle);
    for (const id of name) add(at, id, columns.name, columns.nameInTitle);
    columns.wholeName[at] = shareOf(names[at], name);
    columns.wholeNameInTitle[at] = shareOf(
      names[at],
      name.filter((id) => terms.get(id)?.isInTitle),
    );
  });
}

export function matchPaths(task: Task, sources: Sources): PathMatches {
  const { paths, roles } = sources;
  const columns = columnsOf(
    paths.length,
    'named',
    'module',
    'frame',
    'name',
    'nameInTitle',
    'wholeName',
    'wholeNameInTitle',
    'folder',
    'folderInTitle',
  );
  const raise = (column: Column, places: readonly number[], worth: number): void => {
    for (const at of places) column[at] = Math.max(column[at], worth / places.length);
  };
  const [findFile, findModule] = [finder(paths, (path) => path), finder(paths, withoutEnding)];
  for (const written of task.paths) {
    const named = findFile(written);
    raise(columns.named, named, 1);
    if (named.length > 0) continue;
    // `a.b.c` is the module a/b/c, or something that a/b defines.
    const parts = written.split(/[./]/);
    const modules = [0, 1, 2].map((cut) => findModule(parts.slice(0, parts.length - cut).join('/'), 2));
    raise(columns.module, modules.find((places) => places.length > 0) ?? [], 1);
  }
  const frames = new Map<number, Frame>();
  for (const frame of task.frames) {
    const places = findFile(frame.path).filter((at) => roles[at] !== 'test' && !frames.has(at));
    raise(columns.frame, places, 1 / (1 + frames.size));
    for (const at of places) frames.set(at, frame);
  }
  matchWords(task, sources, columns);
  return { columns, frames };
}
