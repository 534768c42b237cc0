import { counted } from '../../model/text.js';
import type { Report } from '../report-model.js';
import { button, element } from './dom.js';
import { type Figure, figureCard } from './figures.js';
import { gateCard } from './gate.js';

const TERMS = [
  [
    'Fragility',
    'is a score from 0 to 1 for how much a file has changed lately. Reverts and incidents count twice, tests and docs less, and lockfiles, changelogs and generated files not at all.',
  ],
  ['Fragile', 'is a file that had a recent revert or incident, or that a person marked, whatever its score.'],
  [
    'Strength',
    'is a cautious estimate, from 0 to 1, of how often one file changes when another does. Recent commits of few files count most.',
  ],
];

function recorded({ files, pairs, history, trend }: Report, clusters: number): HTMLElement {
  const whole = (count: number): string => count.toLocaleString('en');
  const commits: Figure[] = history
    ? [[whole(history.commits.total), 'Commits', `${whole(history.commits.used)} used`]]
    : [];
  return figureCard(
    'What is recorded',
    [
      ...commits,
      [whole(files.length), 'Files', `${whole(files.filter(({ evidence }) => evidence.length).length)} with evidence`],
      [whole(files.filter(({ fragile }) => fragile).length), 'Fragile', 'for the gate'],
      [whole(clusters), 'Clusters', `from ${counted(pairs.length, 'pair')}`],
    ],
    ...[...(trend ? [['The whole repository.', trend]] : []), ...TERMS].map(([term, meaning]) =>
      element('p', { class: 'note' }, element('em', {}, term), ` ${meaning}`),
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

export function masthead(
  { name, history, day, until, producer }: Report,
  search: (() => void) | undefined,
): HTMLElement {
  const origin = [
    until && `History to ${until}`,
    `Mined ${history?.commit ? `at ${history.commit.slice(0, 10)} ` : ''}on ${day}`,
    producer,
  ].filter(Boolean);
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
  return element('div', { class: 'overview' }, recorded(report, clusters), gateCard(report));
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
    `The rule omitted-partner warns from strength ${history.gate.warn}, and for a fragile file denies from ${history.gate.deny} (${history.gate.calibrated ? 'calibrated on this history' : 'uncalibrated'}).`;
  const notes = [
    history?.fragileSince && `A revert or an incident counts as recent from ${history.fragileSince} on.`,
    'A file without findings is unknown, not safe.',
    gate,
    'Keys: / searches, arrows move within a view, Enter selects, Escape closes, Backspace or Back leaves a folder.',
  ];
  return element('footer', { class: 'footnotes' }, ...notes.map((text) => text && element('p', {}, text)));
}
