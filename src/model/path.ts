import { posix } from 'node:path';
import { MinerError } from './errors.js';

export const ARTIFACT_PATH = '.agents/workspace.json';
/** Where readers look, in order. A root workspace.json may belong to Nx or Angular, so it is not among them. */
export const ARTIFACT_PLACES: readonly string[] = [
  ARTIFACT_PATH,
  '.agents/agents.workspace.json',
  'agents.workspace.json',
];
export const SETTINGS_PATH = '.agents/workspace-miner.json';

export interface PathContext {
  /** The repository's root folder. Needed only for absolute paths. */
  root?: string;
  /** The absolute folder that relative paths start from. Default: the root. */
  cwd?: string;
}

const ABSOLUTE = /^(?:\/|[A-Za-z]:\/)/;

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/').replace(/^[a-z](?=:\/)/, (drive) => drive.toUpperCase());
}

function fromRoot(path: string, { root, cwd }: PathContext): string | undefined {
  let relative = path;
  if (root !== undefined) {
    const absolute = ABSOLUTE.test(path) ? path : `${withSlashes(cwd ?? root)}/${path}`;
    relative = posix.relative(`/${withSlashes(root)}`, `/${absolute}`);
  } else if (ABSOLUTE.test(path)) {
    throw new MinerError('BAD_ARGUMENT', `${path} is absolute.`, 'Give it from the repository root, or pass `root`.');
  }
  const normal = posix.normalize(relative).replace(/\/$/, '');
  if (normal === '..' || normal.startsWith('../')) return undefined;
  return normal === '.' ? '' : normal;
}

/**
 * The one normaliser: any spelling of a path becomes git's, from the root and with forward slashes.
 * The root itself is '', and a path outside it is undefined. A backslash is a separator, and composed and
 * decomposed accents are alike, unless `isKnown` says that a file has exactly that name.
 */
export function repositoryPath(
  input: string,
  context: PathContext = {},
  isKnown: (path: string) => boolean = () => false,
): string | undefined {
  const literal = input.includes('\\') ? fromRoot(input, context) : undefined;
  if (literal !== undefined && isKnown(literal)) return literal;
  const path = fromRoot(withSlashes(input), context);
  if (path === undefined || isKnown(path)) return path;
  return [path.normalize('NFC'), path.normalize('NFD')].find(isKnown) ?? path;
}

const STORED_PATH_FAULTS: [RegExp, string][] = [
  [/^$/, 'is empty'],
  [/^(?:\/|\\\\|[A-Za-z]:)/, 'is absolute'],
  [/\\/, 'has a backslash'],
  [/(?:^|\/)\.\.?(?:\/|$)/, 'has a "." or ".." segment'],
  [/\/\//, 'has a doubled slash'],
  [/\/$/, 'ends in a slash'],
  [/[\0\p{Surrogate}]/u, 'has a character that no file name can hold'],
];

/** Why the standard does not allow a path in an artifact; undefined for a canonical one. */
export function storedPathFault(path: string): string | undefined {
  return STORED_PATH_FAULTS.find(([pattern]) => pattern.test(path))?.[1];
}

export function isStoredPath(path: string): boolean {
  return storedPathFault(path) === undefined;
}

/** The file that a path in `manual` means. Only `./a` and `a\b` are forgiven: any other repair might name the wrong file. */
export function handTypedPath(written: string): string | undefined {
  const path = written.replaceAll('\\', '/').replace(/^\.\//, '');
  return isStoredPath(path) ? path : undefined;
}

/** Whether a repository path is the folder or lies below it. The folder '' is the root. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** What follows the last dot of a file's name; '' if nothing does. */
export function endingOf(path: string): string {
  return /[^./]\.([^./]+)$/.exec(path)?.[1] ?? '';
}

/** The folder of a repository path; '' for a file in the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
