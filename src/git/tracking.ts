// What git makes of single files. A pre-edit hook imports this and hardly ever asks, so child_process is loaded late.
import type * as ChildProcess from 'node:child_process';
import { createRequire } from 'node:module';
import { gitEnvironment, NEUTRAL_OPTIONS } from './environment.js';
import { failureOf, failureToStart } from './failures.js';
import { installedProgram } from './program.js';

const TRACKED = ['--cached', '--recurse-submodules'];
const NEW = ['--others', '--exclude-standard'];

function listed(root: string, options: readonly string[], pathspecs: readonly string[]): string[] {
  const { spawnSync }: typeof ChildProcess = createRequire(import.meta.url)('node:child_process');
  const args = ['ls-files', '-z', ...options, '--', ...pathspecs];
  const { error, status, stdout, stderr } = spawnSync(
    installedProgram('git', root, '.EXE'),
    [...NEUTRAL_OPTIONS, ...args],
    {
      cwd: root,
      env: gitEnvironment(),
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
      windowsHide: true,
    },
  );
  if (error) throw failureToStart(error, root);
  if (status !== 0) throw failureOf(args, root, status, stderr);
  return stdout.split('\0').slice(0, -1);
}

/** Whether a regular file is in the index, or in that of a submodule. */
export function isTracked(root: string, path: string): boolean {
  return listed(root, TRACKED, [`:(literal)${path}`]).some((name) => name.normalize() === path.normalize());
}

/** Whether a regular file is neither tracked nor ignored. */
export function isNewFile(root: string, path: string): boolean {
  return listed(root, NEW, [`:(literal)${path}`]).some((name) => name.normalize() === path.normalize());
}

/** Whether anything is tracked at or below these paths, in any letter case, since a file system may ignore that. */
export function tracksAny(root: string, paths: readonly string[]): boolean {
  const pathspecs = paths.map((path) => `:(literal,icase)${path}`);
  return paths.length > 0 && listed(root, TRACKED, pathspecs).length > 0;
}
