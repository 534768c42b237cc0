// The incidents that messages tell of.
import { firstParent, type History, isMerge } from '../history/table.js';
import { AUTHOR } from './authorship.js';
import { changesIn, commitsOf, withoutCopies } from './changes.js';
import { fixedFiles, type Known } from './marked-files.js';
import type { Note } from './messages/message.js';

export interface Incident {
  commit: number;
  /** A short plain reason, such as "hotfix", "CVE-2026-1234" or "regression from 1a2b3c4d". */
  label: string;
  /** Only the name of a branch says so. */
  weak?: true;
  /** The change rows that count, one for each production file. For a merge they are those of the merged branch. */
  changes: number[];
}

function mergedTip({ parentStart, parents }: History, merge: number): number {
  return parents[parentStart[merge] + 1];
}

/**
 * A hotfix branches from the main branch and is merged into `develop` as well, where it brings the main branch's
 * commits along. Its own commits are the run at its tip that none of the branches that it was merged into had.
 */
function hotfixCommits(history: History<Note>, merge: number, merges: readonly number[]): number[] {
  const { ancestry, pull, notes } = history;
  // With only the merge into `develop` to go by, nothing shows where the hotfix began.
  const limit = merges.every((other) => notes.get(other)?.hotfix === 'intoDevelop') ? 1 : Number.POSITIVE_INFINITY;
  const own: number[] = [];
  for (
    let commit = mergedTip(history, merge);
    commit >= 0 && own.length < limit;
    commit = firstParent(history, commit)
  ) {
    if (merges.some((other) => ancestry.contains(firstParent(history, other), commit))) break;
    if (own.length > 0 && (pull[commit] !== 0 || notes.get(commit)?.hotfix)) break;
    if (!isMerge(history, commit)) own.push(commit);
  }
  return own.reverse();
}

/** Ascending. */
export function findIncidents(history: History<Note>, known: Known): Incident[] {
  const { notes } = history;
  const mergesByTip = new Map<number, number[]>();
  for (const [commit, { hotfix }] of notes) {
    if (!hotfix || !isMerge(history, commit)) continue;
    const tip = mergedTip(history, commit);
    mergesByTip.set(tip, [...(mergesByTip.get(tip) ?? []), commit]);
  }

  const incidents: Incident[] = [];
  for (const [commit, { incident, hotfix }] of notes) {
    if (incident === undefined && hotfix === undefined) continue;
    const merged = isMerge(history, commit);
    const merges = merged && hotfix ? mergesByTip.get(mergedTip(history, commit)) : undefined;
    const landed = merges ? hotfixCommits(history, commit, merges) : commitsOf(history, commit);
    // A merge speaks for its branch only when none of the branch's own commits does.
    if (landed.some((row) => row !== commit && notes.get(row)?.incident !== undefined)) continue;
    // A bot may merge people's work, so it is the authors of the changes who count.
    const byPeople = landed.filter((row) => known.authors[row] !== AUTHOR.bot);
    const changes = fixedFiles(history, changesIn(history, byPeople), known);
    if (changes.length === 0) continue;
    incidents.push(
      incident ? { commit, label: incident, changes } : { commit, label: 'hotfix branch', weak: true, changes },
    );
  }
  incidents.sort((a, b) => a.commit - b.commit);
  return withoutCopies(history, incidents);
}
