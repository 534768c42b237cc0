// Open the repository, mine its history, assemble the artifact, validate and write it.
import type { EngineName } from '../git/engine.js';
import { openRepository, type Repository } from '../git/repository.js';
import type { Cache } from '../history/cache.js';
import { notesOnManual } from '../workspace/content-warnings.js';
import type { MinedSections, MinedWorkspace } from '../workspace/mined-model.js';
import { checkTarget, type Saved, saveWorkspace } from '../workspace/store.js';
import { assemble } from './assemble.js';
import { type Inputs, readInputs } from './inputs.js';
import { mineHistory } from './mine-history.js';
import { cacheOf, type GenerateOptions, targetOf, timeStamp } from './options.js';

export interface GenerateResult {
  workspace: MinedWorkspace;
  /** False when nothing material changed, or when `write` was false. */
  written: boolean;
  /** Undefined for a bare repository without `out`. */
  file: string | undefined;
}

/** What the command reports besides. */
export interface Run extends Saved {
  engine: EngineName;
  /** Commits that did not come from the cache. */
  read: number;
}

/** A run that finds the same commit and inputs as the last one has nothing to work out. */
async function mine(
  repository: Repository,
  inputs: Inputs,
  cache: Cache | undefined,
  { allowShallow = false, onProgress }: GenerateOptions,
): Promise<{ sections: MinedSections; read: number; cached?: Promise<unknown> }> {
  const key = [repository.tip, inputs, allowShallow && repository.boundaries.size > 0];
  const last = await cache?.load<Buffer>('result', key);
  if (last) return { sections: JSON.parse(last.value.toString()), read: 0 };
  const mined = await mineHistory(repository, inputs, { cache, allowShallow, onProgress });
  const sections = await assemble(repository.engine, mined);
  const missingBlobs = [...mined.missingBlobs, ...mined.snapshot.missingBlobs];
  const cached = Promise.all([
    mined.saved,
    cache?.save('result', key, { value: Buffer.from(JSON.stringify(sections)), missingBlobs }),
  ]);
  return { sections, read: mined.read, cached };
}

/** With `checking`, a broken artifact is a result instead of an error. */
export async function runGenerate(options: GenerateOptions, checking: boolean = false): Promise<Run> {
  const { write = true } = options;
  const generatedAt = timeStamp();
  const repository = await openRepository(options);
  try {
    const target = await targetOf(repository, options);
    const inputs = await readInputs(repository, target.out);
    // A write refuses a broken artifact by itself. A preview must too, or it would show `manual` as empty.
    if (!write && !checking) await checkTarget(target);
    const cache = cacheOf(repository, options);
    const { sections, read, cached } = await mine(repository, inputs, cache, options);
    repository.signal.throwIfAborted();
    const stamped = { ...sections, generated: { ...sections.generated, generatedAt } };
    const saved = await saveWorkspace(stamped, target, write);
    await cached;
    const notes = [...saved.notes, ...notesOnManual(saved.workspace), ...(cache?.problem ? [cache.problem] : [])];
    return { ...saved, notes, engine: repository.engine.name, read };
  } finally {
    repository.close();
  }
}

/** The sections for a commit, or for none, in memory. With `committed`, the settings and the export are its own too. */
export async function mineInMemory(
  options: GenerateOptions,
  tip: string | null,
  committed: boolean,
): Promise<MinedSections> {
  const opened = await openRepository(options);
  try {
    const repository = { ...opened, tip: tip ?? undefined };
    const inputs = await readInputs(committed ? { ...repository, root: undefined } : repository);
    const { sections, cached } = await mine(repository, inputs, cacheOf(repository, options), options);
    await cached;
    return sections;
  } finally {
    opened.close();
  }
}

/** Mines a repository's history, and writes the artifact if that changes it materially. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const { workspace, written, file } = await runGenerate(options);
  return { workspace, written, file };
}
