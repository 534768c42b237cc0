// Ranks the files outside a change by how likely they are to need a change too. It never warns.
import { type ChangedFile, namesOf } from '../change/change-set.js';
import { type Having, MAX_COMPARED_FILES, type Ranking, type Suggestion } from '../facts/facts.js';
import { once, remembered } from '../model/remembered.js';
import { compareText } from '../model/text.js';
import { type Described, describer } from './features.js';
import { type Changed, hashesAsked, Links, likenessTo, MOST_HOLDERS, type Repo } from './links.js';
import { scoreOf } from './model.js';
import { fromHistory, fromText, hintFor, recordsOf } from './why.js';

/** The work grows with the square of their number, so a wide change is ranked from its largest edits. */
const CAUSES_OF_WIDE_CHANGE = 12;

export interface DescribedRanking extends Ranking {
  suggestions(): (Suggestion & Described)[];
}

/** Given some of the change's files, as a replay does, it answers as if the others had been forgotten. */
export type Rank = (files: readonly ChangedFile[]) => DescribedRanking;

export function ranker(
  { change, history, tree, edits = [] }: Having<'history' | 'tree'>,
  isMined: (path: string) => boolean,
): Rank {
  const { base, nameOf } = tree;
  const mined = change.files.filter((file) => isMined(file.path) && !(file.isCosmetic && file.status === 'modified'));
  const causes = mined.length > MAX_COMPARED_FILES ? history.compared.slice(0, CAUSES_OF_WIDE_CHANGE) : mined;
  const changedOf = remembered(
    (file: ChangedFile): Changed => edits.find((one) => one.file === file) ?? { file, name: nameOf(namesOf(file)[0]) },
  );
  const knowing = (hashesOf: (changed: Changed) => readonly number[]): Repo => ({
    ...history,
    base,
    nameOf,
    holders: base.holdersOf(causes.map(changedOf).flatMap(hashesOf), MOST_HOLDERS),
  });
  const withWords = once(() => knowing(({ edit }) => edit?.words ?? []));
  const repo = once(() => knowing((changed) => hashesAsked(changed, tree)));
  const describe = once(() => describer(repo()));
  const linksOf = remembered((file: ChangedFile) => new Links(changedOf(file), repo()));
  const recordsFor = remembered((file: ChangedFile) =>
    recordsOf(changedOf(file), likenessTo(changedOf(file), 'words', withWords()), history),
  );

  function suggestionOf(candidate: Described): Suggestion & Described {
    const { path } = candidate;
    const [cause] = candidate.causes;
    const reasons: Suggestion['reasons'] = async () => {
      const text = (await tree.read(path)) ?? '';
      const found = [fromText(cause, path, text), fromHistory(cause, path)].filter((one) => one !== undefined);
      return found.length > 0 ? found : [hintFor(cause, path)];
    };
    return { ...candidate, score: scoreOf(candidate), cause: cause.changed.file, reasons };
  }

  return (files) => {
    const inside = new Set(files.flatMap(namesOf));
    const own = causes.filter((file) => files.includes(file));
    const isOutside = remembered(
      (path: string) => !inside.has(path) && base.files.has(path) && isMined(path) && change.exists(path),
    );
    const suggestions = once(() =>
      (own.length === 0 ? [] : describe()(own.map(linksOf), isOutside))
        .map(suggestionOf)
        .sort((a, b) => b.score - a.score || compareText(a.path, b.path)),
    );
    return { causes: own, suggestions, recordsOf: (cause, partner) => recordsFor(cause)(partner) };
  };
}
