import { type ChangeSet, namesOf } from '../change/change-set.js';
import { compareText } from '../model/text.js';
import type { Related } from './findings.js';
import { pairReason, type Rules } from './judge.js';

export const MAX_RELATED = 5;

/** The strongest recorded partners that a change leaves alone. */
export function relatedByNames({ files, exists }: ChangeSet, { evidence, exceptions }: Rules): Related[] {
  const named = new Set(files.flatMap(namesOf));
  const related = new Map<string, Related>();
  for (const path of named) {
    for (const partner of evidence.partners(path)) {
      const { path: other, strength: score } = partner;
      if (named.has(other) || exceptions.isSilenced(path, other) || score <= (related.get(other)?.score ?? 0)) continue;
      related.set(other, { path: other, score, reasons: [pairReason(path, partner, evidence)] });
    }
  }
  const ranked = [...related.values()].sort((a, b) => b.score - a.score || compareText(a.path, b.path));
  return ranked.filter(({ path }) => exists(path)).slice(0, MAX_RELATED);
}
