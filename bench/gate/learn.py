"""Fits the gate's score on the rows that rows.ts wrote, and sets its threshold. fit.mjs runs it.

python learn.py MODEL.json ROWS...
"""
import json
import sys
from pathlib import Path

import lightgbm
import numpy as np

COMMIT, DROPPED, DROPPED_AND_RANKED, WHOLE, FORGOTTEN, BESIDE = range(6)
# The share of commits that may be interrupted, on average over repositories that the model has not seen.
ALARMS = 0.095
# Without a ground in the edit most warnings are needless, so their odds count for less. The model carries these.
ODDS = dict(clue=0.05, habit=0.1, ground=1)
FOLDS = 5
ROUNDS = 400
PARAMETERS = dict(objective='binary', learning_rate=0.07, num_leaves=32, min_data_in_leaf=20, feature_fraction=0.3,
                  lambda_l2=5, max_bin=63, num_threads=2, seed=1, deterministic=True, force_col_wise=True, verbose=-1)
# Nearly all candidates are plainly wrong, so a sample of the weak ones stands for them all.
WEAK_PULL, WEAK_SAMPLE = 0.25, 0.15
# Wrong files beside a forgotten one teach the ranking; those of a whole commit teach when to keep quiet.
BESIDE_WEIGHT = 0.3
MAX_WARNINGS = 5


class Rows:
    def __init__(self, stem):
        self.name = Path(stem).name
        self.names = json.loads(Path(f'{stem}.json').read_text())
        table = np.fromfile(f'{stem}.rows', dtype=np.float32).reshape(-1, 4 + len(self.names))
        self.kind, self.weight, self.flag, self.features = table[:, 1], table[:, 2], table[:, 3] > 0, table[:, 4:]
        self.basis = table[:, 3].astype(int)
        self.is_head = self.kind <= DROPPED_AND_RANKED
        # Each candidate belongs to the commit or the dropped file above it.
        self.case = np.cumsum(self.is_head) - 1

    def sample(self):
        is_weak = (self.features[:, self.names.index('pull')] < WEAK_PULL) & (self.kind != FORGOTTEN)
        kept = ~self.is_head & (~is_weak | (np.random.default_rng(1).random(len(is_weak)) < WEAK_SAMPLE))
        weight = np.select([self.kind == FORGOTTEN, self.kind == BESIDE], [self.weight, BESIDE_WEIGHT], 1.0)
        return self.features[kept], self.kind[kept] == FORGOTTEN, np.where(is_weak, weight / WEAK_SAMPLE, weight)[kept]

    def best(self, scores, wanted):
        """By case, the highest score among the wanted rows."""
        best = np.zeros(self.is_head.sum())
        np.maximum.at(best, self.case[wanted], scores[wanted])
        return best

    def figures(self, scores):
        """A function from a threshold to the shares that are interrupted and caught, and the share in the top five."""
        kind, weight, certain = self.kind[self.is_head], self.weight[self.is_head], self.flag[self.is_head]
        cut = scores * np.array([0, *ODDS.values()])[self.basis]
        counted = cut / (cut + 1 - scores)
        loudest = self.best(counted, (self.kind == WHOLE) & self.flag)
        warned = self.best(counted, (self.kind == FORGOTTEN) & self.flag)
        own = self.best(scores, self.kind == FORGOTTEN)
        ahead = np.bincount(self.case, (self.kind == BESIDE) & (scores > own[self.case]))
        top5 = (certain | ((own > 0) & (ahead < MAX_WARNINGS)))[kind == DROPPED_AND_RANKED].mean()
        is_commit = kind == COMMIT
        return lambda threshold: ((certain | (loudest >= threshold))[is_commit].mean(),
                                  np.average((certain | (warned >= threshold))[~is_commit], weights=weight[~is_commit]), top5)


def fit(corpus):
    features, labels, weights = (np.concatenate(part) for part in zip(*(rows.sample() for rows in corpus)))
    return lightgbm.train(PARAMETERS, lightgbm.Dataset(features, labels, weight=weights), ROUNDS)


def unseen_figures(corpus):
    """Each repository's figures under a model that was fitted on the others."""
    figures = {}
    for fold in range(min(FOLDS, len(corpus))):
        held = corpus[fold::FOLDS]
        model = fit([rows for rows in corpus if rows not in held])
        figures.update({rows.name: rows.figures(model.predict(rows.features)) for rows in held})
    return figures


def threshold_for(figures):
    return next(step / 500 for step in range(1, 501) if np.mean([at(step / 500)[0] for at in figures.values()]) <= ALARMS)


def tree_of(node):
    if 'leaf_value' in node:
        return round(node['leaf_value'], 3)
    bound = float(f"{node['threshold']:.4g}")
    return [node['split_feature'], bound if bound > 1e-30 else 0, tree_of(node['left_child']), tree_of(node['right_child'])]


def main(out, *stems):
    corpus = [Rows(stem) for stem in stems]
    figures = unseen_figures(corpus)
    threshold = threshold_for(figures)
    print(f'Threshold {threshold}. Interrupted, caught and top 5, each by a model fitted on other repositories:')
    table = {name: at(threshold) for name, at in figures.items()}
    for name, shares in {**table, 'mean': np.mean(list(table.values()), axis=0)}.items():
        print(f'{name:14}', *(f'{100 * share:5.1f}' for share in shares))
    compact = lambda value: json.dumps(value, separators=(',', ':'))
    trees = ',\n'.join(compact(tree_of(tree['tree_structure'])) for tree in fit(corpus).dump_model()['tree_info'])
    Path(out).write_text(f'{{"threshold":{threshold},"odds":{compact(ODDS)},\n"features":{compact(corpus[0].names)},\n"trees":[\n{trees}\n]}}\n')


if __name__ == '__main__':
    main(*sys.argv[1:])
