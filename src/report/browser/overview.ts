import { counted, percent } from '../../model/text.js';
import type { Report } from '../report-model.js';
import { button, element } from './dom.js';

type Figure = [value: string, name: string, meaning: string];

const BACKTEST = [
  ['deny', 'Denied', 'of real commits'],
  ['alarm', 'Interrupted', 'of real commits, by a warning or a denial'],
  ['caught', 'Caught', 'of dropped files'],
  ['top3', 'Top 3', 'name a true partner'],
] as const;

function figures(title: string, body: Figure[] | string): HTMLElement {
  const item = ([value, name, meaning]: Figure): HTMLElement =>
    element('div', {}, element('dt', {}, name), element('dd', {}, element('strong', {}, value), meaning));
  const content =
    typeof body === 'string' ? element('p', { class: 'note' }, body) : element('dl', {}, ...body.map(item));
  return element('section', { class: 'card figures', 'aria-label': title }, element('h2', {}, title), content);
}

function recorded({ files, pairs, history }: Report, clusters: number): HTMLElement {
  const whole = (count: number): string => count.toLocaleString('en');
  const commits: Figure[] = history
    ? [[whole(history.commits.total), 'Commits', `${whole(history.commits.used)} used`]]
    : [];
  return figures('What is recorded', [
    ...commits,
    [whole(files.length), 'Files', `${whole(files.filter(({ evidence }) => evidence.length).length)} with evidence`],
    [whole(files.filter(({ fragile }) => fragile).length), 'Fragile', 'for the gate'],
    [whole(clusters), 'Clusters', `from ${counted(pairs.length, 'pair')}`],
  ]);
}

function backtest({ history, producer }: Report): HTMLElement {
  const result = history?.backtest;
  if (result) {
    const title = `The gate, replayed on ${counted(result.commits, 'past commit')}`;
    return figures(
      title,
      BACKTEST.map(([key, name, meaning]) => [percent(result[key]), name, meaning]),
    );
  }
  return figures(
    'The gate has no backtest',
    history
      ? 'The artifact holds no replay, as happens when history is short, so how often the gate raises a false alarm here is unknown.'
      : `This artifact comes from ${producer}. Run “workspace-miner generate” to mine evidence and measure the gate on this history.`,
  );
}

function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  const isDark = (): boolean =>
    dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const toggle = (): void => {
    dataset.theme = isDark() ? 'light' : 'dark';
  };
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
    'A file is fragile for the gate when it had a recent revert or incident, or someone says that it is. A file without findings is unknown, not safe.',
    gate,
    history?.backtest && 'The replay takes real commits for complete changes, so its figures are proxies.',
    'Keys: / searches, arrows move within a view, Enter selects, Escape closes, Backspace leaves a folder.',
  ];
  return element(
    'footer',
    { class: 'footnotes' },
    ...notes.map((text) => text !== undefined && element('p', {}, text)),
  );
}
