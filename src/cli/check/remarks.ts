// A view cut into remarks, each for one place: what annotations and code-scanning reports are made of.
import { createHash } from 'node:crypto';
import { type Action, compareActions, type Finding } from '../../gate/findings.js';
import type { Place, Places } from './places.js';
import type { View } from './view.js';

export interface Remark {
  /** The gravest finding that it tells of. */
  finding: Finding;
  action: Exclude<Action, 'none'>;
  place: Place;
  lines: string[];
}

/**
 * A file's demands that have the same key share a remark, and its fragility goes with each as background. Fragility
 * has a remark of its own only where nothing is demanded, or where it is graver than every demand.
 */
export function remarksOf(view: View, places: Places, keyOf: (finding: Finding) => unknown): Remark[] {
  const remarks = view.entries.flatMap(({ findings, linesAbout }) => {
    const fragile = findings.filter(({ partner }) => partner === null);
    const groups = new Map<unknown, Finding[]>();
    for (const finding of findings.filter(({ partner }) => partner !== null))
      groups.set(keyOf(finding), [...(groups.get(keyOf(finding)) ?? []), finding]);
    const demands = [...groups.values()].map((group) => group.toSorted((a, b) => compareActions(a.action, b.action)));
    const standsAlone = fragile.some(({ action }) => demands.every(([one]) => compareActions(action, one.action) < 0));
    return [...(standsAlone ? [fragile] : []), ...demands].map((group): Remark => {
      const [finding] = group;
      const told = group === fragile ? group : [...fragile, ...group];
      return { finding, action: finding.action, place: places.of(finding), lines: linesAbout(told) };
    });
  });
  return remarks.sort((a, b) => compareActions(a.action, b.action));
}

/** The same for the same finding in every run, wherever its line moves. */
export function fingerprintOf({ code, path, partner }: Finding): string {
  return createHash('sha256')
    .update(JSON.stringify([code, path, partner]))
    .digest('hex')
    .slice(0, 32);
}
