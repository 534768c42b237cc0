import { type History, isMerge, MARK } from '../history/table.js';
import { AUTHOR } from './authorship.js';
import { changesOf, commitsOf, withoutCopies } from './changes.js';
import { findInverses } from './inverse.js';
import { type Known, revertedFiles } from './marked-files.js';
import type { Note } from './messages/message.js';
import type { RevertWording } from './messages/revert-wording.js';
import { sharedChanges, targetFinder } from './revert-targets.js';

export interface Revert {
  commit: number;
  /** The commit that it undid (the first, of several), or -1 when that is unknown. */
  target: number;
  /** Found by its content alone: the message does not say that it reverts. */
  wordless: boolean;
  /** The change rows of `commit` that count, one for each file. A sweep has none. */
  changes: number[];
}

/** Where a file or folder has such a name, the word alone may be naming that part of the product. */
const COMPONENT_PATHS = { bare: /(?:^|[/_-])revert(?:\.\w+$|\/)/i, weak: /undo(?!c)|roll_?back/i };
/** Tools write such files, and their values come and go as a matter of course. */
const DATA_PATH =
  /(?:^|\/)\.|\.(?:json[l5c]?|ndjson|ya?ml|toml|[ct]sv|txt|log|dat|db|sqlite3?|state|tfstate|xml|ini|svg|png)$/i;

/** The first commit that touched a file of such a name. */
function firstToTouch({ size, paths, path, changeStart }: History, pattern: RegExp): number {
  const named = paths.map((name) => pattern.test(name));
  const change = named.includes(true) ? path.findIndex((row) => named[row]) : -1;
  return change < 0 ? size : changeStart.findIndex((start) => start > change) - 1;
}

/** Version numbers, to-do lists, CI pins, skipped tests and whatever a bot writes go back and forth by themselves. */
function wordlessRevert(
  history: History,
  { roles, authors }: Known,
  commit: number,
  target: number,
): Revert | undefined {
  const { marks, paths, path, file, after } = history;
  if ((marks[commit] | marks[target]) & MARK.release || authors[commit] === AUTHOR.bot) return undefined;
  const changes = sharedChanges(history, commit, [target]);
  const restoresCode = changes.some(
    (change) => after[change] !== 0 && roles[file[change]] === 'production' && !DATA_PATH.test(paths[path[change]]),
  );
  const isMostOfCommit = changes.length * 2 >= changesOf(history, commit).length;
  return restoresCode && isMostOfCommit ? { commit, target, wordless: true, changes } : undefined;
}

function wordedRevert(history: History, commit: number, targets: number[], isClear: boolean): Revert | undefined {
  const shared = sharedChanges(history, commit, targets);
  // With no file in common the code has moved since, or the target is unknown: only clear words still count.
  const changes = shared.length === 0 && isClear ? changesOf(history, commit) : shared;
  return changes.length > 0 ? { commit, target: targets[0] ?? -1, wordless: false, changes } : undefined;
}

/** Every revert, ascending. Whether a commit is one depends on earlier rows alone. */
export function findReverts(history: History<Note>, known: Known): Revert[] {
  const inverses = findInverses(history);
  const findTargets = targetFinder(history);
  const componentSince = {
    bare: firstToTouch(history, COMPONENT_PATHS.bare),
    weak: firstToTouch(history, COMPONENT_PATHS.weak),
  };
  const reverts = new Map<number, Revert>();

  /** A change that only mentions a revert in passing is more than that revert. */
  const isOnlyRevert = (row: number) =>
    reverts.has(row) && (inverses.has(row) || history.notes.get(row)?.revert?.form !== 'loose');

  /** To undo a revert is to restore. A merge is a revert when all that it landed is. */
  const isRevert = (target: number) => {
    const landed = commitsOf(history, target).filter((row) => !isMerge(history, row));
    return isOnlyRevert(target) || (landed.length > 0 && landed.every(isOnlyRevert));
  };

  /** The title of a pull request speaks for its branch only when none of the branch's own commits does. */
  const speaksForBranch = (merge: number, wording: RevertWording | undefined) =>
    wording?.form === 'clear' &&
    commitsOf(history, merge).every((row) => row === merge || !(history.notes.get(row)?.revert || inverses.has(row)));

  const judge = (commit: number, wording: RevertWording | undefined): Revert | undefined => {
    if (wording?.form === 'restore' || (isMerge(history, commit) && !speaksForBranch(commit, wording)))
      return undefined;
    const named = wording ? findTargets(commit, wording) : [];
    const inverse = inverses.get(commit);
    const targets = (named.length > 0 || inverse === undefined ? named : [inverse]).filter((row) => !isRevert(row));
    if (targets.length === 0 && (named.length > 0 || inverse !== undefined)) return undefined;
    if (!wording) return wordlessRevert(history, known, commit, targets[0]);
    const { form } = wording;
    const isClear = form === 'clear' || (form !== 'loose' && commit < componentSince[form]);
    return wordedRevert(history, commit, targets, isClear);
  };

  const worded = [...history.notes].filter(([, note]) => note.revert).map(([commit]) => commit);
  for (const commit of Int32Array.from(new Set([...worded, ...inverses.keys()])).sort()) {
    const revert = judge(commit, history.notes.get(commit)?.revert);
    if (revert) reverts.set(commit, revert);
  }
  return withoutCopies(history, [...reverts.values()]).map((revert) => ({
    ...revert,
    changes: revertedFiles(history, revert.changes, known),
  }));
}
