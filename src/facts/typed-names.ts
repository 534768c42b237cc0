// The flags, variables of the environment, Make targets and package scripts that an edit removes, and who still types them.
import { baseName, isWithin } from '../model/path.js';
import type { Place } from '../model/reasons.js';
import { withoutComments } from '../syntax/comments.js';
import { isEnvExample, isMakefile, namesDeclaredIn, type TypedName, typedNamesOn } from './commands.js';
import { isCommentLine } from './definitions.js';
import type { EditedFile } from './facts.js';
import { isPage } from './file-names.js';
import { linesInPage } from './mentions.js';
import { replacementOf } from './removed-names.js';
import type { TextFile, Tree } from './tree.js';
import { escaped, LONGEST_LINE, wholly } from './words.js';

const MAX_NAMES = 100;
/** Other programs read these too. */
export const COMMON_VARIABLE =
  /^(?:NODE|NPM|GITHUB|GH|GIT|CI|XDG|LC|AWS|AZURE|GOOGLE|CARGO|RUST|PYTHON|JAVA|DOCKER|SSH|SSL|TERM|VIRTUAL|CONDA|RUNNER|LD|PYTEST|FORCE|NO)_|_PROXY$/;
/** A command that names another folder may mean that folder's target or script. */
const ELSEWHERE =
  /\bcd |working-directory| -[CFfrw]\b|--(?:filter|prefix|dir|cwd|workspaces?|recursive|if-present)\b|\bworkspace /;

export interface RemovedTypedName extends TypedName {
  line: number;
  replacement: string | undefined;
}

export function removedTypedNames({ file, name: own, edit, before, after }: EditedFile): RemovedTypedName[] {
  if (own.role === 'test' || own.role === 'docs' || own.role === 'generated') return [];
  const lost = edit.blocks.flatMap((block) =>
    block.removed.flatMap((text, at) =>
      (text.length > LONGEST_LINE || isCommentLine(text) ? [] : typedNamesOn(own.path, text)).map((typed) => ({
        typed,
        block,
        at,
      })),
    ),
  );
  if (lost.length === 0) return [];
  const [had, has] = [namesDeclaredIn(own.path, before), namesDeclaredIn(file.path, after)];
  return lost
    .filter(({ typed: { name } }) => !has.has(name) && had.delete(name) && !COMMON_VARIABLE.test(name))
    .slice(0, MAX_NAMES)
    .map(({ typed, block, at }) => {
      const bare = typed.name.replace(/^--/, '');
      const next = replacementOf(bare, block, at)?.replace(/^/, bare === typed.name ? '' : '--');
      const isNew = next !== undefined && has.has(next) && !before.includes(next);
      return { ...typed, line: block.line, replacement: isNew ? next : undefined };
    });
}

/** A target or a script is run by a command whose nearest Makefile or package.json is the changed one. */
async function runsOf({ kind, name }: TypedName, { file, after }: EditedFile, tree: Tree): Promise<Place[]> {
  const files = await tree.search(name, ({ role }) => role !== 'lockfile' && role !== 'generated');
  const isDeclarer = (path: string): boolean =>
    kind === 'target' ? isMakefile(path) : baseName(path) === 'package.json';
  const rivals = files.filter(({ path, text }) => isDeclarer(path) && namesDeclaredIn(path, text).has(name));
  if (kind === 'target' && (rivals.length > 0 || /^%:/m.test(after) || /\.(?:am|in)$/.test(file.path))) return [];
  const end = String.raw`${escaped(name)}(?![\w:/=-]|\.\w)`;
  // Without `run`, a package manager also starts a dependency's program.
  const run = after.includes(`"${name}"`) ? ' run' : '(?: run)?';
  const command = new RegExp(
    kind === 'target'
      ? String.raw`(?:^|[\x60"'$:&;|(@>-] ?|\t|  |sudo |RUN )(?:make|\$\(MAKE\))(?: +[\w=.-]+){0,6} +${end}`
      : String.raw`\b(?:npm run(?:-script)?|(?:pnpm|yarn|bun)${run}|node --run|(?:run-[sp]|npm-run-all)(?: [\w:*-]+){0,9})(?: -[\w-]+){0,3} ${end}`,
  );
  const needs = new RegExp(String.raw`^[\w-][\w ./-]*:(?!=)[^#=]* ${end}`);
  return files.flatMap((holder) => {
    const isOwn = tree.nearest(holder.path, baseName(file.path)) === file.path;
    const mayMeanOther = rivals.length > 0 && ELSEWHERE.test(holder.text);
    // A guide tells its readers what to run in projects of their own.
    const isGuide =
      isPage(holder) &&
      !/[:_-]/.test(name) &&
      !/readme|contribut|develop|hacking|agents|claude|releas|test/i.test(holder.path);
    if (!isOwn || mayMeanOther || isGuide || (holder.language && !isWithin(holder.path, 'scripts'))) return [];
    const test = (line: string): boolean =>
      (command.test(line) && !ELSEWHERE.test(line)) ||
      (holder.path === file.path && kind === 'target' && needs.test(line) && !tree.has(name));
    return linesInPage(holder, { test }, tree).slice(0, 1);
  });
}

/** A flag or a variable is gone once no program of the repository has it. */
async function mentionsOf(
  { kind, name, replacement }: RemovedTypedName,
  { file, after }: EditedFile,
  tree: Tree,
): Promise<Place[]> {
  const bare = name.replace(/^--/, '');
  const isPlain = !/[_-]/.test(bare);
  const files = await tree.search(bare, ({ role }) => role !== 'lockfile' && role !== 'generated');
  const stillHas = ({ path, text }: TextFile): boolean =>
    isPlain
      ? namesDeclaredIn(path, text).has(name)
      : wholly(name).test(withoutComments(path, text)) || new RegExp(`["']${escaped(bare)}["']`).test(text);
  if (files.some((one) => one.language && one.role === 'production' && stillHas(one))) return [];
  const others = [...namesDeclaredIn(file.path, after)].filter((other) => other.startsWith('--'));
  // Another program may have a flag of that name, so the file must know ours by further flags.
  const isAboutUs = ({ text }: TextFile): boolean =>
    others.filter((other) => wholly(other).test(text)).length >= (isPlain ? 3 : 1);
  const isMeant = (holder: TextFile): boolean => {
    if (kind === 'variable')
      return !holder.language && (isPage(holder) || isEnvExample(holder.path) || replacement !== undefined);
    return (
      !holder.language &&
      ((!isPlain && replacement !== undefined) || ((isPage(holder) || !isPlain) && isAboutUs(holder)))
    );
  };
  return files.filter(isMeant).flatMap((holder) => linesInPage(holder, wholly(name), tree).slice(0, 1));
}

export function usesOfTyped(removed: RemovedTypedName, from: EditedFile, tree: Tree): Promise<Place[]> {
  return removed.kind === 'target' || removed.kind === 'script'
    ? runsOf(removed, from, tree)
    : mentionsOf(removed, from, tree);
}
