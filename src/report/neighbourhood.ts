import { isWithin } from '../model/path.js';
import { type CoChangeGraph, pathOf } from './co-change-graph.js';

/** The part of a graph around a file or folder: its files, their partners either way, and the pairs among them all. */
export function neighbourhood(graph: CoChangeGraph, centre: string): CoChangeGraph {
  const inside = graph.filterNodes((key) => isWithin(pathOf(key), centre));
  const kept = new Set(inside.flatMap((key) => [key, ...graph.neighbors(key)]));
  const part = graph.copy();
  for (const key of graph.nodes()) if (!kept.has(key)) part.dropNode(key);
  return part;
}
