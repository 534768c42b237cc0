import { type Command, Option } from 'commander';
import type { GenerateOptions } from '../generate/options.js';
import type { EngineName } from '../git/engine.js';
import { wholeNumber } from './arguments.js';

/** The flags of every command that reads history. */
export interface ReadingFlags {
  rev?: string;
  allowShallow?: boolean;
  engine?: EngineName;
  concurrency?: number;
  cache: boolean;
  cacheDir?: string;
}

export function withReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading history:')
    .option('--rev <revision>', 'the commit to mine (default: HEAD)')
    .option('--allow-shallow', "use a shallow clone's partial history")
    .addOption(
      new Option('--engine <name>', 'how to read (default: git if it is installed)').choices(['git', 'embedded']),
    )
    .option('--concurrency <n>', 'git processes at once (default: the cores available)', wholeNumber(1))
    .option('--cache-dir <folder>', 'keep the cache here instead of in the git folder')
    .option('--no-cache', 'neither read nor write the cache');
}

export function readingOptions({
  rev,
  engine,
  concurrency,
  allowShallow,
  cache,
  cacheDir,
}: ReadingFlags): GenerateOptions {
  return { rev, engine, concurrency, allowShallow, cache: cache ? cacheDir : false };
}
