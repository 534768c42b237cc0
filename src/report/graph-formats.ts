// Each format is a list of lines. Nodes are called n0, n1 and so on, so that a path is only ever a label.
import { counted, plainText } from '../model/text.js';
import type { CoChangeGraph, PairEdge } from './co-change-graph.js';
import { markupText } from './markup.js';

export type GraphFormat = 'graphml' | 'dot' | 'mermaid' | 'csv';
type IdOf = (path: string) => string;

/** An edge between packages has no direction, and is labelled with its counts. */
function edgeLabel({ weight, count, hidden, pairs }: PairEdge): string {
  if (pairs !== undefined) return `${count} in ${counted(pairs, 'pair')}`;
  return `${weight.toFixed(2)}${hidden ? ' hidden' : ''}`;
}

function clustersOf(graph: CoChangeGraph): [number, string[]][] {
  const clusters = new Map<number, string[]>();
  graph.forEachNode((path, { cluster }) => {
    const members = clusters.get(cluster) ?? [];
    members.push(path);
    clusters.set(cluster, members);
  });
  return [...clusters];
}

const GRAPHML_KEYS = [
  ['label', 'node', 'string'],
  ['cluster', 'node', 'int'],
  ['fragility', 'node', 'double'],
  ['weight', 'edge', 'double'],
  ['count', 'edge', 'int'],
  ['tooling', 'edge', 'boolean'],
  ['hidden', 'edge', 'boolean'],
  ['pairs', 'edge', 'int'],
];

function graphmlData(attributes: Record<string, unknown>): string {
  return Object.entries(attributes)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `<data key="${key}">${markupText(String(value))}</data>`)
    .join('');
}

function graphml(graph: CoChangeGraph, idOf: IdOf): string[] {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...GRAPHML_KEYS.map(([id, on, type]) => `  <key id="${id}" for="${on}" attr.name="${id}" attr.type="${type}"/>`),
    '  <graph id="co-change" edgedefault="directed">',
    ...graph.mapNodes((path, node) => `    <node id="${idOf(path)}">${graphmlData({ label: path, ...node })}</node>`),
    ...graph.mapEdges(
      (_key, edge, from, to) => `    <edge source="${idOf(from)}" target="${idOf(to)}">${graphmlData(edge)}</edge>`,
    ),
    '  </graph>',
    '</graphml>',
  ];
}

/** Graphviz reads backslash escapes and HTML entities in a label. */
function dotLabel(path: string): string {
  return `"${plainText(path).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;
}

function dotStyle(edge: PairEdge): string {
  const looks = [edge.tooling && 'style=dashed', edge.hidden && 'color=purple', edge.pairs && 'dir=none'];
  return [`label="${edgeLabel(edge)}"`, `penwidth=${(3 * edge.weight).toFixed(1)}`, ...looks]
    .filter(Boolean)
    .join(', ');
}

function dot(graph: CoChangeGraph, idOf: IdOf): string[] {
  return [
    'digraph cochange {',
    '  rankdir=LR;',
    '  node [shape=box, style=rounded];',
    ...clustersOf(graph).flatMap(([cluster, paths]) => [
      `  subgraph cluster_${cluster} {`,
      ...paths.map((path) => `    ${idOf(path)} [label=${dotLabel(path)}];`),
      '  }',
    ]),
    ...graph.mapEdges((_key, edge, from, to) => `  ${idOf(from)} -> ${idOf(to)} [${dotStyle(edge)}];`),
    '}',
  ];
}

/** Mermaid reads HTML, Markdown and its own directives in a label, so all but plain characters become its entities. */
function mermaidLabel(path: string): string {
  const special = /[^\p{L}\p{N}/._-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-/gu;
  return `"${plainText(path).replace(special, (mark) => `#${mark.codePointAt(0)};`)}"`;
}

function mermaidArrow({ tooling, pairs }: PairEdge): string {
  if (pairs !== undefined) return '---';
  return tooling ? '-.->' : '-->';
}

function mermaid(graph: CoChangeGraph, idOf: IdOf): string[] {
  return [
    'flowchart LR',
    ...clustersOf(graph).flatMap(([cluster, paths]) => [
      `  subgraph c${cluster} ["cluster ${cluster}"]`,
      ...paths.map((path) => `    ${idOf(path)}[${mermaidLabel(path)}]`),
      '  end',
    ]),
    ...graph.mapEdges(
      (_key, edge, from, to) => `  ${idOf(from)} ${mermaidArrow(edge)}|${edgeLabel(edge)}| ${idOf(to)}`,
    ),
  ];
}

/** An apostrophe stops a formula. Spreadsheets in many locales start a new cell at a semicolon too. */
function csvCell(path: string): string {
  const inert = plainText(path).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]|^\s|\s$/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function csv(graph: CoChangeGraph): string[] {
  const last = graph.someEdge((_key, { pairs }) => pairs !== undefined) ? 'pairs' : 'hidden';
  return [
    `source,target,weight,count,tooling,source_cluster,target_cluster,source_fragility,target_fragility,${last}`,
    ...graph.mapEdges((_key, { weight, count, tooling, [last]: more }, source, target, from, to) =>
      [
        csvCell(source),
        csvCell(target),
        weight,
        count,
        tooling,
        from.cluster,
        to.cluster,
        from.fragility,
        to.fragility,
        more,
      ].join(),
    ),
  ];
}

const WRITERS: Record<GraphFormat, (graph: CoChangeGraph, idOf: IdOf) => string[]> = { graphml, dot, mermaid, csv };

export function formatGraph(graph: CoChangeGraph, format: GraphFormat): string[] {
  const numbers = new Map(graph.nodes().map((path, number) => [path, number]));
  return WRITERS[format](graph, (path) => `n${numbers.get(path)}`);
}
