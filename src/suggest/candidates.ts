// The files that a change may have forgotten, picked roughly before the model ranks them.
import { rememberedWeakly } from '../model/remembered.js';
import { compareText } from '../model/text.js';
import type { Links, PairFeatures } from './links.js';
import type { Shares, Sums } from './shares.js';

const MAX_CANDIDATES = 80;
/** More files of one stem are named alike by convention. */
const MAX_NAMESAKES = 8;

export interface Candidate {
  path: string;
  roughScore: number;
  /** The changed files, those that point to it most first. */
  causes: Links[];
}

function roughScoreOf(pair: PairFeatures): number {
  const byHistory = pair.strength + (pair.sameSize + pair.samePlace + pair.sameWords) / 3 + pair.withNewFiles;
  const byText =
    Math.min(1, pair.droppedWords + pair.editedDefinitions + pair.mentionsGone) +
    Math.min(1, pair.lostLines + pair.lostQuoted) / 2 +
    Math.min(1, pair.editedWords + pair.places) / 4;
  const byName =
    (pair.sameStem + pair.topic + pair.functions) / 5 +
    pair.withNeighbours / 3 +
    Math.min(1, pair.vocabulary) / 10 +
    pair.closeness / 100;
  return byHistory + (pair.entryShare ** 2 + pair.usedSiblings / 2) / 3 + byText / 2 + byName;
}

function top(sums: Sums, count: number, isWanted: (path: string) => boolean): string[] {
  const best: [path: string, sum: number][] = [];
  for (const entry of sums) {
    let at = best.length;
    while (at > 0 && (entry[1] - best[at - 1][1] || compareText(best[at - 1][0], entry[0])) > 0) at--;
    // Most fall short, and are spared the test.
    if (at >= count || !isWanted(entry[0])) continue;
    best.splice(at, 0, entry);
    if (best.length > count) best.pop();
  }
  return best.map(([path]) => path);
}

/** The files that each kind of evidence puts first. */
const nomineesOf = rememberedWeakly(({ changed: { name }, byHistory, byKind, byText, newNames, repo }: Links) => {
  const isOther = (path: string): boolean => path !== name.path && repo.base.files.has(path);
  const namesakes = [...(repo.base.byStem.get(name.stem) ?? [])];
  const ofRole = (role: string): string[] =>
    [byText.topic, byText.functions, byHistory.all.sums, byHistory.neighbours.sums].flatMap((sums) =>
      top(sums, 3, (path) => isOther(path) && repo.nameOf(path).role === role),
    );
  return [
    ...Object.values(byHistory).flatMap((shares) => top(shares.sums, shares === byHistory.all ? 16 : 6, isOther)),
    ...byKind.flatMap(({ shares }) => top(shares.sums, 5, isOther)),
    ...Object.values(byText).flatMap((sums) => top(sums, 4, isOther)),
    ...newNames.flatMap(({ held }) => top(held, 2, isOther)),
    ...['test', 'docs'].flatMap(ofRole),
    ...(namesakes.length > MAX_NAMESAKES ? [] : namesakes),
  ];
});

/** `overlapping` are the past changes that overlap this one, and `busy` the latest of all. */
export function candidatesOf(
  change: readonly Links[],
  overlapping: Shares,
  busy: Shares,
  isOutside: (path: string) => boolean,
): Candidate[] {
  const paths = [
    ...top(overlapping.sums, 12, isOutside),
    ...top(busy.sums, 5, isOutside),
    ...change.flatMap(nomineesOf),
  ];
  return [...new Set(paths)]
    .filter(isOutside)
    .map((path) => {
      const scored = change
        .map((links) => ({ links, score: roughScoreOf(links.to(path)) }))
        .sort((a, b) => b.score - a.score);
      const roughScore = scored[0].score + overlapping.share(path) + busy.share(path) / 2;
      return { path, roughScore, causes: scored.map(({ links }) => links) };
    })
    .sort((a, b) => b.roughScore - a.roughScore || compareText(a.path, b.path))
    .slice(0, MAX_CANDIDATES);
}
