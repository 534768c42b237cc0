import { posix } from 'node:path';
import type { ChangedFile } from '../change/change-set.js';
import { IMPORT } from '../facts/definitions.js';
import { type FileName, isPage } from '../facts/file-names.js';
import { linesInPage } from '../facts/mentions.js';
import { means, pathsIn } from '../facts/paths.js';
import type { TextFile, Tree } from '../facts/tree.js';
import { escaped } from '../facts/words.js';
import { baseName, isWithin } from '../model/path.js';
import { codeOf } from '../syntax/code.js';
import { type Found, rule } from './rule.js';

/** A word in more files than this is not a file's own. */
const RARE = 12;

/** Far from the file, a short path is as likely to be another's: one that a test writes, or that the product's users have. */
function isTelling(written: string, line: string, holder: TextFile, gone: FileName, tree: Tree): boolean {
  const isWhole = written.replace(/^\.?\//, '') === gone.path || posix.join(holder.folder, written) === gone.path;
  const isRelative = /^\.\.?\//.test(written);
  // The product does not reach for an example or a fixture by the end of its path.
  if (!isWhole && !isRelative && holder.role === 'production' && /^(?:test|docs)$/.test(gone.role)) return false;
  // Every user of a tool has its hidden settings, so a page or a program means ours only in a link or an import.
  if (
    (isPage(holder) || holder.language) &&
    /^\.(?!github\/)/.test(gone.path) &&
    !line.includes('](') &&
    !IMPORT.test(line)
  )
    return false;
  if (holder.language && !isPage(holder))
    return IMPORT.test(line) || /\bimport\(/.test(line) || (isWhole && written.includes('/') && holder.role !== 'test');
  if (written.includes('/'))
    return isWhole || (written.endsWith(`.${gone.ending}`) && (written.split('/').length > 2 || !isPage(holder)));
  // A page names files of a convention, such as requirements.txt, without meaning ours.
  if (isPage(holder) && !line.includes(`](${written}`) && !/^(?:sh|bat|ps1|py|pl)$/.test(gone.ending)) return false;
  return holder.folder === gone.folder || (isWhole && tree.holding(gone.word).length <= RARE && gone.word.length >= 8);
}

async function fileMentions(file: ChangedFile, tree: Tree): Promise<Found[]> {
  const gone = tree.nameOf(file.from ?? file.path);
  const others = tree.withStem(gone.stem);
  const found: Found[] = [];
  const isRead = ({ path, role }: FileName): boolean =>
    path !== file.path && !/^(?:lockfile|generated)$/.test(role) && baseName(path) !== '.gitignore';
  const asPath = new RegExp(`[/\\\\.]${escaped(gone.word)}\\b(?![\\w(-])|${escaped(baseName(gone.path))}`);
  for (const holder of (await tree.search(gone.word, isRead)).filter(({ text }) => asPath.test(text))) {
    const writtenOn = (line: string): string | undefined =>
      (asPath.test(line) ? pathsIn(line) : []).find(
        (piece) =>
          means(piece, holder.path, gone.path) &&
          !others.some((other) => means(piece, holder.path, other)) &&
          isTelling(piece, line, holder, gone, tree),
      );
    const test = (line: string): boolean => writtenOn(line) !== undefined;
    if (linesInPage(holder, { test }, tree).length === 0) continue;
    const [place] = linesInPage({ ...holder, text: await codeOf(holder.path, holder.text) }, { test }, tree);
    const moved = file.from && { replacement: file.path };
    if (place)
      found.push({ path: file.path, line: 1, partner: holder.path, places: [{ ...place, text: gone.path, ...moved }] });
  }
  return found;
}

/** Only a path from the root counts, as in a workflow's glob. A bare word is no path. */
async function folderMentions(folder: string, file: ChangedFile, tree: Tree): Promise<Found[]> {
  const test = (line: string): boolean =>
    pathsIn(line).some((piece) => piece.includes('/') && piece.replace(/^\.?\/|\/$/g, '') === folder);
  const holders = await tree.search(
    folder,
    ({ role, language, path }) => role !== 'lockfile' && !language && !path.endsWith('ignore'),
  );
  return holders
    .flatMap((holder) => linesInPage(holder, { test }, tree).slice(0, 1))
    .map((place) => ({ path: file.path, line: 1, partner: place.path, places: [{ ...place, text: `${folder}/` }] }));
}

export const leftoverPath = rule({
  code: 'leftover-path',
  kind: 'removed-path',
  evidence: 'fact',
  severity: 'warn',
  summary: 'The change deletes or moves a file or a folder that is still named.',
  remedy: 'Update the line that still names it.',
  needs: ['edits', 'tree'],
  sentence: ({ text, replacement }) =>
    `still names ${text}, which this change ${replacement ? `moves to ${replacement}` : 'deletes'}`,
  async find({ change, tree }) {
    const found: Found[] = [];
    const folders = new Set<string>();
    const leaving = change.files.filter(({ status }) => status === 'deleted' || status === 'renamed');
    tree.prepare(leaving.map((file) => tree.nameOf(file.from ?? file.path).word));
    for (const file of leaving) {
      const { path, folder, role } = tree.nameOf(file.from ?? file.path);
      // A release uses up the fragments of its notes, and their folder fills again.
      if (tree.has(path) || role === 'changelog' || tree.has(`${path}.in`)) continue;
      const isEmptied =
        !folders.has(folder) &&
        folders.add(folder) &&
        !tree.has(folder) &&
        tree.inFolder(folder).length === 0 &&
        tree.paths((other) => isWithin(other, folder)).length === 0;
      const own = [...(await fileMentions(file, tree)), ...(isEmptied ? await folderMentions(folder, file, tree) : [])];
      if (own.length > 0 && !(await tree.mayExistUntracked(path))) found.push(...own);
    }
    return found;
  },
});
