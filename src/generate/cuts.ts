// What a record gives up when the artifact is too large, and in which order. docs/artifact.md has the reasons.
import { FLOORS, isRepeated, type Thresholds } from '../facts/recorded.js';
import { isTestOf } from '../facts/roles.js';
import type { Partner } from '../model/evidence.js';
import type { StoredEvidence } from '../workspace/mined-model.js';

type Pairing = Pick<Partner, 'path' | 'strength' | 'count' | 'separate'> & { tooling?: boolean };
type Event = Pick<StoredEvidence, 'date' | 'weak'>;

/** The part of a record that can be cut. */
export interface Detail<P extends Pairing = Pairing, E extends Event = Event> {
  partners: readonly P[];
  /** Newest first. */
  evidence: readonly E[];
}

/** A tier is used up before the next is begun. */
export const TIER = { spare: 0, annotations: 1, warnings: 2, rules: 3, denials: 4 };

export interface Cut {
  tier: number;
  /** Within a tier, the cut goes first that has the most idle commits over its `worth`. */
  worth: number;
  /** Whether it is made even below the budget, to keep the artifact lean. */
  isTrim?: true;
  /** Gives the same object when there is nothing to cut, and undefined when the record leaves the index. */
  apply<D extends Detail>(detail: D, path: string): D | undefined;
}

export interface CutRules extends Thresholds {
  fragile: 'annotate' | 'warn';
  fragileSince: string;
}

const TOP = 3;

/** Whether some threshold would let the partner raise an alarm. */
export function isStrong(partner: Pairing): boolean {
  return isRepeated(partner) && partner.strength >= FLOORS.warn;
}

function without<Key extends keyof Detail>(
  key: Key,
  goes: (item: Detail[Key][number], rank: number, path: string, detail: Detail) => boolean,
): Cut['apply'] {
  return (detail, path) => {
    const items: readonly Detail[Key][number][] = detail[key];
    if (items.length === 0) return detail;
    const kept = items.filter((item, rank) => !goes(item, rank, path, detail));
    return kept.length === items.length ? detail : { ...detail, [key]: kept };
  };
}

function unless(stays: (detail: Detail, path: string) => boolean): Cut['apply'] {
  return (detail, path) => (stays(detail, path) ? detail : undefined);
}

/** By tier, and within one by rising worth. */
export function cutsUnder({ warn, deny, fragile, fragileSince }: CutRules): Cut[] {
  const isRecent = ({ date }: Event): boolean => date >= fragileSince;
  const arms = (event: Event): boolean => isRecent(event) && !event.weak;
  const alarms = (path: string, partner: Pairing): boolean =>
    isStrong(partner) && partner.strength >= warn && !isTestOf(path, partner.path);
  const isFragile = ({ evidence }: Detail): boolean => evidence.some(isRecent);
  const warns = (detail: Detail): boolean => detail.partners.length > 0 || (fragile === 'warn' && isFragile(detail));
  const denies = ({ partners, evidence }: Detail): boolean =>
    evidence.some(arms) && partners.some(({ strength, tooling }) => strength >= deny && !tooling);

  const weakPartners = (fromRank: number, goes: (partner: Pairing) => boolean = () => true): Cut['apply'] =>
    without('partners', (partner, rank) => rank >= fromRank && goes(partner) && !isStrong(partner));
  const oldEvidence = without('evidence', (event) => !isRecent(event));
  const furtherEvidence = without('evidence', (event, rank, _, all) => rank > 0 && event !== all.evidence.find(arms));
  const quietPartners = without('partners', (partner, _, path) => !alarms(path, partner));
  const { spare: tier } = TIER;
  return [
    { tier, worth: 0.02, isTrim: true, apply: oldEvidence },
    { tier, worth: 0.03, isTrim: true, apply: weakPartners(TOP) },
    { tier, worth: 0.05, isTrim: true, apply: furtherEvidence },
    { tier, worth: 1, isTrim: true, apply: weakPartners(1, ({ count }) => count === 1) },
    { tier, worth: 2, isTrim: true, apply: weakPartners(1) },
    { tier, worth: 6, apply: quietPartners },
    { tier, worth: 12, apply: unless((detail) => warns(detail) || isFragile(detail)) },
    { tier: TIER.annotations, worth: 1, apply: unless(warns) },
    { tier: TIER.warnings, worth: 1, apply: unless(denies) },
    { tier: TIER.denials, worth: 1, apply: () => undefined },
  ];
}
