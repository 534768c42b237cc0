import { counted } from '../../model/text.js';
import type { ReportFile } from '../report-model.js';
import { arcDiagram } from './arcs.js';
import { type Cluster, leaderOf, rowsFrom } from './cluster-model.js';
import { button, checkbox, element, emptyState, fill, legendItem, section } from './dom.js';
import { pathLabel, type Selection } from './files.js';
import { commonFolder } from './folders.js';

const FIRST_PANELS = 6;
const MORE_PANELS = 12;
const FIRST_ROWS = 9;
const MORE_ROWS = 30;
const ROWS_PER_SPAN = 12;

/** One cluster, starting from `first`. It shows its core at once, and the rest and its neighbours on request. */
export function clusterPanel(cluster: Cluster, first: ReportFile, selection: Selection): HTMLElement {
  const { members, pairs } = cluster;
  const isGuest = (file: ReportFile): boolean => file.cluster !== first.cluster;
  const inner = pairs.filter(({ ends }) => !ends.some(isGuest));
  const reachable = new Set(pairs.flatMap(({ ends }) => ends)).size;
  const crossing = pairs.filter(({ crosses }) => crosses).length;
  const panel = element('article', { class: 'card cluster' });

  function draw(limit: number): void {
    const rows = rowsFrom(first, limit > FIRST_ROWS || cluster.isFiltered ? pairs : inner, limit);
    // Where the files lie in several packages, each label names its own.
    const folder = rows.every(({ home }) => home === first.home) ? commonFolder(rows.map(({ path }) => path)) : '';
    const label = (file: ReportFile): string => selection.labelOf(file, folder);
    const redraw = (next: number) => (): void => {
      draw(next);
      panel.querySelector<HTMLElement>('footer button')?.focus();
    };
    const hidden = reachable - rows.length;
    // A grown panel takes further rows of the grid, so that its neighbours keep their size.
    panel.style.gridRowEnd = `span ${Math.max(1, Math.round(rows.length / ROWS_PER_SPAN))}`;
    fill(panel, [
      element('h3', { title: first.path }, pathLabel(label(first))),
      element(
        'p',
        { class: 'within', title: folder },
        counted(members.length, 'file'),
        folder && ` · these in ${folder}`,
      ),
      arcDiagram({ rows, pairs, isGuest, label }, selection),
      element(
        'footer',
        {},
        crossing > 0 &&
          element('span', { class: 'across' }, `${counted(crossing, 'pair')} across ${selection.report.homes}s`),
        hidden > 0 && button({ class: 'link' }, redraw(limit + MORE_ROWS), 'More'),
        limit > FIRST_ROWS && button({ class: 'link' }, redraw(FIRST_ROWS), 'Fewer'),
      ),
    ]);
  }
  draw(FIRST_ROWS);
  return panel;
}

function panelGrid(clusters: Cluster[], selection: Selection): HTMLElement {
  const panelOf = (cluster: Cluster): HTMLElement => clusterPanel(cluster, leaderOf(cluster), selection);
  const grid = element('div', { class: 'panels' }, ...clusters.slice(0, FIRST_PANELS).map(panelOf));
  const status = element('span', { role: 'status' });
  const more = button({ class: 'plain' }, showMore, 'Show more clusters');

  function count(): void {
    status.textContent = `${grid.childElementCount} of ${counted(clusters.length, 'cluster')}`;
    more.hidden = grid.childElementCount === clusters.length;
  }

  function showMore(): void {
    const added = clusters.slice(grid.childElementCount, grid.childElementCount + MORE_PANELS).map(panelOf);
    grid.append(...added);
    added[0].querySelector('button')?.focus();
    count();
  }

  count();
  return element('div', {}, grid, element('div', { class: 'more' }, status, more));
}

export function clusterSection(clusters: Cluster[], selection: Selection): HTMLElement {
  const { homes } = selection.report;
  const title = 'What changes together';
  const lead = 'Each panel is a cluster of files that tend to share commits. A thicker arc is a stronger pair.';
  if (clusters.length === 0) {
    const advice =
      'A pair appears once two files have shared several commits, or is listed in manual.coChangePatterns. Lockfiles and other tooling form no clusters.';
    return section('clusters', title, lead, emptyState('No files are known to change together', advice));
  }
  const body = element('div', {}, panelGrid(clusters, selection));
  const wanted = new Set<'crosses' | 'hidden'>();
  const filter = (kind: 'crosses' | 'hidden') => (on: boolean) => {
    if (on) wanted.add(kind);
    else wanted.delete(kind);
    const kept = clusters
      .map(({ members, pairs }) => ({
        members,
        pairs: pairs.filter((pair) => [...wanted].every((one) => pair[one])),
        isFiltered: wanted.size > 0,
      }))
      .filter(({ pairs }) => pairs.length > 0);
    fill(body, [panelGrid(kept, selection)]);
  };
  const has = (kind: 'crosses' | 'hidden'): boolean => clusters.some(({ pairs }) => pairs.some((pair) => pair[kind]));
  const legend = element(
    'div',
    { class: 'legend' },
    legendItem('line crosses', `Across ${homes}s`),
    legendItem('line', `Within a ${homes}`),
    legendItem('line tooling', 'Tooling'),
  );
  const bar = element(
    'div',
    { class: 'bar' },
    legend,
    has('crosses') && checkbox(`Only clusters that cross ${homes}s`, filter('crosses')),
    has('hidden') && checkbox('Only clusters with hidden pairs', filter('hidden')),
  );
  return section('clusters', title, lead, bar, body);
}
