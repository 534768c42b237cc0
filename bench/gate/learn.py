"""Fits the score of `related` on the rows that rows.ts wrote. fit.mjs runs it.

python learn.py MODEL.json ROWS...
"""
import json
import sys
from pathlib import Path

import lightgbm
import numpy as np

WHOLE, DROPPED, DRAFT = range(3)
# The label of the row that starts a case in which some file was wanted.
WANTING = -2
FOLDS = 4
ROUNDS = 250
PARAMETERS = dict(objective='lambdarank', lambdarank_truncation_level=12, learning_rate=0.07, num_leaves=32,
                  min_data_in_leaf=40, feature_fraction=0.3, lambda_l2=10, max_bin=63, num_threads=2, seed=1,
                  deterministic=True, force_col_wise=True, verbose=-1)


class Rows:
    def __init__(self, stem):
        self.name = Path(stem).name
        self.names = json.loads(Path(f'{stem}.json').read_text())
        table = np.fromfile(f'{stem}.rows', dtype=np.float32).reshape(-1, 3 + len(self.names))
        self.case, self.kind, self.label, self.features = table[:, 0].astype(int), table[:, 1], table[:, 2], table[:, 3:]

    def rankable(self):
        """The candidates of the cases that have a wanted one, and how many each case has."""
        kept = (np.bincount(self.case, self.label == 1) > 0)[self.case] & (self.label >= 0)
        return self.features[kept], self.label[kept], np.unique(self.case[kept], return_counts=True)[1]

    def top5(self, scores):
        """Of dropped files and of drafts, the share that have a wanted file among the first five."""
        best = np.full(self.case[-1] + 1, -np.inf)
        np.maximum.at(best, self.case[self.label == 1], scores[self.label == 1])
        ahead = np.bincount(self.case, (self.label == 0) & (scores > best[self.case]))
        found = np.isfinite(best) & (ahead < 5)
        return [found[self.case[(self.label == WANTING) & (self.kind == kind)]].mean() for kind in (DROPPED, DRAFT)]


def fit(corpus):
    features, labels, sizes = (np.concatenate(part) for part in zip(*(rows.rankable() for rows in corpus)))
    return lightgbm.train(PARAMETERS, lightgbm.Dataset(features, labels, group=sizes), ROUNDS)


def log_odds(model, corpus):
    """The slope and offset that turn the trees' sum into the log odds that a file was wanted, by Newton's method."""
    sums = np.concatenate([model.predict(rows.features[rows.label >= 0]) for rows in corpus])
    labels = np.concatenate([rows.label[rows.label >= 0] for rows in corpus])
    inputs, weights = np.stack([sums, np.ones_like(sums)], axis=1), np.zeros(2)
    for _ in range(20):
        odds = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve((inputs.T * (odds * (1 - odds))) @ inputs, inputs.T @ (labels - odds))
    return weights


def unseen_figures(corpus):
    """Each repository's figures under a model that was fitted on the others."""
    figures = {}
    for fold in range(min(FOLDS, len(corpus))):
        held = corpus[fold::FOLDS]
        model = fit([rows for rows in corpus if rows not in held])
        figures.update({rows.name: rows.top5(model.predict(rows.features)) for rows in held})
    return figures


def tree_of(node, slope):
    if 'leaf_value' in node:
        return round(slope * node['leaf_value'], 3)
    bound = float(f"{node['threshold']:.4g}")
    return [node['split_feature'], bound if bound > 1e-30 else 0, *(tree_of(node[side], slope) for side in ('left_child', 'right_child'))]


def write(corpus, out):
    compact = lambda value: json.dumps(value, separators=(',', ':'))
    model = fit(corpus)
    slope, offset = log_odds(model, corpus)
    trees = [round(offset, 3), *(tree_of(tree['tree_structure'], slope) for tree in model.dump_model()['tree_info'])]
    lines = ',\n'.join(map(compact, trees))
    Path(out).write_text(f'{{"features":{compact(corpus[0].names)},\n"trees":[\n{lines}\n]}}\n')


def main(out, *stems):
    corpus = [Rows(stem) for stem in stems]
    figures = unseen_figures(corpus)
    print('Top 5 of dropped files and of drafts, each by a model fitted on other repositories:')
    for name, shares in {**figures, 'mean': np.nanmean(list(figures.values()), axis=0)}.items():
        print(f'{name:14}', *(f'{100 * share:5.1f}' for share in shares))
    write(corpus, out)


if __name__ == '__main__':
    main(*sys.argv[1:])
