// graphology cannot use the name of a member of every object, such as `constructor`, as a node's key. Where a file
// has one, the graph holds it under another key, behind a front that translates whatever goes in and comes out.
import type { DirectedGraph } from 'graphology';

/** No path holds a NUL. */
const MARK = '\0';

function inward(value: unknown): unknown {
  if (typeof value === 'function') return (...args: unknown[]) => value(...args.map(plain));
  return typeof value === 'string' && value in Object.prototype ? MARK + value : value;
}

function plain(value: unknown): unknown {
  return typeof value === 'string' && value.startsWith(MARK) ? value.slice(1) : value;
}

/** Attributes are handed out as they are, since callers may change them. */
function outward(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(outward);
  if (typeof value !== 'object' || value === null) return plain(value);
  if ('addNode' in value) return fronted(value as DirectedGraph);
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, outward).values();
  if (!['node', 'key', 'source', 'neighbor', 'nodes'].some((field) => field in value)) return value;
  return Object.fromEntries(Object.entries(value).map(([field, part]) => [field, outward(part)]));
}

function fronted<Graph extends DirectedGraph>(graph: Graph): Graph {
  return new Proxy(graph, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function' || name === 'constructor') return member;
      return (...args: unknown[]) => outward(member.apply(target, args.map(inward)));
    },
  });
}

export function withAnyKey<Graph extends DirectedGraph>(graph: Graph, keys: readonly string[]): Graph {
  return keys.some((key) => key in Object.prototype) ? fronted(graph) : graph;
}
