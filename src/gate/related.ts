// The files outside a change that are most worth a look.
import { namesOf } from '../change/change-set.js';
import type { Facts } from '../facts/facts.js';
import { pairReason } from '../facts/recorded.js';
import { isInManual } from '../model/evidence.js';
import { rounded } from '../model/statistics.js';
import { compareText } from '../model/text.js';
import { type Finding, partnersIn, type Related } from './findings.js';
import { withoutValues } from './no-values.js';
import type { Policy } from './policy.js';

export const MAX_RELATED = 5;

function strongestFirst(related: readonly Related[]): Related[] {
  const sorted = related.toSorted((a, b) => b.score - a.score || compareText(a.path, b.path));
  const seen = new Set<string>();
  return sorted.filter(({ path }) => !seen.has(path) && seen.add(path));
}

/** The strongest recorded partners that a change leaves alone. */
export function relatedByArtifact({ change, recorded }: Facts, { isSilenced }: Policy): Related[] {
  const named = new Set(change.files.flatMap(namesOf));
  const related = [...named].flatMap((path) =>
    recorded
      .partners(path)
      .filter((partner) => !named.has(partner.path) && !isSilenced(path, partner.path))
      .map((partner) => ({
        path: partner.path,
        score: partner.strength,
        reasons: [pairReason(path, partner, recorded)],
      })),
  );
  return strongestFirst(related)
    .filter(({ path }) => change.exists(path))
    .slice(0, MAX_RELATED);
}

/** What the findings ask for and people wrote down, then the best suggestions, and last the artifact's partners. */
export async function relatedTo(findings: readonly Finding[], facts: Facts, policy: Policy): Promise<Related[]> {
  const { change, ranking } = facts;
  const [inside, shown] = [new Set(change.files.flatMap(namesOf)), withoutValues(change)];
  const recorded = relatedByArtifact(facts, policy);
  const asked = findings.flatMap((finding) =>
    partnersIn(finding).map((path) => ({ path, score: finding.score, reasons: finding.reasons })),
  );
  const written = recorded.filter(({ reasons: [reason] }) => 'source' in reason && isInManual(reason));
  const related = strongestFirst([...asked, ...written].filter(({ path }) => !inside.has(path) && !path.endsWith('/')));
  const isWanted = (path: string): boolean => related.length < MAX_RELATED && related.every((one) => one.path !== path);
  // What is asked for comes first, so nothing after it scores higher.
  const add = (one: Related): number =>
    related.push({ ...one, score: Math.min(one.score, related.at(-1)?.score ?? 1) });
  for (const { path, score, cause, reasons } of ranking?.suggestions() ?? []) {
    if (isWanted(path) && !policy.isSilenced(cause.path, path))
      add({ path, score: rounded(score), reasons: (await reasons()).map((reason) => shown(reason, cause.path)) });
  }
  for (const one of recorded) if (isWanted(one.path)) add(one);
  return related.slice(0, MAX_RELATED);
}
