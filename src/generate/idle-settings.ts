// Warnings about entries of the settings that do nothing. They do no harm, so they are not refused.
import { globMatcher, rootedGlobMatcher } from '../model/globs.js';
import { repositoryPath } from '../model/path.js';
import { plainText } from '../model/text.js';
import { globMistake, patternMistake } from '../settings/mistakes.js';
import { isNamedBy } from '../signals/messages/accounts.js';
import type { Signals } from '../signals/signals.js';

const LOOKS_LIKE_PATTERN = /^\/.+\/[a-z]*$|^\^|\$$|\.[*+]|[\\|?]|\w,\s*\w.*@.*@/;

function quoted(entry: string): string {
  return plainText(JSON.stringify(entry), 200);
}

function idlePatterns({ context }: Signals): string[] {
  return (['incidentPatterns', 'revertPatterns'] as const).flatMap((setting) =>
    context.settings[setting].flatMap((pattern) => {
      const remedy = patternMistake(pattern);
      return remedy ? `"${setting}" holds ${quoted(pattern)}, which cannot match as meant. ${remedy}` : [];
    }),
  );
}

function idleGlobs({ context: { settings } }: Signals, paths: readonly string[]): string[] {
  const isIdle = (glob: string, matcher = globMatcher): boolean =>
    !paths.some(matcher([glob.replace(/^\s*!(?!\()/, '')]));
  const warning = (setting: string, glob: string, remedy = 'Check its spelling and letter case, or remove it.') =>
    `"${setting}" holds ${quoted(glob)}, which matches no file in this history. ${remedy}`;
  return [
    ...(['include', 'exclude', 'generated'] as const).flatMap((setting) =>
      settings[setting].filter((glob) => isIdle(glob)).map((glob) => warning(setting, glob, globMistake(glob))),
    ),
    // A generator's outputs need not be committed.
    ...settings.generators
      .flatMap(({ outputs }) => outputs)
      .filter((glob) => globMistake(glob) && isIdle(glob, rootedGlobMatcher))
      .map((glob) => warning('generators', glob, globMistake(glob))),
    ...settings.silence
      .flat()
      .filter((path) => /[*?{]/.test(path) && !paths.includes(repositoryPath(path, { root: '/' }) ?? path))
      .map((path) => warning('silence', path, 'It takes the paths of two files, and no globs.')),
  ];
}

/** These lists may hold people's names, so an entry is given by its place. */
function idleAccounts({ context, history }: Signals): string[] {
  return (['agents', 'bots', 'notBots'] as const).flatMap((setting) =>
    context.settings[setting].flatMap((entry, index) =>
      LOOKS_LIKE_PATTERN.test(entry) && !history.people.some((person) => isNamedBy(entry, person))
        ? `"${setting}[${index}]" looks like a regular expression, and names nobody. Give a name or an address, in which only * is special.`
        : [],
    ),
  );
}

function retired({ context }: Signals): string[] {
  return context.settings.coChangeForm === undefined
    ? []
    : ['"coChangeForm" is retired: pairs always have the observation form. Delete it from the settings.'];
}

export function idleSettings(signals: Signals): string[] {
  const { path, paths, lastPath } = signals.history;
  const { include, exclude, generated, generators, silence } = signals.context.settings;
  const hasPaths = [include, exclude, generated, generators, silence].some((list) => list.length > 0);
  // The table of paths may also hold those of other branches, which the cache has seen.
  const known = hasPaths ? [...new Set([...lastPath, ...[...new Set(path)].map((row) => paths[row])])] : [];
  return [...retired(signals), ...idlePatterns(signals), ...idleGlobs(signals, known), ...idleAccounts(signals)];
}
