import type { EditSummary } from '../facts/edit.js';
import type { EditedFile, Having } from '../facts/facts.js';
import { commonest, hasTest, isSource, newestOf, withEdit } from '../facts/habits.js';
import { type LandedChange, tally } from '../facts/past.js';
import { wordHash } from '../facts/words.js';
import { folderOf } from '../model/path.js';
import type { HabitReason } from '../model/reasons.js';
import { foundByHabit, isHabit } from './habit.js';
import { rule } from './rule.js';

type Known = Having<'history' | 'edits' | 'tree'>;
type Measure = 'branches' | 'logic';

interface Precedents {
  alike: readonly LandedChange[];
  among: HabitReason['among'];
  least: number;
}

/** Eleven of 20 reach the first, and 13 of 20 the second. */
export const STRENGTH = { branches: 0.4, logic: 0.5 };
/** With fewer edits of its own, code is held to what the whole repository does, which must then be stronger. */
const LEAST_OWN = 5;
const REPOSITORY = { changes: 60, strength: 0.55 };
/** In so few lines, a condition that changes counts as a new branch. */
const SMALL_FIX = 6;
const INLINE_TEST = /^\s*(?:#\[(?:\w+::)*(?:rs)?test\b|(?:\/\/[/!] *)?assert(?:_eq|_ne|_matches)?!|>>> |test ")/;

function writesTest({ name, edit }: EditedFile): boolean {
  return (
    /^(?:rs|py|zig)$/.test(name.language ?? '') &&
    edit.blocks.some(({ added }) => added.some((line) => INLINE_TEST.test(line)))
  );
}

/** A test that is likely to be the right one, or else the folder in which such changes put theirs. */
function testFor(cause: EditedFile, alike: readonly LandedChange[], { tree, ranking }: Known): string | undefined {
  const isTest = (path: string): boolean => tree.nameOf(path).role === 'test';
  const tests = alike.flatMap(({ files }) => files.filter((path) => isTest(path) && tree.has(path)));
  const folder = commonest(tests.map(folderOf));
  if (cause.file.status === 'added' && folder) return `${folder}/`;
  const isCode = (path: string): boolean => !/fixture|testdata|snap|\.json$/i.test(path);
  return ranking?.suggestions().find(({ path }) => isTest(path) && isCode(path))?.path ?? commonest(tests);
}

/** Some functions cannot be tested, though their file is. */
function isSeldomTested({ name, edit }: EditedFile, { history, tree }: Known): boolean {
  const places = edit.blocks.flatMap(({ place }) => (place === undefined ? [] : wordHash(place)));
  const here = withEdit(name.path, history, (past) => past.places.some((place) => places.includes(place)));
  return here.length >= 3 && 3 * here.filter(({ files }) => hasTest(files, tree.nameOf)).length <= here.length;
}

/** The edits that call for a test, the greatest first: those that add branches, or else calls. */
function causesIn(sources: readonly EditedFile[]): { measure: Measure; causes: EditedFile[] } {
  const total = (key: Measure | 'added' | 'removed'): number => sources.reduce((sum, { edit }) => sum + edit[key], 0);
  const isFix = ({ edit }: EditedFile): boolean => edit.altersCondition && total('added') <= SMALL_FIX;
  const measure = total('branches') > 0 || sources.some(isFix) ? 'branches' : 'logic';
  const gains = total('added') >= total('removed') && (total(measure) > 0 || sources.some(isFix));
  const causes = gains ? sources.filter((one) => one.edit[measure] > 0 || isFix(one)) : [];
  return { measure, causes: causes.sort((a, b) => b.edit[measure] - a.edit[measure]) };
}

/** The landed changes to go by, and the strength that their record must have. */
function precedentsOf(causes: readonly EditedFile[], measure: Measure, { history, tree }: Known): Precedents {
  const isAlike = ({ branches, added, removed }: EditSummary): boolean =>
    measure === 'branches' ? branches > 0 : added > removed;
  const own = newestOf(
    causes.flatMap(({ file, name }) =>
      file.status === 'added' ? history.past.ofNeighbours(file.path, 'added') : withEdit(name.path, history, isAlike),
    ),
  );
  const tested = own.filter(({ files }) => hasTest(files, tree.nameOf)).length;
  if (measure === 'logic' || own.length >= LEAST_OWN || 2 * tested < own.length)
    return { alike: own, among: measure === 'logic' ? 'edits' : 'new-branches', least: STRENGTH[measure] };
  const { language } = causes[0].name;
  const isCode = (path: string): boolean => isSource(tree.nameOf(path)) && tree.nameOf(path).language === language;
  const all = history.past.where(`source ${language}`, ({ files }) => files.some(isCode));
  return { alike: all.slice(0, REPOSITORY.changes), among: 'all-code', least: REPOSITORY.strength };
}

export const missingTest = rule({
  code: 'missing-test',
  evidence: 'habit',
  severity: 'warn',
  summary: 'Code gains a branch or a call and no test changes, where such changes usually come with one.',
  remedy: 'Add a test of the new behaviour.',
  needs: ['history', 'edits', 'tree'],
  async find(facts) {
    const { change, history, edits, tree } = facts;
    const paths = change.files.flatMap(({ path, status }) => (status === 'deleted' ? [] : path));
    const sources = edits.filter(({ name }) => isSource(name));
    if (hasTest(paths, tree.nameOf) || sources.some(writesTest)) return [];
    const { measure, causes: all } = causesIn(sources);
    const causes = all.filter((one) => !isSeldomTested(one, facts));
    if (causes.length === 0) return [];
    const { alike, among, least } = precedentsOf(causes, measure, facts);
    const record = tally(alike, ({ files }) => hasTest(files, tree.nameOf));
    const partner = isHabit(record, least) && testFor(causes[0], alike, facts);
    if (!partner || hasTest(await history.earlierWork(causes[0].name.path), tree.nameOf)) return [];
    return [foundByHabit(causes[0], partner, { among, had: 'test', ...record })];
  },
});
