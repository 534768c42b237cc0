import { existsSync, readFileSync } from 'node:fs';

export const PACKAGE_NAME = 'workspace-miner';

/** A file shipped with this package. This module runs from dist/ when built and from src/files/ in tests. */
export function packageFile(path: string): URL {
  const root = existsSync(new URL('../package.json', import.meta.url)) ? '../' : '../../';
  return new URL(root + path, import.meta.url);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;
}
