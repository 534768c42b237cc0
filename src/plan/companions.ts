// What follows a plan's first files. The gate counts these habits once there is an edit; here they are counted before.
import { commonest, hasTest, isNote, isRelease, isSource, newestOf, notePlacesOf } from '../facts/habits.js';
import type { Lookup } from '../facts/lookup.js';
import { type LandedChange, tally } from '../facts/past.js';
import { SOURCE_WORDS } from '../gate/wording.js';
import { isInManual } from '../model/evidence.js';
import { groupedBy } from '../model/grouped.js';
import { baseName, folderOf } from '../model/path.js';
import type { NewFileReason, Tally } from '../model/reasons.js';
import { wilsonLowerBound } from '../model/statistics.js';
import { counted } from '../model/text.js';
import { collectionsOf, commandFor, isMade } from '../rules/missing-companion.js';
import { fixedPartners } from '../rules/new-file-rule.js';
import type { Settings } from '../settings/settings.js';
import { addedBy, type Chosen, isAddition } from './precedents.js';
import { withCommits } from './reasons.js';
import type { Sources } from './sources.js';
import type { Task } from './task.js';
import type { Companion, PlannedFile, PlanReason } from './types.js';

const MAX_COMPANIONS = 8;
/** The first files that are followed: no more than so many, each with at least this share of the first one's score. */
const LEADING = { most: 3, share: 0.4 };
/** Two of two reach this, and so do 10 of 20. It is below the gate's, since a plan interrupts nobody. */
const STRENGTH = 0.35;

interface Known {
  task: Task;
  files: readonly PlannedFile[];
  precedents: readonly Chosen[];
  sources: Sources;
  settings: Settings;
  lookup: Lookup | undefined;
}

type Follower = [path: string, reason: PlanReason];

function isHabit({ count, of }: Tally): boolean {
  return count >= 2 && wilsonLowerBound(count, of) >= STRENGTH;
}

function byHabit(kind: PlanReason['kind'], path: string, { count, of, commits }: Tally, had: string): PlanReason {
  return withCommits(
    { kind, text: `${count} of the last ${counted(of, 'change')} to ${baseName(path)} ${had}` },
    commits,
  );
}

/** The test that its changes came with most, or else the nearest one of its name. */
function testOf(path: string, changes: readonly LandedChange[], { tree }: Sources): Follower[] {
  const { nameOf } = tree;
  if (!isSource(nameOf(path))) return [];
  const isTest = (other: string): boolean => tree.has(other) && nameOf(other).role === 'test';
  const record = tally(changes, ({ files }) => hasTest(files, nameOf));
  const tests = changes.flatMap(({ files }) => files.filter(isTest));
  const namesakes = tree.withStem(nameOf(path).stem).filter((other) => isTest(other) && nameOf(other).language);
  const named = commonest(tests.filter((test) => namesakes.includes(test)));
  const usual = named ?? commonest(tests);
  if (usual && isHabit(record)) {
    // Where each change brings a test of its own, the folder is what they share.
    const isShared = named || tests.filter((test) => test === usual).length > 1;
    const folder = commonest(tests.map(folderOf));
    return [[isShared || !folder ? usual : `${folder}/`, byHabit('test', path, record, 'came with a test')]];
  }
  const namesake = named ?? (namesakes.length === 1 ? namesakes[0] : undefined);
  return namesake ? [[namesake, { kind: 'test', text: `a test that is named after ${baseName(path)}` }]] : [];
}

function noteOf(path: string, changes: readonly LandedChange[], { tree }: Sources): Follower[] {
  const placesOf = (change: LandedChange): string[] => notePlacesOf(change, tree.nameOf);
  const record = tally(changes, (change) => placesOf(change).length > 0);
  const place = commonest(
    changes
      .slice(0, 8)
      .flatMap(placesOf)
      .filter((one) => one.endsWith('/') || tree.has(one)),
  );
  return place && isHabit(record) ? [[place, byHabit('note', path, record, 'came with a release note')]] : [];
}

function collectionsFor(path: string, changes: readonly LandedChange[]): Follower[] {
  return [...new Set(changes.flatMap(collectionsOf))].flatMap((folder): Follower[] => {
    const record = tally(changes, (change) => collectionsOf(change).includes(folder));
    return isHabit(record) ? [[folder, byHabit('new-file', path, record, 'added one')]] : [];
  });
}

async function partnersOf(
  path: string,
  changes: readonly LandedChange[],
  { sources, settings }: Known,
): Promise<Follower[]> {
  const { tree, past, placeOf } = sources;
  const habits = [...new Set(changes.flatMap(({ files }) => files))]
    .filter(
      (other) =>
        other !== path && placeOf.has(other) && tree.nameOf(other).role !== 'test' && !isNote(tree.nameOf(other)),
    )
    .map((partner) => ({ partner, record: tally(past.sinceAdded(partner, changes), (change) => change.has(partner)) }))
    .filter(({ record }) => isHabit(record))
    .sort((a, b) => b.record.count - a.record.count);
  const followers: Follower[] = [];
  for (const { partner, record } of habits.slice(0, MAX_COMPANIONS)) {
    const command = commandFor(partner, { settings });
    const reason = (await isMade(partner, sources))
      ? { ...byHabit('generated', path, record, 'regenerated it'), ...(command && { command }) }
      : byHabit('co-change', path, record, 'also changed it');
    followers.push([partner, reason]);
  }
  return followers;
}

function writtenFor(path: string, { lookup, sources }: Known): Follower[] {
  return (lookup?.partners(path) ?? [])
    .filter((partner) => isInManual(partner) && sources.tree.has(partner.path))
    .map((one) => [one.path, { kind: 'co-change', text: `goes with ${baseName(path)} (${SOURCE_WORDS[one.source]})` }]);
}

/** A task that adds something will add what its precedents did, and such a file may have to be registered. */
function registries({ task, precedents, sources }: Known): Follower[] {
  const added = isAddition(task) ? precedents.flatMap(({ landed }) => addedBy(landed)) : [];
  return added
    .filter((path) => sources.tree.nameOf(path).role === 'production')
    .flatMap((path) => fixedPartners({ path }, sources))
    .flatMap(({ partner, reasons = [] }): Follower[] => {
      const { count, of = 0, glob, commits } = reasons[0] as NewFileReason;
      const text = `${count} of the last ${counted(of, 'change')} that added ${glob} also changed it`;
      return partner && sources.placeOf.has(partner)
        ? [[partner, withCommits({ kind: 'new-file', text }, commits)]]
        : [];
    });
}

export async function companionsOf(known: Known): Promise<Companion[]> {
  const { files, sources } = known;
  const leading = files.slice(0, LEADING.most).filter(({ score }) => score >= LEADING.share * files[0].score);
  const followers = registries(known);
  for (const { path } of leading) {
    const changes = newestOf(sources.past.of(path).filter((change) => !isRelease(change, sources.tree.nameOf)));
    followers.push(
      ...writtenFor(path, known),
      ...testOf(path, changes, sources),
      ...noteOf(path, changes, sources),
      ...collectionsFor(path, changes),
      ...(await partnersOf(path, changes, known)),
    );
  }
  const isWanted = ([path]: Follower): boolean =>
    leading.every((file) => file.path !== path) && (path.endsWith('/') || sources.placeOf.has(path));
  return Array.from(
    groupedBy(followers.filter(isWanted), ([path]) => path),
    ([path, [[, reason]]]) => ({ path, reasons: [reason] }),
  ).slice(0, MAX_COMPANIONS);
}
