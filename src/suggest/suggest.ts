// Ranks the files outside a change by how likely they are to need a change too. It never warns.
import { type ChangedFile, namesOf } from '../change/change-set.js';
import { type Having, MAX_COMPARED_FILES, type Suggestion } from '../facts/facts.js';
import { remembered } from '../model/remembered.js';
import { compareText } from '../model/text.js';
import { type Described, describer } from './features.js';
import { type Changed, hashesAsked, Links, MOST_HOLDERS } from './links.js';
import { scoreOf } from './model.js';
import { fromHistory, fromText, hintFor } from './why.js';

/** Given some of the change's files, as a replay does, it answers as if the others had been forgotten. */
export type Suggest = (files: readonly ChangedFile[]) => (Suggestion & Described)[];

export function suggester(
  { change, history, tree, edits = [] }: Having<'history' | 'tree'>,
  isMined: (path: string) => boolean,
): Suggest {
  const { base, nameOf } = tree;
  const mined = change.files.filter((file) => isMined(file.path) && !(file.isCosmetic && file.status === 'modified'));
  if (mined.length > MAX_COMPARED_FILES) return () => [];
  const changed = mined.map(
    (file): Changed => edits.find((one) => one.file === file) ?? { file, name: nameOf(namesOf(file)[0]) },
  );
  const holders = base.holdersOf(
    changed.flatMap((one) => hashesAsked(one, tree)),
    MOST_HOLDERS,
  );
  const repo = { ...history, base, nameOf, holders };
  const [describe, linksOf] = [describer(repo), remembered((one: Changed) => new Links(one, repo))];

  return (files) => {
    const inside = new Set(files.flatMap(namesOf));
    const links = changed.filter(({ file }) => files.includes(file)).map(linksOf);
    const isOutside = (path: string): boolean =>
      !inside.has(path) && base.files.has(path) && isMined(path) && change.exists(path);
    return (links.length === 0 ? [] : describe(links, isOutside))
      .map((candidate) => {
        const { path, causes } = candidate;
        const [cause] = causes;
        const reasons: Suggestion['reasons'] = async () => {
          const found = [fromText(cause, path, (await tree.read(path)) ?? ''), fromHistory(cause, path)].filter(
            (one) => one !== undefined,
          );
          return found.length > 0 ? found : [hintFor(cause, path)];
        };
        return {
          ...candidate,
          score: scoreOf(candidate),
          cause: cause.changed.file,
          reasons,
        };
      })
      .sort((a, b) => b.score - a.score || compareText(a.path, b.path));
  };
}
