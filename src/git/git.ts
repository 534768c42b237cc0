// The installed git, behind one API: the engine that reads objects, and every other question that we put to it.

import { cpSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ErrorCode, MinerError } from '../model/errors.js';
import { ARTIFACT_PLACES } from '../model/path.js';
import { rememberedWeakly } from '../model/remembered.js';
import { counted, plainText } from '../model/text.js';
import { arrivalsSince } from './arrivals.js';
import { emptyDiff, type TreeDiff } from './engine.js';
import { NO_FILE } from './environment.js';
import { GitExit } from './failures.js';
import { asDamage, PlumbingEngine } from './plumbing-engine.js';
import { parseDiff, parseListing } from './plumbing-output.js';
import { askGit, type GitOptions, gitFields, gitText, gitUpTo, runGit, streamGit } from './process.js';

const RAW = ['--raw', '-z', '--no-renames', '--no-abbrev', '--ignore-submodules=dirty'];
const ALL_BUT_ARTIFACT = [':(top)', ...ARTIFACT_PLACES.map((path) => `:(top,exclude)${path}`)];
const UNKNOWN_OPTION = 129;

export interface Head {
  /** Null before the first commit. */
  commit: string | null;
  /** Null when HEAD is detached. */
  branch: string | null;
}

export interface Checkout extends Head {
  root: string;
}

function branchName(ref: string | undefined): string | null {
  return ref?.replace(/^refs\/heads\//, '') ?? null;
}

export const blobsIn = rememberedWeakly(({ changes }: TreeDiff): ReadonlyMap<string, string> => {
  const blobs = new Map<string, string>();
  for (const { path, after } of changes) blobs.set(path, after as string);
  return blobs;
});

export function unknownRevision(rev: string): MinerError {
  return new MinerError(
    'UNKNOWN_REVISION',
    `${plainText(rev)} is not a commit here.`,
    'Check the spelling, or fetch it.',
  );
}

/** Commits are given by id, except to `resolve`, `require`, `commitsSince` and `commitsBehind`. Null stands for the empty tree. */
export class Git extends PlumbingEngine {
  readonly root: string;
  readonly #options: GitOptions;

  constructor(root: string, signal?: AbortSignal, concurrency: number = 2) {
    super(root, concurrency, signal);
    this.root = root;
    this.#options = { cwd: root, signal };
  }

  async require(rev: string): Promise<string> {
    const oid = await this.resolve(rev);
    if (oid) return oid;
    throw unknownRevision(rev);
  }

  async head(): Promise<Head> {
    const ref = askGit(['symbolic-ref', '--quiet', 'HEAD'], this.#options);
    const [commit = null, branch] = await Promise.all([this.resolve('HEAD'), ref]);
    return { commit, branch: branchName(branch) };
  }

  mergeBase(a: string, b: string): Promise<string | undefined> {
    return askGit(['merge-base', '--end-of-options', a, b], this.#options);
  }

  async isShallow(): Promise<boolean> {
    return (await gitText(['rev-parse', '--is-shallow-repository'], this.#options)) === 'true';
  }

  /** How many commits of `tip` a mined commit lacks, without merges and commits of the artifact alone, if known. */
  async commitsSince(mined: string, tip: string = 'HEAD'): Promise<number | undefined> {
    return (await this.#changing(ALL_BUT_ARTIFACT, mined, tip))?.length;
  }

  /** The same for a person, to whom the commit that brings the artifact is no news, whatever comes with it. */
  async commitsBehind(mined: string, tip: string = 'HEAD'): Promise<number | undefined> {
    const all = await this.#changing(ALL_BUT_ARTIFACT, mined, tip);
    const own = new Set(
      all?.length
        ? await this.#changing(
            ARTIFACT_PLACES.map((path) => `:(top)${path}`),
            mined,
            tip,
          )
        : [],
    );
    return all?.filter((commit) => !own.has(commit)).length;
  }

  async #changing(paths: readonly string[], mined: string, tip: string): Promise<string[] | undefined> {
    const to = await this.resolve(tip);
    // A full id that this clone lacks makes the listing fail, which spares asking first.
    const from = /^[0-9a-f]{40}$/.test(mined) ? mined : await this.resolve(mined);
    if (!from || !to) return undefined;
    if (from === to) return [];
    const list = ['rev-list', '--no-merges', '--full-history', to, `^${from}^{commit}`, '--', ...paths];
    try {
      return (await gitText(list, this.#options)).match(/\w+/g) ?? [];
    } catch (error) {
      // A treeless clone cannot say which files its commits changed.
      if (error instanceof GitExit) return undefined;
      throw error;
    }
  }

  /** By name, the commits of the refs that match these patterns. */
  async refs(...patterns: string[]): Promise<Map<string, string>> {
    const lines = await gitText(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns], this.#options);
    return new Map([...lines.matchAll(/^(\S+) (\w+)$/gm)].map(([, name, commit]) => [name, commit]));
  }

  /** The messages of the commits that `tip` has and `base` lacks, oldest first. */
  async messagesBetween(base: string | null, tip: string): Promise<string[]> {
    const list = [
      'rev-list',
      '--reverse',
      '--format=%x00%B%x00',
      '--encoding=UTF-8',
      tip,
      ...(base ? [`^${base}`] : []),
    ];
    return (await gitFields([...list, '--'], this.#options)).filter((_, index) => index % 2 === 1);
  }

  /** Where other people's work came in since `time`, in seconds, when HEAD was at `base`. */
  async mergedSince(base: string, tip: string, time: number): Promise<string[]> {
    return (
      await Promise.all([this.#mergedTips(base, tip, time), arrivalsSince(base, tip, time, this.#options)])
    ).flat();
  }

  /** The tips that the first-parent merges after `base` brought in, if they were made before `time`. */
  async #mergedTips(base: string, tip: string, time: number): Promise<string[]> {
    const merges = await gitText(
      ['rev-list', '--first-parent', '--merges', '--parents', tip, `^${base}`, '--'],
      this.#options,
    );
    const tips = merges.split('\n').flatMap((line) => line.split(' ').slice(2));
    if (tips.length === 0) return [];
    const input = `${tips.join('\n')}\n`;
    const dated = await gitText(['rev-list', '--no-walk', '--timestamp', '--stdin'], { ...this.#options, input });
    return dated.split('\n').flatMap((line) => (Number.parseInt(line, 10) < time ? [line.split(' ')[1]] : []));
  }

  async filesAt(commit: string | null): Promise<TreeDiff> {
    return commit === null ? emptyDiff() : this.list(commit);
  }

  /** The blob of each file of a commit. */
  async blobsAt(commit: string | null): Promise<ReadonlyMap<string, string>> {
    return blobsIn(await this.filesAt(commit));
  }

  /** A file of a commit, or with '' of the index; undefined where there is none. More than `limit` is refused. */
  async readFile(commit: string, path: string, limit: number, code: ErrorCode): Promise<Buffer | undefined> {
    const name = `${commit}:${path}`;
    const blob = await (commit === ''
      ? askGit(['rev-parse', '--verify', '--quiet', name], this.#options)
      : this.#objectAt(commit, path));
    if (!blob) return undefined;
    const { bytes, cut } = await gitUpTo(limit, ['cat-file', 'blob', blob], this.#options).catch((cause) => {
      if (!(cause instanceof GitExit)) throw cause;
      const remedy = `In a partial clone, \`git cat-file -e ${blob}\` fetches it.`;
      throw new MinerError('MISSING_OBJECT', `${name} cannot be read as a file here.`, remedy, { cause });
    });
    if (cut) throw new MinerError(code, `${name} is over the limit of ${counted(limit, 'byte')}.`, 'Make it smaller.');
    return bytes;
  }

  async between(from: string | null, to: string): Promise<TreeDiff> {
    const args = ['diff-tree', '-r', ...RAW, await this.#treeOf(from), to, '--'];
    return parseDiff(await runGit(args, this.#options).catch(asDamage));
  }

  /** What the next commit would change. In a pre-commit hook, git names the index that it is about to commit. */
  async staged(from: string | null): Promise<TreeDiff> {
    const named = process.env.GIT_INDEX_FILE;
    const env = named ? { GIT_INDEX_FILE: resolve(this.root, named) } : {};
    const args = ['diff-index', '--cached', '--ita-invisible-in-index', ...RAW, await this.#treeOf(from), '--'];
    return parseDiff(await runGit(args, { ...this.#options, env }));
  }

  /** Paths that are staged, unstaged, or untracked but not ignored. Their content may still be that of HEAD. */
  async dirtyFiles(): Promise<string[]> {
    const status = [
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=all',
      '--ignore-submodules=dirty',
    ];
    return [...new Set((await gitFields(status, this.#options)).map((entry) => entry.slice(3).replace(/\/$/, '')))];
  }

  /** The blob id that each of these regular files would get. Nothing is stored. */
  async hashFiles(paths: readonly string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const input = paths.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
    return (await gitText(['hash-object', '--stdin-paths'], { ...this.#options, input })).split('\n');
  }

  /** The files that a sparse checkout keeps off the disk, among `paths` if any are given. */
  async hiddenFiles(...paths: string[]): Promise<Set<string>> {
    const entries = await gitFields(['--literal-pathspecs', 'ls-files', '-t', '-z', '--', ...paths], this.#options);
    return new Set(entries.flatMap((entry) => (entry[0] === 'S' ? [entry.slice(2)] : [])));
  }

  /** Records of `<flag> <mode> <id> <stage>\t<path>\0`. The flag shows assume-unchanged and skip-worktree. */
  listIndex(): Promise<Buffer> {
    return runGit(['ls-files', '--stage', '-v', '-z', '--full-name'], this.#options);
  }

  /** The `key\nvalue` entries of one configuration file, without those of the files that it includes. */
  static listConfiguration(file: string): Promise<string[]> {
    return gitFields(['config', '--file', file, '--list', '-z'], { cwd: dirname(file) });
  }

  async *streamPatch(from: string | null, to: 'index' | 'work tree'): AsyncGenerator<Buffer> {
    const options = ['--patch', '--binary', '--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty'];
    const args = ['diff-index', ...options, ...(to === 'index' ? ['--cached'] : []), await this.#treeOf(from), '--'];
    yield* streamGit(args, this.#options);
  }

  /** All that the work tree changes from a commit, new files included, but for `leftOut`. The index is not touched. */
  async wholePatch(from: string, leftOut: readonly string[]): Promise<Buffer> {
    const own = resolve(this.root, await gitText(['rev-parse', '--git-path', 'index'], this.#options));
    const index = `${own}.${crypto.randomUUID()}`;
    const options = { ...this.#options, env: { GIT_INDEX_FILE: index } };
    try {
      cpSync(own, index, { preserveTimestamps: true });
      await askGit(['add', '--all', '--ignore-errors'], options);
      const paths = leftOut.map((path) => `:(exclude,literal)${path}`);
      return await runGit(
        ['diff-index', '--cached', '--patch', '--binary', '--no-ext-diff', '--no-textconv', from, '--', ...paths],
        options,
      );
    } finally {
      rmSync(index, { force: true });
    }
  }

  /** Whether the work tree holds what a patch adds, and lacks what it removes. */
  async hasApplied(patch: Buffer): Promise<boolean> {
    const check = ['apply', '--reverse', '--check', '--whitespace=nowarn', '--no-ignore-whitespace'];
    return (await askGit(check, { ...this.#options, input: patch })) !== undefined;
  }

  /** The files that are tracked, or untracked but not ignored. */
  visibleFiles(): Promise<string[]> {
    return gitFields(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], this.#options);
  }

  async isOnSomeRef(commit: string): Promise<boolean> {
    const refs = ['refs/heads', 'refs/tags', 'refs/remotes'];
    return (await gitText(['for-each-ref', '--count=1', `--contains=${commit}`, ...refs], this.#options)) !== '';
  }

  /** On no branch, and without running the repository's hooks. */
  async addWorktree(root: string, commit: string): Promise<void> {
    await runGit(
      ['-c', `core.hooksPath=${NO_FILE}`, 'worktree', 'add', '--quiet', '--detach', root, commit],
      this.#options,
    );
  }

  /** Deletes a worktree with whatever it holds. */
  async removeWorktree(root: string): Promise<void> {
    await runGit(['worktree', 'remove', '--force', root], this.#options);
  }

  /** The main work tree and the linked ones, including any whose folder is gone. */
  async checkouts(): Promise<Checkout[]> {
    const list = async (separator: string, ...options: string[]): Promise<string[][]> => {
      const text = await gitText(['worktree', 'list', '--porcelain', ...options], this.#options);
      return text.split(separator.repeat(2)).map((record) => record.split(separator));
    };
    const records = await list('\0', '-z').catch((error) => {
      // Git before 2.36 lacks -z.
      if (error instanceof GitExit && error.status === UNKNOWN_OPTION) return list('\n');
      throw error;
    });
    return records.flatMap((lines) => {
      const field = (name: string): string | undefined =>
        lines.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
      const [root, commit] = [field('worktree'), field('HEAD')];
      if (root === undefined || commit === undefined) return [];
      return [{ root, commit: /^0+$/.test(commit) ? null : commit, branch: branchName(field('branch')) }];
    });
  }

  /** Unlike `rev-parse`, `ls-tree` tells a file that is absent from a tree that this clone lacks. */
  async #objectAt(commit: string, path: string): Promise<string | undefined> {
    const args = ['--literal-pathspecs', 'ls-tree', '-z', '--full-tree', commit, '--', path];
    return parseListing(await runGit(args, this.#options).catch(asDamage)).changes[0]?.after ?? undefined;
  }

  async #treeOf(commit: string | null): Promise<string> {
    return commit ?? gitText(['hash-object', '-t', 'tree', '--stdin'], this.#options);
  }
}
