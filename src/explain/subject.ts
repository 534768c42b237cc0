// What a name given to `explain` stands for: a file, a folder or a package.
import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { existsIn, throughSymlinks } from '../files/disk.js';
import { MinerError } from '../model/errors.js';
import { isWithin, repositoryPath } from '../model/path.js';
import type { OpenHistory } from '../replay/checkpoints.js';
import type { Signals } from '../signals/signals.js';
import type { Topology } from '../workspace/mined-model.js';
import { findFile } from './file.js';

export interface Subject {
  kind: 'file' | 'folder' | 'package';
  /** '' for the root. */
  path: string;
  /** A package's name in its manifest. */
  name?: string;
  /** Its mined files. A folder's include those that were deleted from it. */
  files: number[];
}

interface Question {
  given: string;
  /** Where a relative path starts. */
  from: string;
  topology: Topology;
  isInManual(path: string): boolean;
}

function folderAt(place: string): string {
  const real = realpathSync(place);
  return statSync(real).isDirectory() ? real : dirname(real);
}

function folderSubject({ history, isMined }: Signals, path: string, { packages }: Topology): Subject | undefined {
  const files = history.lastPath.flatMap((last, file) =>
    isMined[file] && last !== path && isWithin(last, path) ? [file] : [],
  );
  if (!files.some((file) => history.currentPath[file] !== undefined)) return undefined;
  const here = packages.filter((one) => one.path === (path || '.'));
  return { kind: here.length > 0 ? 'package' : 'folder', path, name: here.find(({ name }) => name)?.name, files };
}

function packageCalled(name: string, signals: Signals, topology: Topology): Subject | undefined {
  const folders = [...new Set(topology.packages.filter((one) => one.name === name).map(({ path }) => path))];
  if (folders.length > 1) {
    throw new MinerError('BAD_ARGUMENT', `Several packages are called ${name}.`, `Name one of ${folders.join(', ')}.`);
  }
  return folders.length === 0 ? undefined : folderSubject(signals, folders[0] === '.' ? '' : folders[0], topology);
}

export function findSubject({ repository: { root }, signals }: OpenHistory, question: Question): Subject {
  const { given, from, topology, isInManual } = question;
  const { history } = signals;
  const place = root === undefined ? {} : { root, cwd: folderAt(from) };
  const path = repositoryPath(isAbsolute(given) ? throughSymlinks(given) : given, place, (known) =>
    history.paths.includes(known),
  );
  if (path === undefined)
    throw new MinerError('BAD_ARGUMENT', `${given} is outside the repository.`, 'Name a file or folder in it.');
  // Today's folder comes before a file that once had its name.
  const folder = folderSubject(signals, path, topology);
  if (folder) return folder;
  const file = findFile(signals, path);
  if (file !== undefined) return { kind: 'file', path: history.lastPath[file], files: [file] };
  const named = packageCalled(given, signals, topology);
  if (named) return named;
  if (isInManual(path) || (root !== undefined && existsIn(root, path))) {
    const isFolder = statSync(`${root}/${path}`, { throwIfNoEntry: false })?.isDirectory();
    return { kind: isFolder ? 'folder' : 'file', path, files: [] };
  }
  throw new MinerError(
    'BAD_ARGUMENT',
    `${given} is not a file, a folder or a package of this repository.`,
    'Give a path from the working directory, or the name in a manifest.',
  );
}
