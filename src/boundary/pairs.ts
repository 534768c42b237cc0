import type { Gate } from '../check/open.js';
import { Lookup } from '../facts/lookup.js';
import { isRepeated } from '../facts/recorded.js';
import { policyOf } from '../gate/policy.js';
import { isInManual, type Partner } from '../model/evidence.js';
import { manualGroups } from '../workspace/manual.js';

/** Below the gate's thresholds, which are set for an alarm on every commit: a plan or a comparison is read once. */
const LEAST_STRENGTH = 0.3;

/** When `path` changes, `partner` often does. */
export interface PartnerPair extends Omit<Partner, 'path'> {
  path: string;
  partner: string;
  /** All commits that changed `path`; `count` of them changed the partner too. */
  changeCount?: number;
}

export interface Pairs {
  /** Every path that the artifact knows. */
  paths: string[];
  of(path: string): PartnerPair[];
}

function isCoupled(partner: Partner): boolean {
  return isInManual(partner) || (partner.strength >= LEAST_STRENGTH && isRepeated(partner));
}

export function pairsIn({ workspace, settings }: Gate): Pairs {
  const lookup = new Lookup(workspace);
  const normal = (path: string): string => lookup.normalise(path, { root: '/' }) ?? path;
  const { isSilenced } = policyOf(settings, normal);
  return {
    paths: [
      ...new Set([
        ...lookup.generated.paths(),
        ...manualGroups(workspace.manual).flatMap(({ files }) => files.map(normal)),
      ]),
    ],
    of: (path) =>
      lookup
        .partners(path)
        .filter((partner) => isCoupled(partner) && !isSilenced(path, partner.path))
        .map((partner) => ({
          ...partner,
          path,
          partner: partner.path,
          changeCount: partner.of ?? lookup.generated.changeCount(path),
        })),
  };
}

/** Strongest first. */
export function comparePairs(a: PartnerPair, b: PartnerPair): number {
  return b.strength - a.strength || (b.count ?? 0) - (a.count ?? 0);
}
