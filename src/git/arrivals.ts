// Other people's commits that HEAD came to without a merge commit: by a pull, a rebase or a switch of branch.
import { askGit, type GitOptions, gitText } from './process.js';

const MAX_ENTRIES = 200;
const MAX_ARRIVALS = 5;
const ENTRY = /^(\w+) (\d+) HEAD@\{(\d+)\} (.*)$/gm;
const ARRIVAL = /^checkout: |^(?:pull|merge)\b.*: Fast-forward|^(?:pull|rebase)\b.*\(start\): /;
const OWN_WORK = /^(?:commit|cherry-pick|revert|am)\b/;

/** Those that `tip` still builds on, by the reflog since `time`, in seconds, when HEAD was at `base`. */
export async function arrivalsSince(base: string, tip: string, time: number, options: GitOptions): Promise<string[]> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H %ct %gd %gs'];
  const reflog = await gitText(['log', '--walk-reflogs', `-${MAX_ENTRIES}`, ...format, 'HEAD', '--'], options);
  const entries = [...reflog.matchAll(ENTRY)]
    .filter(([, , , moved]) => Number(moved) >= Math.floor(time))
    .map(([, commit, made, , how]) => ({ commit, how, isOld: Number(made) < Math.floor(time) }));
  const holds = async (commit: string, ancestor: string): Promise<boolean> =>
    (await askGit(['merge-base', '--is-ancestor', ancestor, commit], options)) !== undefined;
  const own = entries.filter(({ commit, how }) => OWN_WORK.test(how) && commit !== base);
  // A new commit that was not pulled may be the same person's, from another worktree.
  const candidates = entries.filter(({ how, isOld }) => ARRIVAL.test(how) && (isOld || how.startsWith('pull')));
  const arrivals: string[] = [];
  for (const commit of [...new Set(candidates.map((entry) => entry.commit))].slice(0, MAX_ARRIVALS)) {
    const wasOnlyVisited = !(await holds(tip, commit)) || ((await holds(base, commit)) && (await holds(tip, base)));
    let isForeign = !wasOnlyVisited;
    for (const work of own) isForeign &&= !(await holds(commit, work.commit));
    if (isForeign) arrivals.push(commit);
  }
  return arrivals;
}
