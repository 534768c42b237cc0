// Changes that git knows: of the work tree, of the index, and between two commits.
import { MAX_OBJECT_BYTES, type TreeDiff } from '../git/engine.js';
import { blobsIn, type Git } from '../git/git.js';
import type { WorkTree } from '../git/locate.js';
import { presenceIn } from '../git/sparse.js';
import { entryAt } from '../git/work-tree.js';
import { contentOf } from '../history/read-commits.js';
import { RenameSearch } from '../history/renames.js';
import { type Change, changeOf } from '../model/commit.js';
import { isWithin } from '../model/path.js';
import { type ChangedFile, type ChangeSet, namesOf } from './change-set.js';
import { ON_DISK, readContents } from './contents.js';
import { addedByMerge, mergeHeads } from './merge.js';
import { withLinksMarked, withTexts } from './texts.js';

type Blobs = ReadonlyMap<string, string>;

async function changeSetOf(
  git: Git,
  found: readonly Change[],
  merged: readonly Blobs[],
  exists: ChangeSet['exists'],
  isLink: (path: string) => boolean,
): Promise<ChangeSet> {
  const differing = found.filter(({ before, after }) => before !== after);
  const search = new RenameSearch(
    merged.length > 0 ? await addedByMerge(git, differing, merged) : differing,
    () => true,
  );
  const contents = await readContents(git, search.blobsNeeded(), contentOf);
  return { files: withLinksMarked(await withTexts(git, search.finish(contents)), isLink), exists };
}

function treesOf(git: Git, commits: readonly (string | null)[]): Promise<Blobs[]> {
  return Promise.all(commits.map((commit) => git.blobsAt(commit)));
}

async function changeFrom(
  git: Git,
  base: string | null,
  diff: Promise<TreeDiff>,
  merged: string[],
): Promise<ChangeSet> {
  const [{ changes, irregular }, listing, others] = await Promise.all([diff, git.filesAt(base), treesOf(git, merged)]);
  const before = blobsIn(listing);
  const isLink = (path: string): boolean => Boolean(irregular?.has(path) || listing.irregular?.has(path));
  return { ...(await changeSetOf(git, changes, others, (path) => before.has(path), isLink)), base, listing };
}

export function committedChange(git: Git, base: string | null, tip: string): Promise<ChangeSet> {
  return changeFrom(git, base, git.between(base, tip), []);
}

export async function stagedChange(git: Git, tree: WorkTree): Promise<ChangeSet> {
  const head = (await git.resolve('HEAD')) ?? null;
  const change = await changeFrom(git, head, git.staged(head), mergeHeads(tree));
  return { ...change, exists: (path) => change.exists(path) || entryAt(git.root, path) !== undefined };
}

/** For each path, null if it is gone, its blob if one of the trees has that very content, or else its place on disk. */
async function contentsOnDisk(
  git: Git,
  paths: readonly string[],
  trees: readonly Blobs[],
  wasFile: (path: string) => boolean,
): Promise<Map<string, string | null>> {
  const contents = new Map<string, string | null>();
  const comparable = paths.filter((path) => {
    const stats = entryAt(git.root, path);
    contents.set(path, stats ? ON_DISK + path : null);
    if (stats?.isDirectory() && wasFile(path)) contents.set(path, null);
    return stats?.isFile() && stats.size < MAX_OBJECT_BYTES && trees.some((tree) => tree.has(path));
  });
  for (const [index, blob] of (await git.hashFiles(comparable)).entries()) {
    if (trees.some((tree) => tree.get(comparable[index]) === blob)) contents.set(comparable[index], blob);
  }
  return contents;
}

/** Where a stretch of work began: HEAD then, and the time in milliseconds. */
export interface Since {
  head: string | null;
  time: number;
}

/** All that differs from HEAD, or from where the work began, apart from what a merge brought in. */
export function workTreeChange(git: Git, tree: WorkTree, since?: Since): Promise<ChangeSet> {
  return changeAmong(git, tree, git.dirtyFiles(), since);
}

async function changeAmong(git: Git, tree: WorkTree, status: Promise<string[]>, since?: Since): Promise<ChangeSet> {
  const start = async (): Promise<{ head: string | null; base: string | null; listing: TreeDiff }> => {
    const head = (await git.resolve('HEAD')) ?? null;
    const base = since ? since.head : head;
    return { head, base, listing: await git.filesAt(base) };
  };
  const [{ head, base, listing }, dirty, exists] = await Promise.all([start(), status, presenceIn(tree)]);
  const hasMoved = head !== null && head !== base;
  const merged = [
    ...mergeHeads(tree),
    ...(hasMoved && since?.head ? await git.mergedSince(since.head, head, since.time / 1000) : []),
  ];
  const [before, others] = [blobsIn(listing), await treesOf(git, merged)];
  const committed = hasMoved ? (await git.between(base, head)).changes : [];
  const wasFile = (path: string): boolean => before.has(path) && !listing.irregular?.has(path);
  const after = new Map([
    ...committed.map(({ path, after }) => [path, after] as const),
    ...(await contentsOnDisk(git, dirty, [before, ...others], wasFile)),
  ]);
  const changes = [...after].map(([path, content]) => changeOf(path, before.get(path) ?? null, content));
  // What is new on disk and has no text is a repository of its own.
  const isLink = (path: string): boolean => (before.has(path) ? !wasFile(path) : after.get(path) === ON_DISK + path);
  return { ...(await changeSetOf(git, changes, others, exists, isLink)), base, listing };
}

/** Exactly these files, as the work tree has changed them or else by name alone, and the changes in these folders. */
export async function changeOfPaths(
  git: Git,
  tree: WorkTree,
  paths: readonly string[],
  folders: readonly string[] = [],
): Promise<ChangeSet> {
  const status = git.dirtyFiles();
  const [{ files, ...whole }, dirty] = await Promise.all([changeAmong(git, tree, status), status]);
  const known = new Map(files.flatMap((file) => namesOf(file).map((name) => [name, file])));
  const isDirty = new Set(dirty);
  const named = [...new Set(paths)].map(
    (path): ChangedFile => known.get(path) ?? { path, status: isDirty.has(path) ? 'unchanged' : 'modified' },
  );
  const within = files.filter((file) => namesOf(file).some((name) => folders.some((folder) => isWithin(name, folder))));
  return { ...whole, files: [...new Set([...named, ...within])] };
}

/** A named path where nothing is yet stands for a file that is about to be added. */
export function withAbsentAsNew(change: ChangeSet): ChangeSet {
  const isAbsent = ({ status, path }: ChangedFile): boolean => status === 'modified' && !change.exists(path);
  return { ...change, files: change.files.map((file) => (isAbsent(file) ? { ...file, status: 'added' } : file)) };
}
