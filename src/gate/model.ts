// The fitted score: boosted trees, which bench/gate/fit.mjs writes into model.json.
import fitted from './model.json' with { type: 'json' };

/** A leaf is a number. A split is a feature's place in `features`, a bound, and the trees for "at most" and "above". */
type Tree = number | [feature: number, bound: number, atMost: Tree, above: Tree];

const model = fitted as unknown as { threshold: number; features: string[]; trees: Tree[] };

/** The score from which a file is warned of. */
export const THRESHOLD = model.threshold;

/** From 0 to 1: how likely it is that a change has forgotten a file with these features. */
export function scoreOf(features: Readonly<Record<string, number>>): number {
  const values = model.features.map((name) => features[name]);
  let sum = 0;
  for (let tree of model.trees) {
    while (typeof tree !== 'number') tree = values[tree[0]] <= tree[1] ? tree[2] : tree[3];
    sum += tree;
  }
  return 1 / (1 + Math.exp(-sum));
}
