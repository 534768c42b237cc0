// Packages against packages. Each cell opens onto the pairs of files behind it.
import { counted } from '../../model/text.js';
import { type PackageLink, packageLinks } from '../pairs.js';
import { moveByArrows } from './arrow-keys.js';
import type { Pair } from './cluster-model.js';
import { button, checkbox, element, emptyState, fill, note, section } from './dom.js';
import { pathLabel, type Selection } from './files.js';
import { pairList } from './pair-list.js';

type Link = PackageLink<Pair>;

const MAX_HOMES = 10;
const ROOT = '(root)';

/** Files outside every package are no package, so what joins two real ones comes first. */
function linksAmong(pairs: Pair[]): Link[] {
  const isRooted = ({ homes }: Link): number => Number(homes[0] === '');
  return packageLinks(pairs, ({ ends }) => ends.map(({ home }) => home)).sort((a, b) => isRooted(a) - isRooted(b));
}

function titleOf({ homes }: Link): string {
  return homes.map((home) => home || ROOT).join(' and ');
}

function summaryOf({ pairs, count }: Link): string {
  return `${counted(pairs.length, 'pair')} of files changed together ${counted(count, 'time')} in all`;
}

/** The packages of the strongest links, with the root last. */
function homesOf(links: Link[]): string[] {
  const rooted = links.some(({ homes }) => homes[0] === '') ? [''] : [];
  const shown = new Set<string>();
  for (const { homes } of links) {
    const added = homes.filter((home) => home !== '' && !shown.has(home));
    if (shown.size + added.length + rooted.length <= MAX_HOMES) for (const home of added) shown.add(home);
  }
  return [...shown, ...rooted];
}

function matrixOf(links: Link[], open: (link: Link) => void): { grid: HTMLElement; cells: Map<HTMLElement, Link> } {
  const homes = homesOf(links);
  const cells = new Map<HTMLElement, Link>();
  const most = links.reduce((best, { count }) => Math.max(best, count), 1);
  const cell = (a: string, b: string): HTMLElement => {
    const link = a === b ? undefined : links.find((one) => one.homes.includes(a) && one.homes.includes(b));
    if (!link) return element('span', { class: a === b ? 'cell own' : 'cell' });
    const about = `${titleOf(link)}: ${summaryOf(link)}`;
    const text = link.count < 1000 ? `${link.count}` : `${(link.count / 1000).toFixed(link.count < 9950 ? 1 : 0)}k`;
    const node = button({ class: 'cell', title: about, 'aria-label': about }, () => open(link), text);
    node.style.setProperty('--depth', `${Math.round(10 + 45 * Math.sqrt(link.count / most))}%`);
    cells.set(node, link);
    return node;
  };
  const number = (at: number): HTMLElement => element('span', { class: 'number' }, `${at + 1}`);
  const grid = element(
    'div',
    { class: 'matrix' },
    element('div', {}, element('span', { class: 'home' }), ...homes.map((_, at) => number(at))),
    ...homes.map((home, at) =>
      element(
        'div',
        {},
        element('span', { class: 'home' }, number(at), pathLabel(home || ROOT)),
        ...homes.map((other) => cell(home, other)),
      ),
    ),
  );
  grid.style.setProperty('--homes', `${homes.length}`);
  moveByArrows([...cells.keys()]);
  return { grid, cells };
}

/** The two packages that the reader chose, which outlast a filter. */
interface Choice {
  homes?: Link['homes'];
}

function linkView(found: Link[], chosen: Choice, selection: Selection): HTMLElement[] {
  const kept =
    chosen.homes &&
    (found.find(({ homes }) => homes.every((home, at) => home === chosen.homes?.[at])) ?? {
      homes: chosen.homes,
      pairs: [],
      count: 0,
    });
  const links = kept && !found.includes(kept) ? [...found, kept] : found;
  const { homes } = selection.report;
  const behind = element('div', { class: 'card listing behind' });
  const choice = element(
    'select',
    { 'aria-label': `Two ${homes}s` },
    ...links.map((link) => element('option', {}, `${titleOf(link)} (${link.count})`)),
  );
  const { grid, cells } = matrixOf(links, (link) => {
    choose(link);
    behind.scrollIntoView({ block: 'nearest' });
  });

  function choose(link: Link): void {
    chosen.homes = link.homes;
    open(link);
  }

  function open(link: Link): void {
    for (const [node, own] of cells) node.setAttribute('aria-pressed', `${own === link}`);
    choice.selectedIndex = links.indexOf(link);
    fill(behind, [
      element('h3', {}, link === links[0] && 'Most entangled: ', titleOf(link)),
      note(link.pairs.length > 0 ? `${summaryOf(link)}.` : 'No hidden pair joins these two.'),
      pairList(link.pairs, selection),
    ]);
  }

  choice.addEventListener('change', () => choose(links[choice.selectedIndex]));
  open(kept ?? links[0]);
  const all = new Set(links.flatMap((link) => link.homes));
  const remarks = [
    all.size > homesOf(links).length &&
      `The grid shows ${homesOf(links).length} of ${all.size} ${homes}s, and this list has them all.`,
    all.has('') && `“${ROOT}” holds the files outside the other ${homes}s, so it is ranked after them.`,
  ];
  return [element('div', { class: 'card listing' }, grid, note(remarks.filter(Boolean).join(' ')), choice), behind];
}

export function packageSection(pairs: Pair[], selection: Selection): HTMLElement {
  const { homes } = selection.report;
  const title = `Which ${homes}s are entangled`;
  const lead = `A cell adds up the shared commits of every strong pair of files between two ${homes}s. Select it to see those pairs.`;
  const links = linksAmong(pairs);
  if (links.length === 0) {
    return section(
      'packages',
      title,
      lead,
      emptyState(`No strong pair crosses ${homes}s`, 'Lockfiles and other tooling are not counted.'),
    );
  }
  const hidden = linksAmong(pairs.filter((pair) => pair.hidden));
  const chosen: Choice = {};
  const body = element('div', { class: 'links' }, ...linkView(links, chosen, selection));
  const filter = (on: boolean): void => void fill(body, linkView(on ? hidden : links, chosen, selection));
  const bar = hidden.length > 0 && element('div', { class: 'bar' }, checkbox('Only hidden pairs', filter));
  return section('packages', title, lead, bar, body);
}
