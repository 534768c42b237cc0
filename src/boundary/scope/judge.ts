// The rules of `scope check`: what two observations of a checkout say about a task.
import { isAbsolute } from 'node:path';
import type { Head } from '../../git/git.js';
import { folderOf } from '../../model/path.js';
import { compareText } from '../../model/text.js';
import {
  changeOf,
  type Difference,
  differences,
  foldersAbove,
  isFolderMadeOrRemoved,
  type PathChange,
  withoutImpliedFolders,
} from '../tree/differences.js';
import { contentOf, isUnreadable, kindOf } from '../tree/state.js';
import type { Baseline } from './baseline.js';
import type { Observation } from './observe.js';
import { isProtected, isWritable, type Scope } from './scope.js';

export type Reason =
  | PathChange['change']
  | 'moved'
  | 'staged'
  | 'protected'
  | 'link-out'
  | 'index-flag'
  | 'git-changed'
  | 'head-moved'
  | 'test-failed';

export interface Finding {
  reason: Reason;
  /** Absent for `head-moved` and `test-failed`. */
  path?: string;
  /** Where a file was moved, or where a symlink leads. */
  to?: string;
  detail?: string;
  /** It was not there until the test command ran. */
  byTest?: true;
}

export interface Unchecked {
  reason: 'nested-repository' | 'unreadable' | 'link-target';
  path: string;
}

const EMPTY_FILE_HASH = '47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=';

/** New files by content. Empty files, and content that several have, tell nothing about where a file went. */
function arrivals(changed: readonly Difference[]): Map<string, string | undefined> {
  const byContent = new Map<string, string | undefined>([[EMPTY_FILE_HASH, undefined]]);
  for (const { path, before, after } of changed) {
    if (before !== undefined || after === undefined || kindOf(after) !== 'file') continue;
    byContent.set(contentOf(after), byContent.has(contentOf(after)) ? undefined : path);
  }
  return byContent;
}

function fileFindings(scope: Scope, changed: readonly Difference[]): Finding[] {
  const onTheWayIn = foldersAbove([...scope.allow, ...scope.allowFiles]);
  const arrived = arrivals(changed);
  const outside = changed
    .filter(({ path }) => !isWritable(scope, path))
    .filter((difference) => !(isFolderMadeOrRemoved(difference) && onTheWayIn.has(difference.path)));
  return withoutImpliedFolders(outside).map((difference): Finding => {
    const { path, change } = changeOf(difference);
    if (isProtected(scope, path)) return { reason: 'protected', path, detail: change };
    const to = change === 'deleted' ? arrived.get(contentOf(difference.before ?? '')) : undefined;
    return to === undefined ? { reason: change, path } : { reason: 'moved', path, to };
  });
}

/** `git ls-files -v` marks assume-unchanged with a small letter, and skip-worktree with an S. */
function isOverlooked(entry: string | undefined): boolean {
  return /^[a-zS]/.test(entry ?? '');
}

function indexFindings({ scope, index }: Baseline, now: Observation, named: ReadonlySet<unknown>): Finding[] {
  return differences(index, now.index).flatMap(({ path, before, after }): Finding[] => {
    // Inside the scope too: the flag hides an edit from whoever reviews the task.
    if (isOverlooked(after) && before?.[0] !== after?.[0]) return [{ reason: 'index-flag', path }];
    if (isWritable(scope, path) || named.has(path) || before?.slice(1) === after?.slice(1)) return [];
    return [isProtected(scope, path) ? { reason: 'protected', path, detail: 'staged' } : { reason: 'staged', path }];
  });
}

function headFindings(before: Head, after: Head): Finding[] {
  if (before.commit === after.commit && before.branch === after.branch) return [];
  const spelt = ({ commit, branch }: Head): string =>
    `${commit?.slice(0, 12) ?? 'no commit'} (${branch ?? 'detached'})`;
  return [{ reason: 'head-moved', detail: `from ${spelt(before)} to ${spelt(after)}` }];
}

export function judge(baseline: Baseline, now: Observation, changed: readonly Difference[]): Finding[] {
  const files = fileFindings(baseline.scope, changed);
  return [
    ...headFindings(baseline.head, now.head),
    ...differences(baseline.git, now.git)
      .map(changeOf)
      .map(({ path, change }): Finding => ({ reason: 'git-changed', path, detail: change })),
    ...files,
    ...indexFindings(baseline, now, new Set(files.map(({ path }) => path))),
    ...differences(baseline.linksOut, now.linksOut).flatMap(({ path, after }): Finding[] =>
      after === undefined ? [] : [{ reason: 'link-out', path, to: after || '.' }],
    ),
  ];
}

/** What an observation could not see into. */
export function uncheckedIn({ files, linksOut }: Observation): Unchecked[] {
  const unchecked: Unchecked[] = [];
  files.forEach((state, path) => {
    if (isUnreadable(state)) unchecked.push({ reason: 'unreadable', path });
    else if (path.endsWith('/.git')) {
      unchecked.push({ reason: 'nested-repository', path: folderOf(path) });
    }
  });
  for (const [path, destination] of linksOut) {
    if (isAbsolute(destination)) unchecked.push({ reason: 'link-target', path });
  }
  return unchecked.sort((a, b) => compareText(a.path, b.path));
}
