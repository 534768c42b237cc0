// The gate with all that the repository knows. `check` and every replay come this way.
import type { ChangeSet } from '../change/change-set.js';
import type { Having } from '../facts/facts.js';
import type { FactReader } from '../facts/reader.js';
import type { Progress } from '../history/read-table.js';
import { type Suggest, suggester } from '../suggest/suggest.js';
import type { Known } from './assess.js';
import { summedUp } from './assessments.js';
import type { ChangeAssessment } from './findings.js';
import { judge } from './gate.js';
import { relatedTo } from './related.js';

export interface Gathered extends Having<'history' | 'tree'> {
  suggest: Suggest;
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
  const suggest = suggester(facts, reader.selection.isMined);
  return { ...facts, suggest, suggestions: suggest(change.files) };
}

export async function assessWith(facts: Having<'history'>, { policy }: Known): Promise<ChangeAssessment> {
  const findings = await judge(facts, policy);
  return summedUp(findings, await relatedTo(findings, facts, policy), facts);
}
