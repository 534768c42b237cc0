// Which landed changes were taken back, and by what.
import { isOnBranch, type StatedRevert } from '../facts/landed-messages.js';
import type { LandedChange, Past } from '../facts/past.js';
import type { Landed } from './sources.js';

export interface Reverting {
  commit: string;
  subject: string;
  reason: string;
}

export interface Reverts {
  /** The changes that only take another back. */
  undoing: ReadonlySet<Landed>;
  /** By the change that was taken back, the commit that says so. */
  stated: ReadonlyMap<Landed, Reverting>;
}

/** By id, then pull request, then subject. The last two are ambiguous, so they need a file in common where files are known. */
function targetsOf({ ids, pulls, subjects }: StatedRevert, by: Landed, earlier: readonly Landed[]): Landed[] {
  const isRelated = ({ files }: Landed): boolean =>
    files.length === 0 || by.files.length === 0 || files.some((path) => by.files.includes(path));
  const first = (test: (one: Landed) => boolean): Landed | [] => earlier.find(test) ?? [];
  // A branch that takes back its own commit has landed neither.
  if (ids.some((id) => isOnBranch(by.message, id))) return [];
  const searches = [
    () => ids.flatMap((id) => first((one) => one.change.commit.startsWith(id) || isOnBranch(one.message, id))),
    () => pulls.flatMap((pull) => first((one) => one.message.pull === pull && isRelated(one))),
    () => subjects.flatMap((key) => first((one) => one.message.subjectKey === key && isRelated(one))),
  ];
  return searches.reduce((found: Landed[], search) => (found.length > 0 ? found : search()), []);
}

/** `landed` is newest first. */
export function statedReverts(landed: readonly Landed[]): Reverts {
  const [undoing, stated] = [new Set<Landed>(), new Map<Landed, Reverting>()];
  for (let age = landed.length - 1; age >= 0; age--) {
    const by = landed[age];
    for (const revert of by.message.reverts ?? []) {
      // To undo a revert is to restore.
      const targets = targetsOf(revert, by, landed.slice(age + 1)).filter((target) => !undoing.has(target));
      if (targets.length > 0 && revert.subject === by.message.subject && revert.form !== 'loose') undoing.add(by);
      for (const target of targets) if (!stated.has(target)) stated.set(target, revert);
    }
  }
  return { undoing, stated };
}

/** The later change that put every file of this one back as it was, whatever its message says. */
export function inverseOf({ change, files }: Landed, past: Past): LandedChange | undefined {
  const changes = past.of(files[0]);
  const own = changes.find(({ stored }) => stored === change);
  if (!own) return undefined;
  const undoes = (later: LandedChange, path: string): boolean =>
    later.has(path) && later.blobsOf(path).join() === own.blobsOf(path).reverse().join();
  return changes.findLast((later) => later.age < own.age && files.every((path) => undoes(later, path)));
}
