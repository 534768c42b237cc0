import { DirectedGraph } from 'graphology';
import type { Homes } from '../manifests/homes.js';
import { compareText } from '../model/text.js';
import { withAnyKey } from './any-key.js';
import { findClusters } from './clusters.js';
import { type CoChangeGraph, type FileNode, type PairEdge, pairsIn } from './co-change-graph.js';
import { packageLinks } from './pairs.js';

/**
 * One node for each package that a pair leaves, and one edge for each two that pairs join, the most entangled first.
 * An edge runs from the first in the alphabet, and its direction means nothing. The root is '.'.
 */
export function byPackage(files: CoChangeGraph, homes: Homes): CoChangeGraph {
  const homeOf = (path: string): string => homes.of(path) || '.';
  const links = packageLinks(pairsIn(files), ({ ends }) => ends.map(homeOf));
  const edges = links.map(({ homes: [source, target], pairs, count }) => ({
    source,
    target,
    weight: pairs.reduce((most, { weight }) => Math.max(most, weight), 0),
    count,
    tooling: false,
    pairs: pairs.length,
  }));
  const scores = new Map<string, number>();
  files.forEachNode((path, { fragility }) => {
    if (fragility !== null) scores.set(homeOf(path), Math.max(fragility, scores.get(homeOf(path)) ?? 0));
  });

  const names = [...new Set(links.flatMap((link) => link.homes))].sort(compareText);
  const ties = edges.map((edge) => ({ ...edge, weight: Math.max(1, edge.count) }));
  const graph = withAnyKey(new DirectedGraph<FileNode, PairEdge>({ allowSelfLoops: false }), names);
  for (const [cluster, members] of findClusters(names, ties).entries()) {
    for (const name of members) graph.addNode(name, { cluster, fragility: scores.get(name) ?? null });
  }
  for (const [key, { source, target, ...edge }] of edges.entries()) graph.addEdgeWithKey(key, source, target, edge);
  return graph;
}
