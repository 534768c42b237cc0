// What changes here usually come with. The rules count the changes to the files in hand; this counts, in the same way and
// against the same bars, those to all the code of a package.
import { BlobTexts } from '../facts/blob-texts.js';
import { blocksBetween } from '../facts/blocks.js';
import { type EditSummary, summaryOf } from '../facts/edit.js';
import type { FileName } from '../facts/file-names.js';
import { COUNTED, hasTest, isRelease, isSource, newestOf, notePlacesOf } from '../facts/habits.js';
import { type LandedChange, type Past, tally } from '../facts/past.js';
import type { FactReader } from '../facts/reader.js';
import { isTestOf, roleByName } from '../facts/roles.js';
import type { RuleCode } from '../gate/findings.js';
import type { Homes } from '../manifests/homes.js';
import { groupedBy } from '../model/grouped.js';
import { remembered } from '../model/remembered.js';
import { isHabit } from '../rules/habit.js';
import { STRENGTH as COMPANION, collectionsOf, isMade } from '../rules/missing-companion.js';
import { STRENGTH as NOTE, placeFor } from '../rules/missing-note.js';
import { STRENGTH as TEST } from '../rules/missing-test.js';
import { fixedPartners } from '../rules/new-file-rule.js';
import { LAST_ADDITIONS } from '../signals/new-file-rules.js';

export interface Habit {
  rule: RuleCode;
  /** Together they make a sentence. */
  when: string;
  brings: string;
  /** Newest first. */
  changes: readonly LandedChange[];
  had(change: LandedChange): boolean;
}

interface Known {
  past: Past;
  /** The changes that show a habit to be alive. */
  recent: readonly LandedChange[];
  nameOf(path: string): FileName;
  exists(path: string): boolean;
  homes: Homes;
  texts: BlobTexts;
}

type Edited = (change: LandedChange) => Promise<EditSummary[]>;

async function editsOf(change: LandedChange, paths: readonly string[], texts: BlobTexts): Promise<EditSummary[]> {
  const blobs = paths.map((path) => change.blobsOf(path));
  const contents = await texts.all(blobs.flat().filter((blob) => blob !== null));
  return blobs.flatMap((sides) => {
    const [before, after] = sides.map((blob) => contents.get(blob ?? '') ?? { text: '' });
    return 'text' in before && 'text' in after
      ? summaryOf(blocksBetween({ before: before.text, after: after.text }))
      : [];
  });
}

/** Edits are slow to read, so this stops once it has enough. */
async function newestWith(
  changes: readonly LandedChange[],
  edited: Edited,
  test: (edit: EditSummary) => boolean,
): Promise<LandedChange[]> {
  const found: LandedChange[] = [];
  for (const change of changes) if ((await edited(change)).some(test) && found.push(change) === COUNTED) break;
  return found;
}

/** The first wording under which the changes make a habit. */
async function firstHabit(
  changes: readonly LandedChange[],
  edited: Edited,
  had: Habit['had'],
  wordings: { when: string; least: number; among?: Habit['had']; edit(edit: EditSummary): boolean }[],
): Promise<Pick<Habit, 'when' | 'changes' | 'had'> | undefined> {
  for (const { when, least, among = () => true, edit } of wordings) {
    const candidates = changes.filter(among);
    if (!candidates.slice(0, 2 * COUNTED).some(had)) continue;
    const alike = await newestWith(candidates, edited, edit);
    if (isHabit(tally(alike, had), least)) return { when, changes: alike, had };
  }
  return undefined;
}

async function habitsOfCode(home: string, { past, nameOf, homes, texts }: Known): Promise<Habit[]> {
  const isOwn = (path: string): boolean => isSource(nameOf(path)) && homes.of(path) === home;
  const changes = past.where(`code of ${home}`, ({ files }) => files.some(isOwn));
  const edited = remembered((change: LandedChange) => editsOf(change, change.files.filter(isOwn), texts));
  const rest = homes.kind === 'package' ? 'code outside the packages' : 'code at the root';
  const code = home === '' ? rest : `code under ${home}/`;
  const wasTested = ({ files }: LandedChange): boolean => hasTest(files, nameOf);
  const wasNoted = (change: LandedChange): boolean => notePlacesOf(change, nameOf).length > 0;
  const ofCode = { least: NOTE.behaviour, edit: (edit: EditSummary) => edit.code > 0 };
  const unreleased = changes.filter((change) => !isRelease(change, nameOf));
  const note = await firstHabit(unreleased, edited, wasNoted, [
    { when: `A change to ${code}`, ...ofCode },
    { when: `A tested change to ${code}`, among: wasTested, ...ofCode },
  ]);
  const test = await firstHabit(changes, edited, wasTested, [
    { when: `A change that adds a condition to ${code}`, least: TEST.branches, edit: ({ branches }) => branches > 0 },
    { when: `A change that adds to ${code}`, least: TEST.logic, edit: ({ added, removed }) => added > removed },
  ]);
  const place = note && placeFor(note.changes, { past }, { nameOf });
  const brings = place?.endsWith('/')
    ? `has a release note in a new file under ${place}`
    : `has a release note in ${place}`;
  return [
    ...(note && place ? [{ ...note, rule: 'missing-note', brings } as const] : []),
    ...(test ? [{ ...test, rule: 'missing-test', brings: 'comes with a test' } as const] : []),
  ];
}

async function companionsOf(path: string, { past, nameOf, exists, texts }: Known): Promise<Habit[]> {
  const read = async (file: string): Promise<string | undefined> => {
    const blob = past.of(file)[0]?.blobsOf(file)[1];
    const content = blob && (await texts.all([blob])).get(blob);
    return content && 'text' in content ? content.text : undefined;
  };
  const changes = newestOf(past.of(path));
  const latest = changes.slice(0, 2);
  const own = { rule: 'missing-companion', when: `A change to ${path}` } as const;
  const holds = ({ changes, had }: Habit): boolean => isHabit(tally(changes, had), COMPANION);
  const found = [...new Set(latest.flatMap(collectionsOf))]
    .map((folder): Habit => {
      const had = (change: LandedChange): boolean => collectionsOf(change).includes(folder);
      return { ...own, brings: `adds a file under ${folder}`, changes, had };
    })
    .filter(holds);
  for (const partner of new Set(latest.flatMap((change) => change.filesThatWere('modified')))) {
    const had = (change: LandedChange): boolean => change.has(partner);
    const habit = { ...own, brings: `regenerates ${partner}`, changes: past.sinceAdded(partner, changes), had };
    if (partner !== path && exists(partner) && holds(habit) && (await isMade(partner, { tree: { nameOf, read } })))
      found.push(habit);
  }
  return found.length > 0 && (await isMade(path, { tree: { nameOf, read } })) ? [] : found;
}

function habitsOfNewFiles({ past, recent, exists }: Known): Habit[] {
  const habits = new Map<string, Habit>();
  for (const path of new Set(recent.flatMap((change) => change.filesThatWere('added')).filter(exists))) {
    const asked = new Set<string>();
    // The widest kind comes first, and speaks for the narrower ones.
    for (const { partner, reasons: [reason] = [] } of fixedPartners({ path }, { past })) {
      if (partner === null || reason.kind !== 'new-file' || asked.has(partner) || !exists(partner)) continue;
      if (isTestOf(path, partner) || roleByName(partner) === 'lockfile') continue;
      asked.add(partner);
      habits.set(`${reason.glob}\0${partner}`, {
        rule: 'new-file-rule',
        when: `A new file like ${reason.glob}`,
        brings: `comes with a change to ${partner}`,
        changes: past.sinceAdded(partner, past.adding(reason.glob).slice(0, LAST_ADDITIONS)),
        had: (change) => change.has(partner),
      });
    }
  }
  return [...habits.values()];
}

/** Those that a change since `since`, in seconds, kept up. The busiest code's come first. */
export async function findHabits(
  reader: FactReader,
  since: number,
  { exists, homes }: Pick<Known, 'exists' | 'homes'>,
): Promise<Habit[]> {
  const { repository, nameOf } = reader;
  const { past } = await reader.history(repository.tip as string, null, []);
  const recent = past.changes.filter(({ stored }) => stored.time >= since);
  const known: Known = { past, recent, nameOf, exists, homes, texts: new BlobTexts(repository) };
  const edited = recent.flatMap(({ files }) => files.filter((path) => exists(path) && reader.selection.isMined(path)));
  const busiestFirst = (paths: string[], keyOf: (path: string) => string): string[] =>
    [...groupedBy(paths, keyOf)].sort((a, b) => b[1].length - a[1].length).map(([key]) => key);
  const habits: Habit[] = [];
  const code = edited.filter((path) => isSource(nameOf(path)));
  for (const home of busiestFirst(code, homes.of)) habits.push(...(await habitsOfCode(home, known)));
  const production = edited.filter((path) => nameOf(path).role === 'production');
  for (const path of busiestFirst(production, String)) habits.push(...(await companionsOf(path, known)));
  return [...habits, ...habitsOfNewFiles(known)].filter(({ changes, had }) =>
    changes.some((change) => change.stored.time >= since && had(change)),
  );
}
