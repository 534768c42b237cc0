// The fitted score: boosted trees, which bench/gate/fit.mjs writes into model.json.
import type { Described } from '../content/features.js';
import fitted from './model.json' with { type: 'json' };

/** A leaf is a number. A split is a feature's place in `features`, a bound, and the trees for "at most" and "above". */
type Tree = number | [feature: number, bound: number, atMost: Tree, above: Tree];

const model = fitted as unknown as { threshold: number; groundless: number; features: string[]; trees: Tree[] };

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

/** What a score counts for against the threshold when nothing in the edit calls for the file: its odds are cut. */
export function withoutGround(score: number): number {
  return (score * model.groundless) / (score * model.groundless + 1 - score);
}
