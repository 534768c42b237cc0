// The numbers that the fitted model reads about a candidate. Refit the model after any change to them.
import type { Edit } from '../facts/edit.js';
import type { FileName } from '../facts/file-names.js';
import type { LandedChange } from '../facts/past.js';
import { isDefinition } from '../facts/words.js';
import { remembered } from '../model/remembered.js';
import type { Role } from '../signals/roles.js';
import { type Candidate, candidatesOf } from './candidates.js';
import type { Links, PairFeatures, Repo } from './links.js';
import { decay, Shares } from './shares.js';

/** The changes that show what is usual in this repository lately. */
const RECENT = 200;
const ROLES: readonly Role[] = [
  'production',
  'test',
  'docs',
  'config',
  'manifest',
  'generated',
  'changelog',
  'lockfile',
];

export interface Described extends Candidate {
  /** In the order of `featureNames`. */
  features: number[];
  featureNames(): string[];
}

function greatestOf([first, ...others]: readonly PairFeatures[]): number[] {
  const greatest = Object.values(first);
  for (const values of others.map((pair) => Object.values(pair))) {
    for (let at = 0; at < values.length; at++) if (values[at] > greatest[at]) greatest[at] = values[at];
  }
  return greatest;
}

/** The past changes that overlap this one, weighed by how much. */
function overlapping(change: readonly Links[], { past }: Repo): Shares {
  const overlap = new Map<LandedChange, number>();
  for (const { changed } of change) {
    for (const [age, landed] of past.of(changed.name.path).entries())
      overlap.set(landed, (overlap.get(landed) ?? 0) + decay(age, 48));
  }
  return new Shares(
    overlap.keys(),
    (_, landed) => ((overlap.get(landed) ?? 0) / change.length) ** 2,
    change.length + 2,
  );
}

/** The share of some changes that had one file only, and by role, that had a file of it besides `own`. */
function habitsOf(changes: readonly LandedChange[], own: string, { nameOf }: Repo) {
  const share = (test: (change: LandedChange) => boolean): number => changes.filter(test).length / (changes.length + 1);
  const has = (role: Role) => (change: LandedChange) =>
    change.files.some((path) => path !== own && nameOf(path).role === role);
  return { alone: share(({ files }) => files.length === 1), withRole: remembered((role: Role) => share(has(role))) };
}

/** A function that finds and describes the candidates of any change to this repository. */
export function describer(repo: Repo): (change: readonly Links[], isOutside: (path: string) => boolean) => Described[] {
  const { past, base, nameOf } = repo;
  const busy = new Shares(past.changes.slice(0, RECENT), (age) => decay(age, 50));
  const usual = habitsOf(past.changes.slice(0, RECENT), '', repo);
  const habits = remembered((path: string) => habitsOf(past.of(path).slice(0, 32), path, repo));
  const defining = remembered(
    (path: string) => base.hashesOf(path).filter(isDefinition).length / (base.hashesOf(path).length + 1),
  );

  return (change, isOutside) => {
    const together = overlapping(change, repo);
    const candidates = candidatesOf(change, together, busy, isOutside);
    const count = (test: (name: FileName) => boolean): number =>
      change.filter(({ changed }) => test(changed.name)).length;
    const total = (measure: (edit: Edit) => number, role?: Role): number =>
      change.reduce(
        (sum, { changed: { edit, name } }) => sum + (edit && name.role === (role ?? name.role) ? measure(edit) : 0),
        0,
      );
    const ofChange = {
      files: change.length,
      newFiles: change.filter(({ changed }) => changed.file.status === 'added').length,
      sourceFiles: count(({ role }) => role === 'production'),
      testFiles: count(({ role }) => role === 'test'),
      codeLines: total(({ code }) => code),
      sourceBranches: total(({ branches }) => branches, 'production'),
      sourceGrowth: total(({ added, removed }) => added - removed, 'production'),
      overlapTotal: together.total,
      usuallyAlone: usual.alone,
    };
    const best = remembered(({ causes, path }: Candidate) => Math.max(...causes.map((links) => links.to(path).topic)));
    return candidates.map((candidate, rank) => {
      const { path, causes, roughScore } = candidate;
      const [name, pairs] = [nameOf(path), causes.map((links) => links.to(path))];
      const [{ changed: cause, byHistory }] = causes;
      const words = [...(cause.edit?.changedWords.values() ?? [])];
      const sum = (key: keyof PairFeatures): number => pairs.reduce((all, pair) => all + pair[key], 0);
      const rivals = candidates.filter((other) => nameOf(other.path).role === name.role);
      const own = {
        roughScore,
        rank,
        ahead: roughScore - (candidates[rank === 0 ? 1 : 0]?.roughScore ?? 0),
        shareInRole: roughScore ** 2 / rivals.reduce((all, other) => all + other.roughScore ** 2, 0.01),
        rankInRole: rivals.indexOf(candidate),
        topicLead: best(candidate) / Math.max(0.01, ...rivals.map(best)),
        topicSum: sum('topic'),
        strengthSum: sum('strength'),
        sameSizeMean: sum('sameSize') / pairs.length,
        droppedWordsSum: sum('droppedWords'),
        editedWordsSum: sum('editedWords'),
        nearWordsSum: sum('nearWords'),
        lostLinesSum: sum('lostLines'),
        nearLinesSum: sum('nearLines'),
        overlap: together.bound(path),
        overlapShare: together.share(path),
        sameRoleFiles: count(({ role }) => role === name.role),
        sameEndingFiles: count(({ ending }) => ending === name.ending),
        sameFolderFiles: count(({ folder }) => folder === name.folder),
        causeRole: ROLES.indexOf(cause.name.role),
        causeAdded: cause.edit?.added ?? 5,
        causeRemoved: cause.edit?.removed ?? 5,
        causeLogic: cause.edit?.logic ?? 0,
        causeVariety: words.filter(({ gain }) => gain !== 0).length / ((cause.edit?.blocks.length ?? 0) + 1),
        causeNewWords: words.filter(({ gain }) => gain > 0).length / (words.length + 1),
        causeChanges: byHistory.all.total,
        causeSimilarEdits: byHistory.sameWords.total,
        causeAlone: habits(cause.name.path).alone,
        causeWithRole: habits(cause.name.path).withRole(name.role),
        role: ROLES.indexOf(name.role),
        busy: busy.share(path),
        idle: Math.log1p(past.of(path)[0]?.age ?? 2 * past.changes.length),
        changes: past.of(path).length,
        alone: habits(path).alone,
        defining: defining(path),
        size: base.hashesOf(path).length,
        usuallyWithRole: usual.withRole(name.role),
      };
      const features = greatestOf(pairs).concat(Object.values(ofChange), Object.values(own));
      return { ...candidate, features, featureNames: () => [pairs[0], ofChange, own].flatMap(Object.keys) };
    });
  };
}
