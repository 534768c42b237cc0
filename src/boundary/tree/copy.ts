import { constants, copyFileSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, utimesSync } from 'node:fs';
import { onDisk } from '../../files/names.js';
import { folderOf } from '../../model/path.js';

/** Copies a file with its mode and times, or a symlink as a symlink, to a place where nothing is yet. */
export function copyEntry(fromRoot: string, toRoot: string, path: string, toPath: string = path): void {
  const [from, to] = [onDisk(fromRoot, path), onDisk(toRoot, toPath)];
  const stats = lstatSync(from);
  mkdirSync(onDisk(toRoot, folderOf(toPath)), { recursive: true });
  if (stats.isSymbolicLink()) {
    symlinkSync(readlinkSync(from, 'buffer'), to);
  } else if (stats.isFile()) {
    copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  }
}
