// The fitted score: boosted trees, which bench/gate/fit.mjs writes into model.json.
import type { Described } from './features.js';
import fitted from './model.json' with { type: 'json' };

/** A leaf is a number. A split is a feature's place in `features`, a bound, and the trees for "at most" and "above". */
type Tree = number | [feature: number, bound: number, atMost: Tree, above: Tree];

const model = fitted as unknown as { features: string[]; trees: Tree[] };

/** Where each of the model's features stands among a candidate's. */
let places: number[] | undefined;

/** From 0 to 1: how likely it is that a change has forgotten this file. */
export function scoreOf({ features, featureNames }: Described): number {
  if (!places) {
    const names = featureNames();
    places = model.features.map((name) => names.indexOf(name));
  }
  let sum = 0;
  for (let tree of model.trees) {
    while (typeof tree !== 'number') tree = features[places[tree[0]]] <= tree[1] ? tree[2] : tree[3];
    sum += tree;
  }
  return 1 / (1 + Math.exp(-sum));
}
