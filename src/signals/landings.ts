// Which landed change each commit belongs to. A merged pull request is one piece of evidence, however many commits it has.
import { type CommitTable, firstParent } from '../history/table.js';
import { rememberedWeakly } from '../model/remembered.js';

/** By commit, the first-parent commit that brought it in. In landing order, that is the next one. */
export const landingsOf = rememberedWeakly((table: CommitTable): Int32Array => {
  const landings = new Int32Array(table.size);
  for (let commit = table.size - 1; commit >= 0; commit = firstParent(table, commit))
    landings.fill(commit, firstParent(table, commit) + 1, commit + 1);
  return landings;
});

export function separateChanges(table: CommitTable, commits: readonly number[]): number {
  const landings = landingsOf(table);
  return new Set(commits.map((commit) => landings[commit])).size;
}
