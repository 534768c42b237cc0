// Opens the repository behind a change, and calls the gate with its facts.
import type { ChangeSet } from '../change/change-set.js';
import { markCosmetic } from '../change/edit.js';
import { assess, type Known } from '../gate/assess.js';
import type { ChangeAssessment } from '../gate/findings.js';
import { assessWith, gatherFacts } from '../gate/with-repository.js';
import type { Progress } from '../history/read-table.js';
import { MinerError } from '../model/errors.js';
import { type Gate, knownTo } from './open.js';
import { inSession, type Session } from './session.js';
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
  /** Leaves `related` empty, for a caller that does not show it. */
  findingsOnly?: boolean;
}

async function withFacts(
  session: Session,
  { settings }: Gate,
  given: ChangeSet & { base: string },
  known: Known,
  { onProgress, historyOnly, findingsOnly, landedUpTo = given.base }: FactOptions,
): Promise<RepositoryAssessment> {
  session.git.keepReader();
  const { reader, cache } = await session.factsAt(given.base, settings);
  await markCosmetic(given.files);
  const change = { ...given, listing: given.listing ?? (await session.git.list(given.base)) };
  const facts = historyOnly
    ? { ...known, change, history: await reader.history(landedUpTo, known.minedAt, change.files) }
    : await gatherFacts(reader, change, known, landedUpTo, onProgress);
  const assessment = await assessWith(facts, known, !findingsOnly);
  await reader.save();
  if (reader.missing > 0) session.isSound = false;
  const notes = [...notesOnChange(change), ...notesOnFacts(facts, reader), ...(cache.problem ? [cache.problem] : [])];
  return { ...assessment, level: 'repository', notes };
}

export async function assessInSession(
  session: Session,
  gate: Gate,
  given: ChangeSet,
  options: FactOptions,
): Promise<RepositoryAssessment> {
  const change = { ...given, files: session.recognised(given.files) };
  const known = knownTo(gate);
  const onBudget = notesOnBudget(change, gate.workspace, known.recorded);
  const byArtifact = async (...notes: string[]): Promise<RepositoryAssessment> => {
    await markCosmetic(change.files);
    return { ...assess(change, known), level: 'artifact', notes: [...onBudget, ...notes] };
  };
  if (!change.base || change.files.length === 0) return byArtifact();
  try {
    const assessment = await withFacts(session, gate, { ...change, base: change.base }, known, options);
    return { ...assessment, notes: [...onBudget, ...assessment.notes] };
  } catch (error) {
    // A treeless clone can still be judged by its artifact.
    if (!(error instanceof MinerError && error.code === 'MISSING_OBJECT')) throw error;
    session.isSound = false;
    return byArtifact(`Only the artifact was used. ${error.message}`);
  }
}

export function assessInRepository(
  gate: Gate,
  change: ChangeSet,
  options: FactOptions = {},
): Promise<RepositoryAssessment> {
  return inSession(gate.tree, options.signal, (session) => assessInSession(session, gate, change, options));
}
