import { type ChangedFile, editedPaths, namesOf } from '../change/change-set.js';
import { textsOf } from '../change/edit.js';
import type { EditedFile, Facts, Having } from '../facts/facts.js';
import { isHeader, languageOf } from '../facts/file-names.js';
import { COUNTED, isSource } from '../facts/habits.js';
import { currentPartners } from '../facts/pairs.js';
import { tally } from '../facts/past.js';
import { isRepeated, pairReason } from '../facts/recorded.js';
import { isTestOf, roleByName } from '../facts/roles.js';
import { wordHash } from '../facts/words.js';
import { isInManual, type Partner } from '../model/evidence.js';
import { groupedBy } from '../model/grouped.js';
import { baseName } from '../model/path.js';
import type { Commits, CommonReason, Tally } from '../model/reasons.js';
import { remembered } from '../model/remembered.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { isHabit, LEAST_COUNT } from './habit.js';
import { type Found, rule } from './rule.js';

/** The separate landed changes that a denial rests on, at the least. */
const LEAST_TO_DENY = 4;
/** After this many changes, a file that does not name a partner is evidence against it. */
const ESTABLISHED = 20;
/** With fewer landed changes at hand, as in a shallow clone, the artifact may know better. */
const LEAST_TO_RECOUNT = 200;
const MAX_ASKED = 5;
/** A partner that came with every one of at least so many changes needs less of a score, and in a short history none. */
const UNBROKEN = 6;
const UNBROKEN_SCORE = 0.35;
/** Unless most of them were wider than this: such files only lie in the way of the same sweeps. */
const FEW_FILES = 6;
/** Four of four reach this strength, and so do 14 of 20. The score must agree. */
const HABIT = { strength: 0.55, score: 0.6 };
/** Manifests change together at releases and in sweeps of dependencies, and a test follows code without leading it. */
const SELDOM = { leading: ['test', 'manifest', 'changelog', 'lockfile', 'generated'], following: ['manifest'] };

/** A lockfile has a rule of its own, which reads it. */
function mayAskFor({ path, status, isCosmetic }: ChangedFile, partner: string): boolean {
  return (
    !(isCosmetic && status === 'modified') &&
    !isTestOf(path, partner) &&
    !(/lock|\.sum$|shrinkwrap/.test(partner) && roleByName(partner) === 'lockfile')
  );
}

/** Whether a partner's edit is one for show. A move is not, if the file moves with it or its edit follows the move. */
function isForShow(partner: ChangedFile, file: ChangedFile): boolean {
  if (!partner.isCosmetic || partner.from === undefined) return partner.isCosmetic === true;
  const stem = baseName(partner.path).replace(/(?<=.)\..*/, '');
  const { before = '', after = stem } = textsOf(file) ?? {};
  return file.status !== 'renamed' && !after.split('\n').some((line) => line.includes(stem) && !before.includes(line));
}

/** Halfway between the partner's greatest strength and its mean, so that one file of a broad change cannot ask alone. */
function supportOf(partner: string, { change, recorded }: Facts): number {
  const votes = change.files.flatMap(namesOf).flatMap((path) => {
    const partners = recorded.partners(path).filter((one) => one.count !== undefined);
    const vote = partners.find((one) => one.path === partner && isRepeated(one))?.strength ?? 0;
    return vote > 0 || (partners.length > 0 && (recorded.changeCount(path) ?? 0) >= ESTABLISHED) ? [vote] : [];
  });
  return rounded((Math.max(...votes) + votes.reduce((sum, vote) => sum + vote, 0) / votes.length) / 2);
}

/** It rests on the pair alone, so that no other edit can water it down. */
function isDenied(path: string, partner: Partner, { thresholds, history }: Facts): boolean {
  const { count = 0, separate = count, tooling, strength } = partner;
  if (tooling || strength < thresholds.deny || separate < LEAST_TO_DENY) return false;
  const landed = history?.past.of(path).slice(0, COUNTED) ?? [];
  const shared = landed.filter((change) => change.has(partner.path)).length;
  const isDropped = landed.length > 1 && landed.slice(0, 2).every((change) => !change.has(partner.path));
  return !isDropped && !(history?.past.hasSeenAdded(path) && shared < LEAST_TO_DENY);
}

/** Whether the edit can concern the partner at all. An edit inside a function does not concern its header. */
function concerns({ file, name, edit }: EditedFile, partner: string, { tree, history }: Facts): boolean {
  if (isHeader(partner) && name.language === 'c' && !isHeader(name.path)) {
    const isCalledElsewhere = (word: string): boolean => tree?.holding(word).some((path) => path !== file.path) ?? true;
    return [...edit.changedWords.values()].some(
      ({ text, defined, block }) =>
        defined === 'declaration' &&
        !block.added.some((line) => line.startsWith('static') && line.includes(text)) &&
        isCalledElsewhere(text),
    );
  }
  const places = edit.blocks.flatMap(({ place }) => (place === undefined ? [] : wordHash(place)));
  const edits = history?.editsOf(name.path) ?? [];
  const here =
    history?.past.of(name.path).filter((_, age) => edits[age]?.places.some((place) => places.includes(place))) ?? [];
  // A function may be edited for the first time. The sections of a manifest have nothing to do with each other.
  const isUntried = edits.length === 0 || (name.role !== 'manifest' && here.length < 2);
  return places.length < edit.blocks.length || isUntried || here.some((change) => change.has(partner));
}

/** What people wrote down, the denials, and where no more is known, the artifact's own warnings. */
function fromRecord(facts: Facts, edited: ReadonlyMap<string, ChangedFile>): Found[] {
  const { change, recorded, thresholds, edits, history } = facts;
  const support = remembered((partner: string) => supportOf(partner, facts));
  return change.files.flatMap((given) =>
    namesOf(given).flatMap((path) => {
      const file = edited.get(path) ?? given;
      const fragility = recorded.fragility(path);
      const isArmed = fragility?.tier === 'OBSERVED' && !fragility.weak;
      const read = edits?.find((one) => one.file === file);
      const isRecounted =
        read &&
        history &&
        (history.past.of(path).length >= UNBROKEN || history.past.changes.length >= LEAST_TO_RECOUNT);
      return currentPartners(path, facts).flatMap((partner): Found[] => {
        const [isWritten, other] = [isInManual(partner), edited.get(partner.path)];
        const isDenial = isArmed && (isWritten || isDenied(path, partner, facts));
        const isWarning =
          isWritten ||
          (!(isRecounted && partner.source === 'mined') &&
            isRepeated(partner) &&
            partner.strength >= thresholds.warn &&
            support(partner.path) >= thresholds.warn);
        if (!(isDenial || isWarning) || (other && !(isDenial && isForShow(other, file)))) return [];
        if (!isWritten && (!mayAskFor(file, partner.path) || (read && !concerns(read, partner.path, facts)))) return [];
        const reasons = [
          ...(other ? [{ kind: 'cosmetic-edit', path: other.path } as const] : []),
          pairReason(path, partner, recorded),
        ];
        return [
          {
            path,
            partner: other?.path ?? partner.path,
            severity: isDenial && !other?.from ? 'deny' : 'warn',
            score: partner.strength,
            reasons,
          },
        ];
      });
    }),
  );
}

/** Release notes have a rule of their own, and a changed declaration has `leftover-signature`. */
function mayBeHabit(edited: EditedFile, partner: string, facts: Facts): boolean {
  const [{ name }, role] = [edited, roleByName(partner)];
  const isOthers = (role === 'changelog' && isSource(name)) || (isHeader(name.path) && languageOf(partner) === 'c');
  const isRoutine = (SELDOM.leading.includes(name.role) && role !== 'changelog') || SELDOM.following.includes(role);
  return !isOthers && !isRoutine && mayAskFor(edited.file, partner) && concerns(edited, partner, facts);
}

function isFirm(reasons: readonly CommonReason[]): boolean {
  const { kind, count = 0, of = 0 } = reasons.at(-1) as Partial<Tally> & { kind: string };
  return kind !== 'new-file' && isHabit({ count, of }, HABIT.strength);
}

function fromUnbroken(facts: Having<'history'>, edited: ReadonlyMap<string, ChangedFile>): Found[] {
  const { history, edits = [], ranking } = facts;
  const isBorneOut = (partner: string): boolean =>
    history.past.changes.length < LEAST_TO_RECOUNT ||
    (ranking?.suggestions() ?? []).some(({ path, score }) => path === partner && score >= UNBROKEN_SCORE);
  return edits.flatMap((read) => {
    const [{ path }, own] = [read.file, history.past.of(read.name.path).slice(0, COUNTED)];
    const isSwept = 2 * own.filter(({ files }) => files.length > FEW_FILES).length > own.length;
    return (own.length < UNBROKEN || isSwept ? [] : own[0].files).flatMap((partner): Found[] => {
      const { of, ...record } = tally(own, (change) => change.has(partner));
      if (
        record.count < of ||
        edited.has(partner) ||
        partner === read.name.path ||
        !mayBeHabit(read, partner, facts) ||
        !isBorneOut(partner)
      )
        return [];
      const strength = rounded(wilsonLowerBound(of, of));
      const reason = {
        kind: 'co-change',
        path,
        source: 'mined',
        strength,
        tooling: false,
        recent: true,
        ...record,
        changeCount: of,
      } as const;
      return [{ path, partner, score: strength, reasons: [reason], fix: { commit: record.commit } }];
    });
  });
}

/** Whether some file outside the change has a record that could make a habit, which spares most changes the ranking. */
function hasFirmPartner(
  read: EditedFile,
  edited: ReadonlyMap<string, ChangedFile>,
  facts: Having<'history' | 'ranking'>,
): boolean {
  const met = groupedBy(
    facts.history.past.of(read.name.path).flatMap(({ files }) => files),
    (path) => path,
  );
  return [...met].some(
    ([partner, { length }]) =>
      length >= LEAST_COUNT &&
      !edited.has(partner) &&
      mayBeHabit(read, partner, facts) &&
      facts.ranking.recordsOf(read.file, partner).some((record) => isHabit(record, HABIT.strength)),
  );
}

/** The score chooses among habits. Only the setting `warnThreshold` lets it speak without one. */
async function fromSuggestions(facts: Having<'history'>, edited: ReadonlyMap<string, ChangedFile>): Promise<Found[]> {
  const { ranking, edits = [], settings } = facts;
  const { warnThreshold = Number.POSITIVE_INFINITY } = settings;
  if (!ranking) return [];
  const mayLead = (read: EditedFile): boolean =>
    ranking.causes.includes(read.file) && hasFirmPartner(read, edited, { ...facts, ranking });
  if (settings.warnThreshold === undefined && !edits.some(mayLead)) return [];
  const found: Found[] = [];
  for (const { path: partner, score, cause, reasons: explain } of ranking.suggestions().slice(0, MAX_ASKED)) {
    if (score < Math.min(HABIT.score, warnThreshold) || !mayAskFor(cause, partner)) continue;
    const [read, reasons] = [edits.find(({ file }) => file === cause), await explain()];
    const { commit } = reasons.at(-1) as Commits;
    if (score >= warnThreshold || (read && isFirm(reasons) && mayBeHabit(read, partner, facts)))
      found.push({ path: cause.path, partner, score: rounded(score), reasons, fix: commit ? { commit } : undefined });
  }
  return found;
}

async function withHistory(facts: Having<'history'>, edited: ReadonlyMap<string, ChangedFile>): Promise<Found[]> {
  const found: Found[] = [];
  const habits: Found[] = [];
  for (const one of [...fromUnbroken(facts, edited), ...(await fromSuggestions(facts, edited))])
    if (!(await facts.history.earlierWork(one.path)).includes(one.partner as string)) habits.push(one);
  for (const one of [...fromRecord(facts, edited), ...habits]) {
    const file = edited.get(one.path);
    const undone = file && (await facts.history.undoneBy(file));
    if (!undone || undone.includes(one.partner as string)) found.push(one);
  }
  return found;
}

export const omittedPartner = rule({
  code: 'omitted-partner',
  evidence: 'habit',
  severity: 'warn',
  summary: 'A file changes without a partner that nearly always changes with it.',
  remedy: 'Make the matching change in the partner.',
  needs: [],
  find(facts) {
    const { history, change } = facts;
    return history ? withHistory({ ...facts, history }, editedPaths(change)) : fromRecord(facts, editedPaths(change));
  },
});
