import { sizeLikeness } from '../facts/edit.js';
import type { EditedFile, Having } from '../facts/facts.js';
import { saysGenerated } from '../facts/file-names.js';
import { newestOf, withEdit } from '../facts/habits.js';
import { type LandedChange, tally } from '../facts/past.js';
import { rootedGlobMatcher } from '../model/globs.js';
import { shellWord } from '../model/text.js';
import { foundByHabit, isHabit } from './habit.js';
import { type Found, rule } from './rule.js';

type Known = Having<'history' | 'edits' | 'tree'>;

/** Five of five reach this, and so do 17 of 20. */
export const STRENGTH = 0.72;
const LEAST_LIKENESS = 0.2;
/** A folder that gains a file for each change of some other. */
const COLLECTION = /^(?:.*?\/)?(?:migrations?|migrate|alembic\/versions|(?:__)?snapshots(?:__)?)\//i;
const SNAPSHOT = /\.(?:snap|golden|ambr)$|\.api\.md$/;

export function collectionsOf(change: LandedChange): string[] {
  return change.filesThatWere('added').flatMap((path) => COLLECTION.exec(path)?.[0] ?? []);
}

export function commandFor(
  path: string,
  { settings: { generators = [] } }: Pick<Known, 'settings'>,
): string | undefined {
  const { command, cwd } = generators.find(({ outputs }) => rootedGlobMatcher(outputs)(path)) ?? {};
  const line = Array.isArray(command) ? command.map(shellWord).join(' ') : command;
  return line && cwd ? `cd ${shellWord(cwd)} && ${line}` : line;
}

export async function isMade(
  path: string,
  { tree }: { tree: Pick<Known['tree'], 'nameOf' | 'read'> },
): Promise<boolean> {
  const { role } = tree.nameOf(path);
  if (role === 'generated' || SNAPSHOT.test(path)) return true;
  return role !== 'lockfile' && role !== 'changelog' && saysGenerated((await tree.read(path)) ?? '');
}

async function companionsOf(edited: EditedFile, facts: Known): Promise<Found[]> {
  const {
    file: { path },
    name,
    edit,
  } = edited;
  const { change, history, tree } = facts;
  const alike = newestOf(withEdit(name.path, history, (past) => sizeLikeness(edit, past) >= LEAST_LIKENESS));
  const latest = alike.slice(0, 2);
  const found: Found[] = [];
  for (const folder of new Set(latest.flatMap(collectionsOf))) {
    const record = tally(alike, (landed) => collectionsOf(landed).includes(folder));
    if (isHabit(record, STRENGTH) && !change.files.some((file) => file.path.startsWith(folder)))
      found.push(foundByHabit(edited, folder, { among: 'edits', had: 'new-file', ...record }));
  }
  for (const partner of new Set(latest.flatMap((landed) => landed.filesThatWere('modified')))) {
    const record = tally(history.past.sinceAdded(partner, alike), (landed) => landed.has(partner));
    if (tree.changeOf(partner) || !isHabit(record, STRENGTH) || !(await isMade(partner, facts))) continue;
    const one = foundByHabit(edited, partner, { among: 'edits', had: 'regenerated', ...record });
    const command = commandFor(partner, facts);
    found.push({ ...one, set: `${path} ${command}`, ...(command && { fix: { command } }) });
  }
  return found.length > 0 && (await isMade(path, facts)) ? [] : found;
}

export const missingCompanion = rule({
  code: 'missing-companion',
  evidence: 'habit',
  severity: 'warn',
  summary: 'An edit comes without the migration, snapshot or generated file that such edits usually bring.',
  remedy: 'Run the generator, or add the file.',
  needs: ['history', 'edits', 'tree'],
  async find(facts) {
    const found: Found[] = [];
    for (const edited of facts.edits.filter(({ name }) => name.role === 'production'))
      found.push(...(await companionsOf(edited, facts)));
    return found;
  },
});
