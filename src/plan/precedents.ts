// The landed changes that are most like a task: by the words of their subjects, by what they did, and by where.
import { STATUSES } from '../facts/landed-changes.js';
import { isVersion, termIdsIn } from '../facts/terms.js';
import type { Engine } from '../git/engine.js';
import { folderOf } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import { dayOf } from '../signals/dates.js';
import { inverseOf, type Reverting, statedReverts } from './reverted.js';
import { best, rarity } from './scores.js';
import { tellingTerms } from './small-talk.js';
import type { Landed, Sources } from './sources.js';
import type { Task } from './task.js';
import type { PlannedFile, Precedent } from './types.js';

const MAX_PRECEDENTS = 3;
const MAX_REVERTED = 2;
/** So many of the likest are searched for a revert that does not say what it is. */
const SHORTLIST = 30;
/** From 0 to 1. A reverted change that is worded this much like the task is shown, whatever else is liker. */
const LEAST_LIKENESS = { precedent: 0.3, attempt: 0.55 };
/** What a word counts for that only names the new thing of one change, and so is in hardly any subject. */
const NOVELTY = { subjects: 2, worth: 0.3 };
/** What raises a change above another with the same words. */
const BONUS = { sameFiles: 0.4, sameVerb: 0.5, addsCode: 0.6, hasVersion: 0.4, recent: 1 };
/** After so many landed changes, being recent counts half. */
const RECENT = 1000;
/** A verb is looked for among so many first terms. */
const OPENING = 4;
/** A commit may claim any date, and a later one than this cannot be written. */
const LAST_DAY = Date.UTC(9999, 11, 31) / 1000;

/** Verbs that say the same of a change. Each stands for the first of its group. */
const VERBS = ['add new introduce implement create', 'drop remove delete', 'bump upgrade update'].map(termIdsIn);
const MEANINGS = new Map(VERBS.flatMap((ids) => ids.map((id) => [id, ids[0]] as const)));
/** What a convention puts before a subject, which a task seldom has. */
const LABELS = new Set(termIdsIn('feat feature chore'));

export interface Chosen {
  landed: Landed;
  revert: Reverting | undefined;
}

function meaningsOf(ids: readonly number[]): number[] {
  const meanings = ids.map((id) => MEANINGS.get(id) ?? id);
  return meanings.filter((id, at) => !LABELS.has(id) && meanings.indexOf(id) === at);
}

function titleOf({ terms }: Task): number[] {
  return meaningsOf(terms.filter((term) => term.isInTitle && !isVersion(term)).map(({ id }) => id));
}

function verbOf(meanings: readonly number[]): number | undefined {
  return meanings.slice(0, OPENING).find((id) => MEANINGS.has(id));
}

function versionIn(subject: string): string | undefined {
  return /(?<=^|\s)v?(\d+(?:\.\d+)*)\b/.exec(subject)?.[1];
}

export function isAddition(task: Task): boolean {
  return verbOf(titleOf(task)) === VERBS[0][0];
}

export function addedBy({ change, files }: Landed): string[] {
  return files.filter((_, at) => STATUSES[change.files[3 * at]] === 'added');
}

/** From 0 to 1: how much of the title a subject has, and how little else. `further` terms only count for it. */
function likenessTo(
  task: Task,
  subjects: readonly (readonly number[])[],
): (subject: readonly number[], novelty: number, further?: readonly number[]) => number {
  const counts = new Map<number, number>();
  for (const subject of subjects) for (const id of subject) counts.set(id, (counts.get(id) ?? 0) + 1);
  const title = titleOf(task);
  const telling = meaningsOf(tellingTerms(task).map(({ id }) => id)).filter((id) => title.includes(id));
  const inProse = new Set(task.terms.filter((term) => term.inProse > 0).map(({ id }) => id));
  return (subject, novelty, further = []) => {
    const shared = title.filter((id) => subject.includes(id) || further.includes(id));
    if (shared.length < Math.max(1, Math.min(2, title.length))) return 0;
    if (telling.length > 0 && !telling.some((id) => shared.includes(id))) return 0;
    const worthOf = (id: number): number => {
      const count = counts.get(id) ?? 0;
      return (1 + rarity(count, subjects.length)) * (count <= NOVELTY.subjects && !shared.includes(id) ? novelty : 1);
    };
    const sum = (ids: readonly number[]): number => ids.reduce((total, id) => total + worthOf(id), 0);
    const others = subject.filter((id) => !shared.includes(id));
    const explained = sum(shared) + sum(others.filter((id) => inProse.has(id))) / 2;
    return (sum(shared) / sum(title)) ** 0.7 * (explained / (sum(shared) + sum(others))) ** 0.3;
  };
}

/** From 0 to 1: how much of the plan's likelihood lies in a change's files, or at least beside them. */
function overlapOf({ files }: Landed, planned: readonly PlannedFile[]): number {
  const folders = new Set(files.map(folderOf));
  const total = planned.reduce((sum, { score }) => sum + score, 0) || 1;
  const within = ({ path, score }: PlannedFile): number =>
    score * (files.includes(path) ? 1 : folders.has(folderOf(path)) ? 0.3 : 0);
  return planned.reduce((sum, file) => sum + within(file), 0) / total;
}

export function choosePrecedents(task: Task, sources: Sources, planned: readonly PlannedFile[]): Chosen[] {
  const { landed, past, tree } = sources;
  const subjects = landed.map(({ message }) => meaningsOf(message.terms.slice(0, message.subjectTerms)));
  const [likenessOf, verb, adds] = [likenessTo(task, subjects), verbOf(titleOf(task)), isAddition(task)];
  const version = versionIn(task.title);
  const { undoing, stated } = statedReverts(landed);
  const termsOfFolder = remembered(termIdsIn);
  const scores = landed.map((one, age) => {
    if (undoing.has(one) || one.change.isBot || one.change.parents.length === 0) return 0;
    // "Add `str reverse`" does not say that it adds a command, but the folder of its new file does.
    const added = adds ? addedBy(one).filter((path) => tree.nameOf(path).role === 'production') : [];
    const likeness = likenessOf(subjects[age], NOVELTY.worth, added.map(folderOf).flatMap(termsOfFolder));
    if (likeness < LEAST_LIKENESS.precedent) return 0;
    const bonus =
      BONUS.sameFiles * overlapOf(one, planned) +
      BONUS.sameVerb * Number(verb !== undefined && verbOf(subjects[age]) === verb) +
      BONUS.addsCode * Number(added.length > 0) +
      BONUS.hasVersion * Number(version !== undefined && versionIn(one.message.subject) !== undefined) +
      BONUS.recent / (1 + age / RECENT);
    return likeness * (1 + bonus);
  });
  const likest = best(scores, SHORTLIST);

  const reverts = new Map(stated);
  for (const one of likest.map((age) => landed[age]).filter((one) => !stated.has(one))) {
    const inverse = inverseOf(one, past);
    const by = inverse && landed.find(({ change }) => change === inverse.stored);
    if (!by || undoing.has(by) || undoing.has(one)) continue;
    reverts.set(one, { commit: by.change.commit, subject: by.message.subject, reason: '' });
  }
  const attemptLikeness = landed.map((one, age) => {
    // That a move to another version failed long ago says nothing of this one.
    if (!reverts.has(one) || (age > RECENT && version && (versionIn(one.message.subject) ?? version) !== version))
      return 0;
    // A revert quotes the commit that it undoes, which may have been one of many on its branch.
    const quoted = /^Revert "(.+)"/.exec(stated.get(one)?.subject ?? '')?.[1] ?? '';
    const likeness = Math.max(likenessOf(subjects[age], 1), likenessOf(meaningsOf(termIdsIn(quoted)), 1));
    return likeness >= LEAST_LIKENESS.attempt ? likeness : 0;
  });
  const attempts = best(attemptLikeness, MAX_REVERTED);
  const standing = likest.filter((age) => !reverts.has(landed[age])).slice(0, MAX_PRECEDENTS - attempts.length);
  return [...standing, ...attempts]
    .sort((a, b) => scores[b] - scores[a])
    .map((age) => ({ landed: landed[age], revert: reverts.get(landed[age]) }));
}

/** The files come from git, since the cache has none for a wide change. */
export async function describePrecedents(chosen: readonly Chosen[], engine: Engine): Promise<Precedent[]> {
  const diffs = await engine.diff(
    chosen.map(({ landed: { change } }) => ({ oid: change.commit, parents: change.parents.slice(0, 1) })),
  );
  return chosen.map(({ landed: { change, message }, revert }, at) => ({
    commit: change.commit,
    date: dayOf(Math.min(change.time, LAST_DAY)),
    subject: message.subject,
    files: diffs[at].changes.map(({ path }) => path),
    revertedBy: revert?.commit ?? null,
    ...(revert && { revertReason: revert.reason || revert.subject }),
  }));
}
