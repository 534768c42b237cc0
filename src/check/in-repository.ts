// Opens the repository behind a change, and calls the gate with its facts.
import type { ChangeSet } from '../change/change-set.js';
import { markCosmetic } from '../change/edit.js';
import { FactReader } from '../facts/reader.js';
import { assess, type Known } from '../gate/assess.js';
import type { ChangeAssessment } from '../gate/findings.js';
import { assessWith, gatherFacts } from '../gate/with-repository.js';
import { contextOf } from '../generate/inputs.js';
import { openRepository, type Repository } from '../git/repository.js';
import { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { snapshotOf } from '../history/snapshot.js';
import { MinerError } from '../model/errors.js';
import { ARTIFACT_PLACES, baseName } from '../model/path.js';
import { type Gate, knownTo } from './open.js';
import { notesOnBudget, notesOnChange, notesOnFacts } from './unread.js';

export interface RepositoryAssessment extends ChangeAssessment {
  /** What the gate could read: the artifact and the edit alone, or the repository too. */
  level: 'artifact' | 'repository';
  /** Sentences about what it left unread. */
  notes: string[];
}

export interface ReadingOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface FactOptions extends ReadingOptions {
  /** The branch that the change will join, if its history is to count. Default: the change's base. */
  landedUpTo?: string;
  /** Leaves the tree unread, for a caller that only asks whether a denial stands. */
  historyOnly?: boolean;
}

async function withFacts(
  repository: Repository,
  { settings }: Gate,
  given: ChangeSet,
  known: Known,
  { onProgress, historyOnly, landedUpTo = repository.tip as string }: FactOptions,
): Promise<RepositoryAssessment> {
  const cache = new Cache(repository);
  const listing = given.listing ?? (await repository.engine.list(repository.tip as string));
  const attributes = await snapshotOf(repository.engine, listing, (path) => baseName(path) === '.gitattributes');
  const context = contextOf({ settings, incidentRows: [], artifactPaths: [...ARTIFACT_PLACES] }, attributes);
  const [reader, change] = [await FactReader.open(repository, context, cache), { ...given, listing }];
  const facts = historyOnly
    ? { ...known, change, history: await reader.history(landedUpTo, known.minedAt, change.files) }
    : await gatherFacts(reader, change, known, landedUpTo, onProgress);
  const assessment = await assessWith(facts, known);
  await reader.save();
  const notes = [...notesOnChange(change), ...notesOnFacts(facts, reader), ...(cache.problem ? [cache.problem] : [])];
  return { ...assessment, level: 'repository', notes };
}

export async function assessInRepository(
  gate: Gate,
  change: ChangeSet,
  options: FactOptions = {},
): Promise<RepositoryAssessment> {
  const known = knownTo(gate);
  const onBudget = notesOnBudget(change, gate.workspace, known.recorded);
  const byArtifact = (...notes: string[]): RepositoryAssessment => ({
    ...assess(change, known),
    level: 'artifact',
    notes: [...onBudget, ...notes],
  });
  await markCosmetic(change.files);
  if (!change.base || change.files.length === 0) return byArtifact();
  const repository = await openRepository({
    repo: gate.tree.root,
    rev: change.base,
    engine: 'git',
    signal: options.signal,
  });
  try {
    const assessment = await withFacts(repository, gate, change, known, options);
    return { ...assessment, notes: [...onBudget, ...assessment.notes] };
  } catch (error) {
    // A treeless clone can still be judged by its artifact.
    if (!(error instanceof MinerError && error.code === 'MISSING_OBJECT')) throw error;
    return byArtifact(`Only the artifact was used. ${error.message}`);
  } finally {
    repository.close();
  }
}
