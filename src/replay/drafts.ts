// First drafts of merged pull requests, and the files that their authors went on to add.
import { type CommitObject, parseCommit } from '../git/commit-object.js';
import type { Engine } from '../git/engine.js';
import { Git } from '../git/git.js';
import type { Repository } from '../git/repository.js';
import type { Progress } from '../history/read-table.js';
import { commitFinder, firstParent, type History, oidOf } from '../history/table.js';
import { firstParentChain } from './checkpoints.js';
import type { Span } from './trials.js';

/** A draft ends at its author's first pause of this many seconds. */
const PAUSE = 30 * 60;
const MAX_COMMITS = 40;
const MAX_FILES = 30;
const MAX_LANDED = 8000;
const BATCH = 400;
const REQUEST_REF = /\/(?:pull|pr|merge-requests|mr)\/(\d+)(?:\/head)?$/;
const REQUEST_NUMBER = /^Merge pull request #(\d+)|\(#(\d+)\)$|^Closes #(\d+)$|^See merge request \S*!(\d+)$/m;

export interface Draft extends Span {
  /** The row of its base, and the commit with which the request landed. */
  row: number;
  landed: string;
  files: string[];
  /** Further files that later commits edited or added, and that landed so. */
  later: string[];
  added: string[];
}

interface Request {
  landing: number;
  /** Oldest first, as far as they are read, and the commit before them. */
  commits: (CommitObject & { oid: string })[];
  next: string | undefined;
}

async function readCommits(engine: Engine, oids: readonly string[]): Promise<(CommitObject | undefined)[]> {
  const commits = new Array<CommitObject | undefined>(oids.length);
  await engine.read(oids, (content, index) => {
    commits[index] = content && parseCommit(content);
  });
  return commits;
}

/** By number, the heads of the fetched pull and merge requests. */
async function requestHeads({ engine, root, gitDir, signal }: Repository): Promise<Map<string, string>> {
  const refs =
    engine.name === 'git'
      ? await new Git(root ?? gitDir, signal).refs('refs/pull', 'refs/merge-requests', 'refs/remotes')
      : [];
  return new Map([...refs].map(([name, commit]) => [REQUEST_REF.exec(name)?.[1] ?? '', commit]));
}

/** Walks every request back at once, each to the first commit that had landed before it. */
async function readBranches(
  requests: readonly Request[],
  hasLanded: (request: Request) => boolean,
  engine: Engine,
): Promise<void> {
  const isOpen = (one: Request): boolean =>
    one.next !== undefined && one.commits.length <= MAX_COMMITS && !hasLanded(one);
  for (let open = requests.filter(isOpen); open.length > 0; open = open.filter(isOpen)) {
    for (const [at, commit] of (
      await readCommits(
        engine,
        open.map(({ next }) => next as string),
      )
    ).entries()) {
      if (commit) open[at].commits.unshift({ ...commit, oid: open[at].next as string });
      open[at].next = commit?.parents[0];
    }
  }
}

async function draftOf(
  { landing, commits, next: base }: Request,
  row: number,
  history: History,
  engine: Engine,
): Promise<Draft[]> {
  const timeOf = (at: number): number => commits[at].author.time ?? 0;
  const pause = commits.findIndex(
    ({ parents }, at) => at > 0 && (parents.length > 1 || timeOf(at) - timeOf(at - 1) >= PAUSE),
  );
  const followUps = commits.slice(pause).filter(({ parents }) => parents.length === 1);
  if (
    !base ||
    pause < 0 ||
    followUps.length === 0 ||
    commits[0].parents.length > 1 ||
    /dependabot|renovate/i.test(commits[0].author.name)
  )
    return [];
  const [tip, landed] = [commits[pause - 1].oid, oidOf(history, landing)];
  const links = [
    { oid: tip, parents: [base] },
    { oid: landed, parents: [oidOf(history, firstParent(history, landing))] },
    ...followUps,
  ];
  const [own, merged, ...rest] = (await engine.diff(links)).map(({ changes }) => changes);
  const [files, edited] = [own.map(({ path }) => path), new Set(rest.flat().map(({ path }) => path))];
  if (Math.max(own.length, merged.length) > MAX_FILES || !merged.some(({ path }) => files.includes(path))) return [];
  const further = (isNew: boolean): string[] =>
    merged.flatMap(({ path, status }) =>
      edited.has(path) && !files.includes(path) && (status === 'added') === isNew ? path : [],
    );
  return [
    {
      base,
      tip,
      row,
      landed,
      files,
      later: further(false),
      added: further(true),
    },
  ];
}

/** The newest drafts, oldest base first. They are found in merges, and in the refs of requests that were squashed. */
export async function findDrafts(
  repository: Repository,
  history: History,
  wanted: number,
  onProgress?: (progress: Progress) => void,
): Promise<Draft[]> {
  const { engine } = repository;
  const heads = await requestHeads(repository);
  const rowOf = commitFinder(history);
  const rowOfBase = ({ next, landing }: Request): number => {
    const row = rowOf(next ?? '');
    return row <= firstParent(history, landing) ? row : -1;
  };
  const chain = [...firstParentChain(history)].slice(0, -1).slice(0, MAX_LANDED);
  const drafts: Draft[] = [];
  while (chain.length > 0 && drafts.length < wanted) {
    const landings = chain.splice(0, BATCH);
    const requests = (
      await readCommits(
        engine,
        landings.map((row) => oidOf(history, row)),
      )
    ).map((commit, at): Request => {
      const number = REQUEST_NUMBER.exec(commit?.message ?? '')
        ?.slice(1)
        .find(Boolean);
      return { landing: landings[at], commits: [], next: (number && heads.get(number)) || commit?.parents[1] };
    });
    await readBranches(requests, (request) => rowOfBase(request) >= 0, engine);
    for (const request of requests) {
      if (drafts.length < wanted && rowOfBase(request) >= 0 && request.commits.length <= MAX_COMMITS)
        drafts.push(...(await draftOf(request, rowOfBase(request), history, engine)));
    }
    onProgress?.({ read: drafts.length, total: wanted, unit: 'draft' });
  }
  return drafts.sort((a, b) => a.row - b.row);
}
