// What a caller may ask of `generate`, and what each option comes to.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Repository, RepositoryOptions } from '../git/repository.js';
import { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { MinerError } from '../model/errors.js';
import { hiddenArtifact, type Target } from '../workspace/target.js';

export interface GenerateOptions extends RepositoryOptions {
  /** Where the artifact goes. Default: .agents/workspace.json in the repository. */
  out?: string;
  /** False leaves the artifact on disk as it is. Default: true. */
  write?: boolean;
  /** Move a broken artifact aside instead of refusing it. */
  force?: boolean;
  /** The cache's folder, or false for none. Default: a folder in the git common directory. */
  cache?: string | false;
  onProgress?(progress: Progress): void;
}

export function cacheOf(repository: Repository, { cache }: Pick<GenerateOptions, 'cache'>): Cache | undefined {
  return cache === false ? undefined : new Cache(repository, cache ? resolve(cache) : undefined);
}

export function timeStamp(): string {
  const epoch = process.env.SOURCE_DATE_EPOCH || undefined;
  if (epoch !== undefined && !/^\d{1,11}$/.test(epoch)) {
    throw new MinerError(
      'BAD_ARGUMENT',
      `SOURCE_DATE_EPOCH is "${epoch}".`,
      'Set it to whole seconds since 1970, or unset it.',
    );
  }
  return `${new Date(epoch === undefined ? Date.now() : Number(epoch) * 1000).toISOString().slice(0, 19)}Z`;
}

export async function targetOf(
  { root }: Repository,
  { out, write = true, force = false }: GenerateOptions,
): Promise<Target> {
  if (root === undefined && out === undefined && write) {
    throw new MinerError(
      'BAD_ARGUMENT',
      'A bare repository has no place for the artifact.',
      'Pass --out or --dry-run.',
    );
  }
  if (out !== undefined && existsSync(resolve(out)) && statSync(resolve(out)).isDirectory())
    throw new MinerError('BAD_ARGUMENT', `${resolve(out)} is a folder.`, 'Give --out the name of a file.');
  const hidden = root === undefined ? undefined : await hiddenArtifact(root);
  return { root, out: out === undefined ? undefined : resolve(out), force, hidden };
}
