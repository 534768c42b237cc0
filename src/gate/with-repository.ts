// The gate with all that the repository knows. `check` and every replay come this way.
import type { ChangeSet } from '../change/change-set.js';
import type { Having } from '../facts/facts.js';
import type { FactReader } from '../facts/reader.js';
import type { Progress } from '../history/read-table.js';
import { type DescribedRanking, type Rank, ranker } from '../suggest/suggest.js';
import type { Known } from './assess.js';
import { summedUp } from './assessments.js';
import type { ChangeAssessment } from './findings.js';
import { judge } from './gate.js';
import { relatedTo } from './related.js';

export interface Gathered extends Having<'history' | 'tree'> {
  rank: Rank;
  ranking: DescribedRanking;
}

/** `landedUpTo` is the last commit whose history may count. It is the change's base, or the branch that it will join. */
export async function gatherFacts(
  reader: FactReader,
  change: ChangeSet,
  { recorded, thresholds, settings, minedAt }: Known,
  landedUpTo: string,
  onProgress?: (progress: Progress) => void,
): Promise<Gathered> {
  const [history, content] = await Promise.all([
    reader.history(landedUpTo, minedAt, change.files, onProgress),
    reader.content(change, onProgress),
  ]);
  const facts = { change, recorded, thresholds, settings, history, ...content };
  const rank = ranker(facts, reader.selection.isMined);
  return { ...facts, rank, ranking: rank(change.files) };
}

/** A caller that shows no `related` files saves most of the time by saying so. */
export async function assessWith(
  facts: Having<'history'>,
  { policy }: Known,
  showsRelated: boolean = true,
): Promise<ChangeAssessment> {
  const findings = await judge(facts, policy);
  return summedUp(findings, showsRelated ? await relatedTo(findings, facts, policy) : [], facts);
}
