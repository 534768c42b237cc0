// From a task in words to its files, their companions and its precedents.
import type { Lookup } from '../facts/lookup.js';
import { MAX_INDEXED_FILES } from '../facts/tree-index.js';
import { SOURCE_WORDS } from '../gate/wording.js';
import { readInputs } from '../generate/inputs.js';
import { openRepository, type Repository } from '../git/repository.js';
import { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { counted, plainText } from '../model/text.js';
import type { Settings } from '../settings/settings.js';
import { loadSettings } from '../workspace/checked-out.js';
import { companionsOf } from './companions.js';
import { choosePrecedents, describePrecedents } from './precedents.js';
import { rankFiles } from './rank.js';
import { recordedAt } from './recorded.js';
import { SourceReader, type Sources } from './sources.js';
import { readTask } from './task.js';
import type { Plan, PlannedFile } from './types.js';

/** With fewer landed changes than this, the plan says that it rests on the tree. */
const LITTLE_HISTORY = 30;
const MAX_QUOTED = 200;

interface Place {
  /** Any folder of the repository. Default: the working directory. */
  repo?: string;
  /** The commit to plan at. Nothing after it is known. Default: HEAD. */
  rev?: string;
  signal?: AbortSignal;
  /** Called only while much is read that the cache lacks. */
  onProgress?(progress: Progress): void;
}

export interface PlanOptions extends Place {
  /** A sentence, or a whole issue, of at most 64 KB. It is never stored. */
  task: string;
}

interface Opened {
  repository: Repository;
  tip: string;
  settings: Settings;
  cache: Cache;
  isCold: boolean;
  /** Reads what the cache lacks, and saves it. */
  read(): Promise<Sources>;
}

/** Undefined before the first commit. */
async function withSources<T>(
  { repo, rev, signal, onProgress }: Place,
  work: (opened: Opened) => Promise<T>,
): Promise<T | undefined> {
  const repository = await openRepository({ repo, rev, signal, engine: 'git' });
  try {
    const { root, tip, engine } = repository;
    if (tip === undefined) return undefined;
    const settings = root === undefined ? (await readInputs(repository)).settings : await loadSettings(root);
    const [cache, listing] = [new Cache(repository), await engine.list(tip)];
    const reader = await SourceReader.open(repository, settings, listing, cache);
    const read = async (): Promise<Sources> => {
      const sources = await reader.at(tip, listing, onProgress);
      await reader.save();
      return sources;
    };
    const result = await work({ repository, tip, settings, cache, isCold: reader.messages.isCold, read });
    signal?.throwIfAborted();
    return result;
  } finally {
    repository.close();
  }
}

function withFragility(file: PlannedFile, lookup: Lookup | undefined): PlannedFile {
  const fragility = lookup?.fragility(file.path);
  if (!fragility) return file;
  const text = `${JSON.stringify(plainText(fragility.reason, MAX_QUOTED))} (${SOURCE_WORDS[fragility.source]})`;
  return { ...file, reasons: [...file.reasons, { kind: 'fragile', text }] };
}

function notesOn({ repository, cache }: Opened, { landed, tree: { base } }: Sources): string[] {
  const history = `History has only ${counted(landed.length, 'landed change')}, so the plan rests mostly on the tree.`;
  return [
    landed.length < LITTLE_HISTORY && history,
    repository.boundaries.size > 0 && 'This is a shallow clone, so older precedents and reverts are unknown.',
    base.missing > 0 &&
      `This clone lacks the content of ${counted(base.missing, 'file')}, which were matched by path and history alone.`,
    base.files.size > MAX_INDEXED_FILES &&
      `Only the first ${counted(MAX_INDEXED_FILES, 'file')} were matched by their text.`,
    cache.problem,
  ].filter((note) => typeof note === 'string');
}

async function planWith(options: PlanOptions, needsCache: boolean): Promise<Plan | undefined> {
  const task = readTask(options.task);
  return withSources(options, async (opened) => {
    const { repository, tip, settings } = opened;
    if (needsCache && opened.isCold) return undefined;
    const sources = await opened.read();
    const { files, confident } = await rankFiles(task, sources);
    const paths = files.map(({ path }) => path);
    const { lookup, notes } = await recordedAt(repository, tip, options.rev === undefined, paths);
    const chosen = choosePrecedents(task, sources, files);
    return {
      files: files.map((file) => withFragility(file, lookup)),
      companions: await companionsOf({ task, files, precedents: chosen, sources, settings, lookup }),
      precedents: await describePrecedents(chosen, repository.engine),
      confident,
      notes: [...notesOn(opened, sources), ...notes],
    };
  });
}

/** The files that a task will probably edit, what follows them, and the landed changes that are most like it. */
export async function planChange(options: PlanOptions): Promise<Plan> {
  const notes = ['The repository has no commit yet, and a plan reads only what is committed.'];
  return (
    (await planWith({ ...options }, false)) ?? { files: [], companions: [], precedents: [], confident: false, notes }
  );
}

/** The same for a caller that cannot wait: undefined when there is no cache to start from. */
export function planFromCache(options: PlanOptions): Promise<Plan | undefined> {
  return planWith(options, true);
}

/** Brings the cache up to date. Returns why it could not be written, if so. */
export function preparePlans(place: Place): Promise<string | undefined> {
  return withSources(place, async ({ read, cache }) => {
    await read();
    return cache.problem;
  });
}
