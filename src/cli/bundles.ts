// Loads a bundle through V8's code cache, which saves compiling it at each start. Node 20 has no call for that.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { Script } from 'node:vm';

/** A hash of the bundles, set by the build. V8 itself compares only their length. */
declare const BUNDLES_ID: string;

/** A cache holds only the functions that have run, so this share of the later runs add theirs. */
const SHARE_SAVED = 0.05;
const KEPT_MS = 14 * 86_400_000;

/** The cache is code, so it lies with the user's own files and never in a checkout. */
function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const home = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, '.cache'));
  return home && isAbsolute(home) ? join(home, 'workspace-miner', 'compiled') : undefined;
}

/** Whatever goes wrong with the cache costs time and nothing else. */
function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function save(script: Script, file: string): void {
  const [folder, temporary] = [dirname(file), `${file}.${process.pid}`];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(temporary, script.createCachedData(), { flush: true });
  renameSync(temporary, file);
  for (const other of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - statSync(other).mtimeMs > KEPT_MS) rmSync(other);
}

/** Each command has a cache of its own, so that none unpacks the code of all. */
export function loadBundle<Exports>(name: string, command: string = ''): Exports {
  const [filename, folder] = [join(__dirname, `${name}.cjs`), cacheFolder()];
  // The build leaves only ASCII.
  const source = readFileSync(filename, 'latin1');
  const key = [name, /^[a-z]{1,12}$/.exec(command), process.version, process.arch, BUNDLES_ID].join('-');
  const cachedData = folder ? orNothing(() => readFileSync(join(folder, key))) : undefined;
  const script = new Script(source, { filename, cachedData });
  if (folder && (!cachedData || script.cachedDataRejected || Math.random() < SHARE_SAVED))
    process.once('exit', () => orNothing(() => save(script, join(folder, key))));
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require, filename);
  return module.exports;
}
