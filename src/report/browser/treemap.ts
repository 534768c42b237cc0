import type { ReportFile } from '../report-model.js';
import { addressPart, setAddressPart } from './address.js';
import { moveByArrows } from './arrow-keys.js';
import { button, element, fill, legendItem, section } from './dom.js';
import { HEAT_STEPS, heat, type Selection, summaryOf } from './files.js';
import { type Entry, folderTree, meanScore, trailTo } from './folders.js';
import { type Box, HEADING_HEIGHT, type Tile, tilesOf } from './tiles.js';

const MIN_LABEL = { width: 44, height: 15 };

function place(node: HTMLElement, { x, y, width, height }: Box): HTMLElement {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return node;
}

function tileButton(tile: Tile, selection: Selection, enter: () => void): HTMLElement {
  const { name, files, entries } = tile.entry;
  const about = entries ? `Open ${name}` : summaryOf(files[0]);
  const named = { title: about, 'aria-label': about };
  if (tile.isOpen)
    return place(button({ class: 'heading', ...named }, enter, name), { ...tile, height: HEADING_HEIGHT });

  const look = [
    'tile',
    heat(meanScore(tile.entry)),
    entries && 'closed',
    files.some(({ fragile }) => fragile) && 'fragile',
  ];
  const label = tile.width >= MIN_LABEL.width && tile.height >= MIN_LABEL.height && element('span', {}, name);
  const press = entries ? enter : () => selection.select(files[0]);
  return place(
    selection.standFor(files, button({ class: look.filter(Boolean).join(' '), ...named }, press, label)),
    tile,
  );
}

function legend(files: ReportFile[]): HTMLElement {
  const swatches = [0, ...HEAT_STEPS].map((from) =>
    element('i', { class: `swatch ${heat(from)}`, title: `From ${from}` }),
  );
  return element(
    'div',
    { class: 'legend' },
    element('span', {}, 'Fragility 0', element('span', { class: 'ramp' }, ...swatches), `${HEAT_STEPS.at(-1)}+`),
    files.some(({ score }) => score === undefined) && legendItem('swatch heat-unknown', 'No score'),
    legendItem('mark', 'Fragile for the gate'),
    legendItem('swatch dotted', 'Partner of the selected file'),
  );
}

export function treemapSection(selection: Selection): HTMLElement {
  const { name, files } = selection.report;
  const map = element('div', { class: 'treemap', role: 'group', 'aria-label': 'Files by folder' });
  const crumbs = element('nav', { class: 'crumbs', 'aria-label': 'Open folder' });
  const root = folderTree(name, files);
  // A group of small files exists only at one size of the map, so the trails that were taken are remembered.
  const trails = new Map<string, Entry[]>();
  const addressed = (): Entry[] => trails.get(addressPart('folder')) ?? trailTo(root, addressPart('folder'));
  let trail = addressed();

  function draw(): HTMLElement[] {
    const tiles = tilesOf(trail[trail.length - 1], { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight });
    const frames = tiles.filter(({ isOpen }) => isOpen).map((tile) => place(element('div', { class: 'frame' }), tile));
    const buttons = tiles.map((tile) => tileButton(tile, selection, () => go([...trail, ...tile.within, tile.entry])));
    fill(map, [...frames, ...buttons]);
    moveByArrows(buttons);
    fill(
      crumbs,
      trail.map((entry, at) =>
        at === trail.length - 1
          ? element('strong', {}, entry.name)
          : button({ class: 'link' }, () => go(trail.slice(0, at + 1)), entry.name),
      ),
    );
    return buttons;
  }

  function go(to: Entry[]): void {
    trail = to;
    const key = to
      .slice(1)
      .map((entry) => entry.name)
      .join('');
    trails.set(key, to);
    setAddressPart('folder', key);
    draw()[0]?.focus({ preventScroll: true });
  }

  addEventListener('hashchange', () => {
    if (addressed().at(-1) === trail.at(-1)) return;
    const hadFocus = map.contains(document.activeElement);
    trail = addressed();
    const [first] = draw();
    if (hadFocus) first?.focus({ preventScroll: true });
  });
  map.addEventListener('keydown', ({ key }) => {
    if (key === 'Backspace' && trail.length > 1) go(trail.slice(0, -1));
  });
  new ResizeObserver(draw).observe(map);
  return section(
    'map',
    'Where it is fragile',
    'Each tile is a file, sized by how often it changed and coloured by fragility. A hatched tile holds several; select it to look inside.',
    element('div', { class: 'card' }, element('div', { class: 'bar' }, crumbs, legend(files)), map),
  );
}
