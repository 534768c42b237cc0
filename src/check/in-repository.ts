// The gate with all that the repository knows: the artifact, and where it allows, the tree and the recent diffs.
import type { ChangeSet } from '../change/change-set.js';
import { Content } from '../content/content.js';
import { type ArtifactRules, assess, summedUp } from '../gate/assess.js';
import type { ChangeAssessment } from '../gate/findings.js';
import { findingsAt, relatedTo, weigh } from '../gate/with-content.js';
import { contextOf } from '../generate/inputs.js';
import { openRepository, type Repository } from '../git/repository.js';
import { Cache } from '../history/cache.js';
import type { Progress } from '../history/read-table.js';
import { snapshotOf } from '../history/snapshot.js';
import { MinerError } from '../model/errors.js';
import { ARTIFACT_PLACES, baseName } from '../model/path.js';
import { type Gate, rulesIn } from './open.js';
import { notesOnBudget, notesOnChange, notesOnContent } from './unread.js';

export interface RepositoryAssessment extends ChangeAssessment {
  /** What the gate could read: the artifact and the edit alone, or the repository's content too. */
  level: 'artifact' | 'repository';
  /** Sentences about what it left unread. */
  notes: string[];
}

export interface ReadingOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

async function withContent(
  repository: Repository,
  { settings }: Gate,
  change: ChangeSet,
  rules: ArtifactRules,
  { onProgress }: ReadingOptions,
): Promise<RepositoryAssessment> {
  const cache = new Cache(repository);
  const base = repository.tip as string;
  const listing = change.listing ?? (await repository.engine.list(base));
  const attributes = await snapshotOf(repository.engine, listing, (path) => baseName(path) === '.gitattributes');
  const context = contextOf({ settings, incidentRows: [], artifactPaths: [...ARTIFACT_PLACES] }, attributes);
  const content = await Content.open(repository, context, cache);
  const evidence = await content.about(base, change.files, { listing, onProgress });
  const weighed = await weigh(change, rules, evidence);
  const found = findingsAt(weighed, rules, settings.warnThreshold);
  const [findings, related] = await Promise.all([
    evidence.withLines(found),
    evidence.withLines(relatedTo(found, weighed, change, rules)),
  ]);
  await content.save();
  const notes = [
    ...notesOnChange(change),
    ...notesOnContent(evidence, repository),
    ...(cache.problem ? [cache.problem] : []),
  ];
  const shown = findings.filter(({ reasons }) => reasons.length > 0);
  return { ...summedUp(change, shown, related, rules.evidence), level: 'repository', notes };
}

export async function assessInRepository(
  gate: Gate,
  change: ChangeSet,
  options: ReadingOptions = {},
): Promise<RepositoryAssessment> {
  const rules = rulesIn(gate);
  const onBudget = notesOnBudget(change, gate.workspace, rules.evidence);
  const byArtifact = (...notes: string[]): RepositoryAssessment => ({
    ...assess(change, rules),
    level: 'artifact',
    notes: [...onBudget, ...notes],
  });
  if (rules.policy.reads !== 'repository' || !change.base || change.files.length === 0) return byArtifact();
  const repository = await openRepository({
    repo: gate.tree.root,
    rev: change.base,
    engine: 'git',
    signal: options.signal,
  });
  try {
    const assessment = await withContent(repository, gate, change, rules, options);
    return { ...assessment, notes: [...onBudget, ...assessment.notes] };
  } catch (error) {
    // A treeless clone can still be judged by its artifact.
    if (!(error instanceof MinerError && error.code === 'MISSING_OBJECT')) throw error;
    return byArtifact(`Only the artifact was used. ${error.message}`);
  } finally {
    repository.close();
  }
}
