// An arc diagram gives each file a row of its own, so that no label can cover another.
import { scaleLinear, scaleSqrt } from 'd3-scale';
import { create } from 'd3-selection';
import type { ReportFile } from '../report-model.js';
import { moveByArrows } from './arrow-keys.js';
import type { Pair } from './cluster-model.js';
import { element } from './dom.js';
import { fragileMark, heat, pathLabel, type Selection } from './files.js';

/** These two match `.arcs` in the styles. */
const ROW_HEIGHT = 23;
const GUTTER = 56;

const strokeWidth = scaleLinear([0.2, 1], [0.9, 3.6]).clamp(true);

interface Diagram {
  rows: ReportFile[];
  pairs: Pair[];
  label(file: ReportFile): string;
  /** Whether a file belongs to another cluster. */
  isGuest(file: ReportFile): boolean;
}

export function arcDiagram({ rows, pairs, label, isGuest }: Diagram, selection: Selection): HTMLElement {
  const shown = new Set(rows);
  const svg = create('svg').attr('aria-hidden', true);
  const arcs = svg
    .selectAll('path')
    .data(pairs.filter(({ ends }) => ends.every((file) => shown.has(file))))
    .join('path')
    .sort((a, b) => Number(a.crosses) - Number(b.crosses))
    .attr('stroke-width', ({ weight }) => strokeWidth(weight))
    .classed('crosses', ({ crosses }) => crosses)
    .classed('tooling', ({ tooling }) => tooling);

  const buttons = rows.map((file) => {
    const dot = element('i', { class: `dot ${heat(file.score)}` });
    return selection.button(file, isGuest(file) ? 'row guest' : 'row', dot, pathLabel(label(file)), fragileMark(file));
  });
  const trace = (file: ReportFile | undefined): void => {
    const paired = new Set(arcs.data().flatMap(({ ends }) => (file && ends.includes(file) ? ends : [])));
    arcs.classed('faded', ({ ends }) => file !== undefined && !ends.includes(file));
    for (const [row, node] of buttons.entries()) node.classList.toggle('faded', !!file && !paired.has(rows[row]));
  };
  for (const [row, node] of buttons.entries()) {
    for (const event of ['pointerenter', 'focus']) node.addEventListener(event, () => trace(rows[row]));
    for (const event of ['pointerleave', 'blur']) node.addEventListener(event, () => trace(undefined));
  }
  moveByArrows(buttons);
  const list = element('div', { class: 'rows' }, ...buttons);
  // A long label wraps, so the arcs are drawn to wherever the rows come to lie.
  new ResizeObserver(() => {
    const places = new Map(buttons.map((node, row) => [rows[row], node.offsetTop + node.offsetHeight / 2]));
    const reach = scaleSqrt([0, Math.max(list.offsetHeight, 8 * ROW_HEIGHT)], [0, GUTTER - 4]);
    arcs.attr('d', ({ ends }) => {
      const [top, bottom] = ends.map((file) => places.get(file) as number).sort((a, b) => a - b);
      return `M${GUTTER},${top}A${reach(bottom - top)},${(bottom - top) / 2} 0 0 0 ${GUTTER},${bottom}`;
    });
  }).observe(list);
  return element('div', { class: 'arcs' }, svg.node() ?? undefined, list);
}
