import { type ChangedFile, editedPaths } from '../change/change-set.js';
import type { Facts, History } from '../facts/facts.js';
import { inside } from '../facts/file-names.js';
import { type LandedChange, tally } from '../facts/past.js';
import { isTestOf, roleByName } from '../facts/roles.js';
import type { Tree } from '../facts/tree.js';
import { isInManual } from '../model/evidence.js';
import { baseName, folderOf } from '../model/path.js';
import { commitsOf, type NewFileReason } from '../model/reasons.js';
import { remembered, rememberedWeakly } from '../model/remembered.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { isRule, kindsOf, LAST_ADDITIONS } from '../signals/new-file-rules.js';
import { type Found, rule } from './rule.js';

/** Such a file lists those beside it, or the folders below it. */
const INDEX = /^(?:index\.\w+|mod\.rs|__init__\.py|Makefile(?:\.\w+)?|CMakeLists\.txt|meson\.build|BUILD(?:\.bazel)?)$/;

const SURE = { count: 6, score: 0.4 };

function found(path: string, partner: string, reason: Omit<NewFileReason, 'kind' | 'path'>): Found {
  const score = reason.count === undefined ? 1 : rounded(wilsonLowerBound(reason.count, reason.of ?? 0));
  const fix = reason.commit && { fix: { commit: reason.commit } };
  return { path, partner, score, reasons: [{ kind: 'new-file', path, ...reason }], ...fix };
}

/** The same file each time, counted since that file has existed. */
export function fixedPartners({ path }: Pick<ChangedFile, 'path'>, { past }: Pick<History, 'past'>): Found[] {
  return kindsOf(path).flatMap((glob) => {
    const additions = past.adding(glob).slice(0, LAST_ADDITIONS);
    const partners = new Set(additions.slice(0, 3).flatMap((change) => change.filesThatWere('modified')));
    return [...partners].flatMap((partner) => {
      const record = tally(past.sinceAdded(partner, additions), (change) => change.has(partner));
      return isRule(record) ? [found(path, partner, { glob, source: 'mined', ...record })] : [];
    });
  });
}

const indexesIn = rememberedWeakly((tree: Tree) =>
  remembered((folder: string) =>
    tree.inFolder(folder).filter((path) => INDEX.test(baseName(path)) && tree.base.files.has(path)),
  ),
);

/** The index beside each new file with this ending, whichever folder that was in. */
function indexBeside({ path }: ChangedFile, { history, tree }: Facts): Found[] {
  if (!history || !tree) return [];
  const { ending, role, folder } = tree.nameOf(path);
  return indexesIn(tree)(folder).flatMap((partner) => {
    const indexOf = (other: string): string => inside(folderOf(other), baseName(partner));
    const isAlike = (other: string): boolean =>
      other.endsWith(`.${ending}`) &&
      other !== indexOf(other) &&
      tree.has(indexOf(other)) &&
      tree.nameOf(other).role === role;
    const indexesOf = (change: LandedChange): string[] =>
      change
        .filesThatWere('added')
        .filter(isAlike)
        .map(indexOf)
        .filter((index) => history.past.sinceAdded(index, [change]).length > 0);
    const additions = history.past.where(
      `${role} ${ending} ${baseName(partner)}`,
      (change) => indexesOf(change).length > 0,
    );
    const record = tally(additions.slice(0, LAST_ADDITIONS), (change) =>
      indexesOf(change).some((index) => change.has(index)),
    );
    return isRule(record) ? [found(path, partner, { glob: `**/*.${ending}`, source: 'mined', ...record })] : [];
  });
}

/** A short or broken record is not enough where the score doubts it. */
function isDoubted({ path, partner, reasons = [] }: Found, { ranking }: Facts): boolean {
  const { count = 0, of = 0 } = reasons[0] as NewFileReason;
  if ((count >= of && count >= SURE.count) || !ranking?.causes.some((cause) => cause.path === path)) return false;
  const suggestions = ranking.suggestions();
  return suggestions.length > 0 && (suggestions.find((one) => one.path === partner)?.score ?? 0) < SURE.score;
}

export const newFileRule = rule({
  code: 'new-file-rule',
  evidence: 'habit',
  severity: 'warn',
  summary: 'A file is added without the file that changes when one of its kind is added, such as a registry.',
  remedy: 'Add the new file there too.',
  needs: [],
  find(facts) {
    const { change, recorded, history, tree } = facts;
    const added = change.files.filter(({ status }) => status === 'added');
    const edited = added.length > 0 ? editedPaths(change) : new Map();
    return added.flatMap((file) => {
      const { path } = file;
      // A shallow clone knows less than the artifact does.
      const isKnown = (glob: string): boolean => history !== undefined && history.past.adding(glob).length >= 5;
      const stored = recorded.newFileRules(path).filter((one) => isInManual(one) || !isKnown(one.glob));
      const all = [
        ...stored.map(({ partner, strength: _, commits, ...reason }) =>
          found(path, partner, { ...reason, ...commitsOf(commits) }),
        ),
        ...(history ? [...fixedPartners(file, history), ...indexBeside(file, facts)] : []),
      ];
      const isOwed = ({ partner, reasons = [] }: Found): boolean =>
        isInManual(reasons[0] as NewFileReason) ||
        !(
          isTestOf(path, partner as string) ||
          roleByName(partner as string) === 'lockfile' ||
          tree?.mayHold(partner as string, baseName(path)) ||
          isDoubted({ path, partner, reasons }, facts)
        );
      return all.filter((one) => !edited.has(one.partner as string) && isOwed(one));
    });
  },
});
