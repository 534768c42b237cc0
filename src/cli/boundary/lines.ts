import type { PartnerPair } from '../../boundary/pairs.js';
import { spellBytes } from '../../files/names.js';
import { partnerBasis } from '../../gate/wording.js';
import { counted } from '../../model/text.js';

const MAX_LISTED = 100;

/** Indented lines for a list that may be as long as an installed node_modules. */
export function listed<T>(items: readonly T[], describe: (item: T) => string): string[] {
  const lines = items.slice(0, MAX_LISTED).map((item) => `  ${spellBytes(describe(item))}`);
  const rest = items.length - MAX_LISTED;
  return rest > 0 ? [...lines, `  and ${counted(rest, 'more', 'more')}; --json lists all`] : lines;
}

export function pairBasis(pair: PartnerPair): string {
  return partnerBasis(pair, pair.changeCount);
}
