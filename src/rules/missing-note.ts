import type { EditSummary } from '../facts/edit.js';
import type { History } from '../facts/facts.js';
import { commonest, hasTest, isNote, isRelease, isSource, newestOf, notePlacesOf, withEdit } from '../facts/habits.js';
import { type LandedChange, tally } from '../facts/past.js';
import type { Tree } from '../facts/tree.js';
import { foundByHabit, isHabit } from './habit.js';
import { rule } from './rule.js';

/** An edit that may be a mere tidying needs a note only where such edits nearly always had one. */
export const STRENGTH = { behaviour: 0.5, tidying: 0.65 };

/** So many notes show where the next one goes. */
const LATEST = 8;

function mayBeTidying({ branches, added, removed }: EditSummary): boolean {
  return branches <= 0 && added <= removed + 2;
}

/** Where this code's notes go, unless the project has since moved to fragments, or away from them. */
export function placeFor(
  alike: readonly LandedChange[],
  { past }: Pick<History, 'past'>,
  tree: Pick<Tree, 'nameOf'>,
): string | undefined {
  const placesOf = (landed: LandedChange): string[] =>
    isRelease(landed, tree.nameOf) ? [] : notePlacesOf(landed, tree.nameOf);
  const hasSource = ({ files }: LandedChange): boolean => files.map(tree.nameOf).some(isSource);
  const own = commonest(alike.slice(0, LATEST).flatMap(placesOf));
  const latest = past
    .where('noted', (landed) => hasSource(landed) && placesOf(landed).length > 0)
    .slice(0, LATEST)
    .flatMap(placesOf);
  return own && latest.some((place) => place.endsWith('/') === own.endsWith('/')) ? own : commonest(latest);
}

export const missingNote = rule({
  code: 'missing-note',
  evidence: 'habit',
  severity: 'warn',
  summary: 'Code changes with no release note, where such changes usually come with one.',
  remedy: 'Add an entry to the changelog, or a fragment to its folder.',
  needs: ['history', 'edits', 'tree'],
  async find({ change, history, edits, tree }) {
    const { nameOf } = tree;
    const paths = change.files.map(({ path }) => path);
    const sources = edits
      .filter(({ name, edit }) => isSource(name) && !edit.isRewording)
      .sort((a, b) => b.edit.code - a.edit.code);
    if (sources.length === 0 || paths.map(nameOf).some(isNote)) return [];
    const gain = (key: 'branches' | 'logic'): number => sources.reduce((sum, { edit }) => sum + edit[key], 0);
    const isBehaviour = gain('branches') > 0 || gain('logic') > 0 || hasTest(paths, nameOf);
    const wasTested = ({ files }: LandedChange): boolean => hasTest(files, nameOf);
    const isFix =
      hasTest(paths, nameOf) &&
      sources.some(({ name }) => history.past.of(name.path).filter(wasTested).length >= LATEST);
    const alike = newestOf(
      sources
        .flatMap(({ file, name }) => {
          if (file.status === 'added') return history.past.ofNeighbours(file.path, 'added');
          return withEdit(name.path, history, (past) => past.code > 0 && (isBehaviour || mayBeTidying(past)));
        })
        // A change with a test is a fix or a feature, and is compared with those.
        .filter((landed) => !isRelease(landed, nameOf) && (!isFix || wasTested(landed))),
    );
    const record = tally(alike, (landed) => notePlacesOf(landed, nameOf).length > 0);
    const partner = isHabit(record, STRENGTH[isBehaviour ? 'behaviour' : 'tidying']) && placeFor(alike, history, tree);
    if (!partner) return [];
    if ((await history.earlierWork(sources[0].name.path)).map(nameOf).some(isNote)) return [];
    return [foundByHabit(sources[0], partner, { among: 'edits', had: 'note', ...record })];
  },
});
