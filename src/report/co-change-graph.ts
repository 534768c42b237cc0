import { DirectedGraph } from 'graphology';
import { Lookup } from '../facts/lookup.js';
import { isInManual, type Partner } from '../model/evidence.js';
import { compareText } from '../model/text.js';
import type { Workspace } from '../workspace/standard-model.js';
import { withAnyKey } from './any-key.js';
import { findClusters } from './clusters.js';
import type { PairFacts } from './pairs.js';

export type FileNode = {
  /** Files that change together share a number. Clusters are numbered from 0, the largest first. */
  cluster: number;
  /** The score from 0 to 1, or null when the artifact has none for the file. */
  fragility: number | null;
};

export type PairEdge = {
  /** From 0 to 1: a cautious estimate of how often the target changes when the source does. 1 for a `manual` pair. */
  weight: number;
  /** Commits that changed both, or null for a pair that only a person recorded. */
  count: number | null;
  /** A lockfile, changelog, version bump or generated output. */
  tooling: boolean;
  /** Neither file names the other. Only the commands set it, since it takes the files' text. */
  hidden?: boolean;
  /** In a graph of packages, the pairs of files that the edge stands for. */
  pairs?: number;
};

/** Nodes are keyed by path. An edge from A to B says that B changes when A does. */
export type CoChangeGraph = DirectedGraph<FileNode, PairEdge>;

/** Half the gate's lowest threshold. Weaker pairs join nearly every file into one mass. */
const MIN_WEIGHT = 0.2;
/** One shared commit is a coincidence. */
const MIN_COUNT = 2;

function isStrong({ source, strength, count = 0 }: Partner): boolean {
  return isInManual({ source }) || (strength >= MIN_WEIGHT && count >= MIN_COUNT);
}

/** A person's score, if they gave one on the standard's scale, or else the producer's. */
export function scoreOf(lookup: Lookup, path: string): number | null {
  const written = lookup.fragility(path)?.score;
  return written !== undefined && written >= 0 && written <= 1 ? written : (lookup.generated.score(path) ?? null);
}

/** The strong pairs of any producer's artifact, `manual` included. A file without one is not a node. */
export function buildCoChangeGraph(workspace: Workspace): CoChangeGraph {
  const lookup = new Lookup(workspace);
  const edges = lookup.paths().flatMap((source) =>
    lookup
      .partners(source)
      .filter(isStrong)
      .sort((a, b) => compareText(a.path, b.path))
      .map(({ path: target, strength: weight, count = null, tooling }) => ({ source, target, weight, count, tooling })),
  );
  const paths = [...new Set(edges.flatMap(({ source, target }) => [source, target]))].sort(compareText);
  // A lockfile or changelog changes with everything, and would join unrelated files.
  const ties = edges.filter(({ tooling }) => !tooling);

  const graph = withAnyKey(new DirectedGraph<FileNode, PairEdge>({ allowSelfLoops: false }), paths);
  for (const [cluster, members] of findClusters(paths, ties).entries()) {
    for (const path of members) graph.addNode(path, { cluster, fragility: scoreOf(lookup, path) });
  }
  // Left to itself, graphology draws edge keys at random.
  for (const [key, { source, target, ...edge }] of edges.entries()) {
    graph.addEdgeWithKey(key, source, target, edge);
  }
  return graph;
}

/** Each two files that an edge joins, once. */
export function pairsIn(graph: CoChangeGraph): (PairFacts & { ends: string[] })[] {
  const pairs = new Map<string, PairFacts & { ends: string[] }>();
  graph.forEachEdge((_key, { weight, count, tooling, hidden }, source, target) => {
    const ends = [source, target].sort(compareText);
    const reverse = pairs.get(ends.join('\0'));
    pairs.set(ends.join('\0'), {
      ends,
      weight: Math.max(weight, reverse?.weight ?? 0),
      count: count ?? reverse?.count,
      tooling: tooling && reverse?.tooling !== false,
      hidden: reverse?.hidden || hidden,
    });
  });
  return [...pairs.values()];
}
