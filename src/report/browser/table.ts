import { compareText, counted } from '../../model/text.js';
import type { ReportFile } from '../report-model.js';
import { moveByArrows } from './arrow-keys.js';
import { button, checkbox, element, emptyState, fill, section } from './dom.js';
import { byConcern, heat, meter, type Selection, scoreRemark } from './files.js';
import { trendMark } from './past.js';
import { searchFiles } from './paths.js';

interface Column {
  title: string;
  /** Absent for the path. */
  measure?(file: ReportFile): number | undefined;
  /** Orders files of equal measure. */
  detail?(file: ReportFile): number;
}

const PATH: Column = { title: 'File' };
const SCORE: Column = { title: 'Fragility', measure: ({ score }) => score };
const DIRECTIONS = ['cooling', 'quiet', 'steady', 'new', 'heating'];
const TREND: Column = {
  title: 'Trend',
  measure: ({ trend }) => trend && DIRECTIONS.indexOf(trend.direction),
  detail: ({ trend }) => trend?.growth ?? 0,
};
const COUNTS: Column[] = [
  { title: 'Changes', measure: ({ changes }) => changes },
  { title: 'Reverts', measure: ({ reverts }) => reverts },
  { title: 'Incidents', measure: ({ incidents }) => incidents },
  { title: 'By AI', measure: ({ aiChanges }) => aiChanges },
  { title: 'Partners', measure: ({ partners }) => partners.length },
];

const FIRST_ROWS = 20;
const MORE_ROWS = 100;

interface Query {
  text: string;
  onlyFragile: boolean;
  /** Until one is chosen, the order is that of “Start here”. */
  column?: Column;
  descending: boolean;
}

function filesFor(files: ReportFile[], { text, onlyFragile, column, descending }: Query): ReportFile[] {
  const { measure, detail = () => 0 } = column ?? {};
  const rising = (a: ReportFile, b: ReportFile): number =>
    measure ? (measure(a) ?? 0) - (measure(b) ?? 0) || detail(a) - detail(b) : compareText(a.path, b.path);
  // What is not known is neither high nor low, so it comes last either way.
  const isUnknown = (file: ReportFile): number => Number(measure !== undefined && measure(file) === undefined);
  const compare = (a: ReportFile, b: ReportFile): number =>
    isUnknown(a) - isUnknown(b) || (descending ? rising(b, a) : rising(a, b));
  const kept = files.filter(({ fragile }) => fragile || !onlyFragile);
  return searchFiles(kept.sort(column ? compare : byConcern), text);
}

function rowOf(file: ReportFile, selection: Selection, hasTrends: boolean): HTMLElement {
  const counts = COUNTS.map(({ title, measure }) => {
    const value = measure?.(file);
    return element(
      'td',
      { class: value ? 'count' : 'count nil', 'data-title': title },
      value?.toLocaleString('en') ?? '–',
    );
  });
  const name = element('th', { scope: 'row' }, selection.row(file));
  const isExempt = file.score === 0 && file.role !== undefined && !selection.report.roles[file.role]?.isScored;
  const score = isExempt
    ? element('td', { class: 'nil', title: scoreRemark(file, selection.report) }, `0 (${file.role})`)
    : element('td', { title: scoreRemark(file, selection.report) }, meter(file.score, heat(file.score)));
  const row = element('tr', {}, name, score, hasTrends && element('td', {}, trendMark(file)), ...counts);
  row.addEventListener('click', ({ target }) => name.contains(target as Node) || selection.select(file));
  return row;
}

function headingRow(columns: Column[], query: Query, redraw: () => void): HTMLElement {
  const showOrder = (): void => {
    for (const [at, cell] of cells.entries()) {
      const order = query.descending ? 'descending' : 'ascending';
      cell.setAttribute('aria-sort', columns[at] === query.column ? order : 'none');
    }
  };
  const cells = columns.map((column) => {
    const sort = (): void => {
      query.descending = column === query.column ? !query.descending : column !== PATH;
      query.column = column;
      showOrder();
      redraw();
    };
    const look = COUNTS.includes(column) ? 'count' : undefined;
    return element('th', { scope: 'col', class: look }, button({}, sort, column.title));
  });
  showOrder();
  return element('tr', {}, ...cells);
}

export function tableSection(selection: Selection): HTMLElement {
  const query: Query = { text: '', onlyFragile: false, descending: true };
  const hasTrends = selection.report.quarters.length > 0;
  const columns = [PATH, SCORE, ...(hasTrends ? [TREND] : []), ...COUNTS];
  const search = element('input', {
    type: 'search',
    placeholder: 'Search paths',
    'aria-label': 'Search paths',
    spellcheck: 'false',
  });
  const body = element('tbody');
  const status = element('span', { role: 'status' });
  const nothing = emptyState('No file matches', 'Try fewer words. Only files that the artifact records are listed.');
  const more = button({ class: 'plain' }, showMore, 'Show more files');
  const rowButtons = (): HTMLElement[] => [...body.querySelectorAll('button')];

  function draw(limit = FIRST_ROWS): void {
    const files = filesFor(selection.report.files, query);
    fill(
      body,
      files.slice(0, limit).map((file) => rowOf(file, selection, hasTrends)),
    );
    moveByArrows(rowButtons());
    status.textContent = `${body.childElementCount} of ${counted(files.length, 'file')}`;
    more.hidden = files.length <= limit;
    nothing.hidden = files.length > 0;
  }

  function showMore(): void {
    const shown = body.childElementCount;
    draw(shown + MORE_ROWS);
    rowButtons()[shown].focus();
  }

  search.addEventListener('input', () => {
    query.text = search.value;
    draw();
  });
  search.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const [first] = rowButtons();
    first?.focus();
    if (event.key === 'Enter') first?.click();
  });
  const onlyFragile = checkbox('Only fragile files', (checked) => {
    query.onlyFragile = checked;
    draw();
  });

  draw();
  const table = element('table', {}, element('thead', {}, headingRow(columns, query, draw)), body);
  return section(
    'files',
    'Every file',
    'Fragile files come first, as in “Start here”. Sort by Fragility to see the highest scores, fragile or not, or search by any part of a path.',
    element('div', { class: 'card' }, element('div', { class: 'bar' }, search, onlyFragile), table, nothing),
    element('div', { class: 'more' }, status, more),
  );
}
