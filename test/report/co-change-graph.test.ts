import { expect, test } from 'vitest';
import { buildCoChangeGraph } from '../../src/index.js';
import { buildReport } from '../../src/report/build-report.js';
import { formatGraph } from '../../src/report/graph-formats.js';
import { neighbourhood } from '../../src/report/neighbourhood.js';
import { clique, foreignArtifact, minedArtifact, partner } from './artifacts.js';

const clusterOf = (graph, path) => graph.getNodeAttribute(path, 'cluster');

test('edges keep their direction, and weak ones are pruned with the files they leave alone', () => {
  const partners = [partner('b', 0.7), partner('weak', 0.19), partner('once', 0.38, { count: 1 })];
  const graph = buildCoChangeGraph(
    minedArtifact([['a', { fragility: 0.8, partners }], ['b'], ['weak'], ['once'], ['alone']]),
  );
  expect(graph.type).toBe('directed');
  expect(graph.nodes()).toEqual(['a', 'b']);
  expect(graph.getNodeAttributes('a')).toEqual({ cluster: 0, fragility: 0.8 });
  expect(graph.getEdgeAttributes('a', 'b')).toEqual({ weight: 0.7, count: 9, tooling: false });
  expect(graph.hasEdge('b', 'a')).toBe(false);
});

test('tooling pairs do not join clusters, and the largest cluster comes first', () => {
  const lockfile = [partner('lock', 0.95, { tooling: true })];
  const graph = buildCoChangeGraph(
    minedArtifact([...clique(['a1', 'a2'], lockfile), ...clique(['b1', 'b2', 'b3'], lockfile), ['lock']]),
  );
  expect(['b1', 'b2', 'b3', 'a1', 'a2', 'lock'].map((path) => clusterOf(graph, path))).toEqual([0, 0, 0, 1, 1, 2]);
  expect(graph.getEdgeAttribute('a1', 'lock', 'tooling')).toBe(true);
});

test('the same content gives the same graph, in any key order, and is left as it was', () => {
  // A ring can be cut anywhere, so an unseeded Louvain would cut it differently each time.
  const ring = Array.from({ length: 60 }, (_, at) => [`f${at}`, { partners: [partner(`f${(at + 1) % 60}`)] }]);
  const artifact = minedArtifact(ring);
  const graph = buildCoChangeGraph(artifact);
  expect(clusterOf(graph, graph.nodes().at(-1))).toBeGreaterThan(2);
  expect(buildCoChangeGraph(minedArtifact(ring.toReversed())).export()).toEqual(graph.export());
  expect(artifact).toEqual(minedArtifact(ring));
});

test("another producer's pairs and a person's go both ways", () => {
  const generated = {
    fileIndex: { a: { fragility: 0.3 } },
    coChange: [{ files: ['a', 'b'], rate: 0.9, occurrences: 18, generated: false }],
  };
  const graph = buildCoChangeGraph(foreignArtifact(generated, { coChangePatterns: [{ files: ['./x', 'y'] }] }));
  expect(graph.mapEdges((_key, _edge, source, target) => source + target)).toEqual(['ab', 'ba', 'xy', 'yx']);
  expect(graph.getEdgeAttribute('b', 'a', 'count')).toBe(18);
  expect(graph.getEdgeAttributes('x', 'y')).toEqual({ weight: 1, count: null, tooling: false });
  expect(graph.mapNodes((_path, { fragility }) => fragility)).toEqual([0.3, null, null, null]);
});

test('files may be named like the members of every object', () => {
  const names = ['__proto__', 'constructor', 'hasOwnProperty', 'toString'];
  const built = buildCoChangeGraph(minedArtifact([...clique(names), ...clique(['a', 'b'])]));
  expect(built.export().nodes.map(({ key }) => key)).toEqual([...names, 'a', 'b']);
  for (const graph of [built, built.copy()]) {
    expect(graph.size).toBe(14);
    for (const name of names) {
      const others = names.filter((other) => other !== name);
      expect(clusterOf(graph, name)).toBe(0);
      expect([graph.outNeighbors(name), graph.inNeighbors(name), graph.neighbors(name)]).toEqual(Array(3).fill(others));
      expect(others.map((other) => graph.hasDirectedEdge(other, name))).toEqual([true, true, true]);
      expect([graph.hasEdge('a', name), graph.areNeighbors('a', name)]).toEqual([false, false]);
    }
    expect([graph.hasEdge('0'), graph.hasEdge('a', 'none'), graph.hasUndirectedEdge('a', 'b')]).toEqual([
      true,
      false,
      false,
    ]);
    graph.dropNode('__proto__');
    expect(graph.neighbors('constructor')).toEqual(['hasOwnProperty', 'toString']);
  }
});

test('such files keep their own names in every format and in the report', () => {
  const artifact = minedArtifact([...clique(['__proto__', 'constructor']), ...clique(['a', 'b'])]);
  const part = neighbourhood(buildCoChangeGraph(artifact), '__proto__');
  expect(part.order).toBe(2);
  for (const format of ['graphml', 'dot', 'mermaid', 'csv']) {
    expect(formatGraph(part, format).join('\n')).toMatch(/[>",]constructor[<",]/);
  }
  const { files, pairs } = buildReport(artifact, {
    name: 'shop',
    warnings: [],
    lacking: {},
    graph: buildCoChangeGraph(artifact),
  });
  expect(pairs.map(({ ends }) => ends.map((end) => files[end].path))).toContainEqual(['__proto__', 'constructor']);
  expect(files.filter(({ cluster }) => cluster === undefined)).toEqual([]);
});

test('an artifact without pairs gives an empty graph', () => {
  expect(buildCoChangeGraph(foreignArtifact({})).order).toBe(0);
});
