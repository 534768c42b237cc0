// The fitted score: boosted trees, which bench/gate/fit.mjs writes into model.json.
import type { Described } from '../content/features.js';
import fitted from './model.json' with { type: 'json' };

/** A leaf is a number. A split is a feature's place in `features`, a bound, and the trees for "at most" and "above". */
type Tree = number | [feature: number, bound: number, atMost: Tree, above: Tree];

/** What a warning would rest on: something in the edit itself, a firm habit of a file that follows others, or any other clue. */
export type Basis = 'ground' | 'habit' | 'clue';

const model = fitted as unknown as {
  threshold: number;
  odds: Record<Basis, number>;
  features: string[];
  trees: Tree[];
};

/** The score from which a file is warned of. */
export const THRESHOLD = model.threshold;

/** Where each of the model's features stands among a candidate's. */
let places: number[] | undefined;

/** From 0 to 1: how likely it is that a change has forgotten a file with these features. */
export function scoreOf({ values, names }: Described): number {
  places ??= model.features.map((name) => names().indexOf(name));
  let sum = 0;
  for (let tree of model.trees) {
    while (typeof tree !== 'number') tree = values[places[tree[0]]] <= tree[1] ? tree[2] : tree[3];
    sum += tree;
  }
  return 1 / (1 + Math.exp(-sum));
}

/** What a score counts for against the threshold. The weaker its basis, the more its odds are cut. */
export function discounted(score: number, basis: Basis): number {
  return (score * model.odds[basis]) / (score * model.odds[basis] + 1 - score);
}
