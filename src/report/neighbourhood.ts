import { isWithin } from '../model/path.js';
import type { CoChangeGraph } from './co-change-graph.js';

/** The part of a graph around a file or folder: its files, their partners either way, and the pairs among them all. */
export function neighbourhood(graph: CoChangeGraph, centre: string): CoChangeGraph {
  const inside = graph.filterNodes((path) => isWithin(path, centre));
  const kept = new Set(inside.flatMap((path) => [path, ...graph.neighbors(path)]));
  const part = graph.copy();
  for (const path of graph.nodes()) if (!kept.has(path)) part.dropNode(path);
  return part;
}
