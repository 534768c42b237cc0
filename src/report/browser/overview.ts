import { counted } from '../../model/text.js';
import type { Report } from '../report-model.js';
import { button, element, note } from './dom.js';

type Figure = [value: string, name: string, meaning: string];

const GATE =
  'The gate is “workspace-miner check”. It looks at a change before it lands, and warns when a file that usually changes with it was left out. Where a fragile file is involved it can deny the change.';

const TERMS = [
  ['Fragility', 'is a score from 0 to 1 for how much a file has changed lately. Reverts and incidents count twice.'],
  ['Fragile', 'is a file that had a recent revert or incident, or that a person marked, whatever its score.'],
  ['Strength', 'is a cautious estimate, from 0 to 1, of how often one file changes when another does.'],
];

function figures(title: string, body: Figure[], ...words: HTMLElement[]): HTMLElement {
  const item = ([value, name, meaning]: Figure): HTMLElement =>
    element('div', {}, element('dt', {}, name), element('dd', {}, element('strong', {}, value), meaning));
  const content = body.length > 0 && element('dl', {}, ...body.map(item));
  return element(
    'section',
    { class: 'card figures', 'aria-label': title },
    element('h2', {}, title),
    content,
    ...words,
  );
}

function recorded({ files, pairs, history }: Report, clusters: number): HTMLElement {
  const whole = (count: number): string => count.toLocaleString('en');
  const commits: Figure[] = history
    ? [[whole(history.commits.total), 'Commits', `${whole(history.commits.used)} used`]]
    : [];
  return figures(
    'What is recorded',
    [
      ...commits,
      [whole(files.length), 'Files', `${whole(files.filter(({ evidence }) => evidence.length).length)} with evidence`],
      [whole(files.filter(({ fragile }) => fragile).length), 'Fragile', 'for the gate'],
      [whole(clusters), 'Clusters', `from ${counted(pairs.length, 'pair')}`],
    ],
    ...TERMS.map(([term, meaning]) => element('p', { class: 'note' }, element('em', {}, term), ` ${meaning}`)),
  );
}

function backtest({ history, producer }: Report): HTMLElement {
  return figures(
    'The gate has no backtest',
    [],
    note(GATE),
    note(
      history
        ? 'Run “workspace-miner backtest” to measure how often it would have interrupted here.'
        : `This artifact comes from ${producer}. Run “workspace-miner generate” to mine evidence and measure the gate on this history.`,
    ),
  );
}

const THEME_KEY = 'workspace-miner-theme';

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser may keep storage from a local file. The theme then lasts until the page is closed.
  }
}

function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  const isDark = (): boolean =>
    dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const toggle = (): void => {
    const theme = isDark() ? 'light' : 'dark';
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
  };
  withStorage((storage) => {
    const theme = storage.getItem(THEME_KEY);
    if (theme === 'light' || theme === 'dark') dataset.theme = theme;
  });
  return button({ class: 'plain', 'aria-label': 'Switch theme' }, toggle, element('i', { class: 'theme' }), 'Theme');
}

export function masthead({ name, history, day, producer }: Report, search: (() => void) | undefined): HTMLElement {
  const origin = [history?.commit && `Mined at ${history.commit.slice(0, 10)}`, day, producer].filter(Boolean);
  return element(
    'header',
    { class: 'masthead' },
    element(
      'div',
      {},
      element('h1', {}, name, element('span', {}, ' history report')),
      element('p', {}, origin.join(' · ')),
    ),
    search && button({ class: 'plain' }, search, 'Find a file', element('kbd', { 'aria-hidden': 'true' }, '/')),
    themeButton(),
  );
}

export function overview(report: Report, clusters: number): HTMLElement {
  return element('div', { class: 'overview' }, recorded(report, clusters), backtest(report));
}

export function warnings({ warnings }: Report): HTMLElement | false {
  const items = warnings.map((warning) => element('li', {}, warning));
  return (
    items.length > 0 && element('section', { class: 'warnings', 'aria-label': 'Warnings' }, element('ul', {}, ...items))
  );
}

export function footnotes({ history }: Report): HTMLElement {
  const gate =
    history &&
    `The gate warns of an omitted partner from strength ${history.gate.warn}, and for a fragile file denies from ${history.gate.deny} (${history.gate.calibrated ? 'calibrated on this history' : 'uncalibrated'}).`;
  const notes = [
    history?.fragileSince && `A revert or an incident counts as recent from ${history.fragileSince} on.`,
    'A file without findings is unknown, not safe.',
    gate,
    'Keys: / searches, arrows move within a view, Enter selects, Escape closes, Backspace or Back leaves a folder.',
  ];
  return element('footer', { class: 'footnotes' }, ...notes.map((text) => text && element('p', {}, text)));
}
