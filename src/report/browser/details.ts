import { counted } from '../../model/text.js';
import { STRENGTH_BASIS } from '../../signals/strength-basis.js';
import type { Report, ReportEvent, ReportFile, ReportPartner } from '../report-model.js';
import { commitLine } from './commits.js';
import { button, element, factLine, fill, note } from './dom.js';
import { evidenceItem } from './evidence.js';
import { byConcern, heat, meter, pathLabel, type Selection, scoreRemark } from './files.js';
import { pagedList } from './paged.js';
import { peopleOf, trendChart, trendMark } from './past.js';

const SHORTLIST = 10;
const FIRST_ITEMS = 5;

function shortlist(selection: Selection, onward: HTMLElement): HTMLElement[] {
  const files = selection.report.files.toSorted(byConcern).slice(0, SHORTLIST);
  const items = files.map((file) =>
    element('li', {}, selection.row(file, trendMark(file), meter(file.score, heat(file.score)))),
  );
  const lead = files[0].fragile
    ? 'Fragile files, which had a recent revert or incident or were marked by a person, come first, even before a file with a higher score.'
    : 'No file is recorded as fragile, which does not make a change safe. These score highest.';
  return [
    element('h2', { tabindex: -1 }, 'Start here'),
    note(`${lead} Select any file to see its trend, partners and evidence.`),
    element('ul', {}, ...items),
    element('p', { class: 'more' }, onward),
  ];
}

function factsOf({ score, changes, reverts, incidents }: ReportFile): HTMLElement {
  const facts = [
    ['Fragility', score?.toFixed(2)],
    ['Changes', changes?.toLocaleString('en')],
    ['Reverts', reverts?.toLocaleString('en')],
    ['Incidents', incidents?.toLocaleString('en')],
  ];
  return element(
    'dl',
    { class: 'facts' },
    ...facts.map(([name, value = '–']) => element('div', {}, element('dt', {}, name), element('dd', {}, value))),
  );
}

function sharedCommits(
  { changes = 0 }: ReportFile,
  { count, of = changes, source }: ReportPartner,
): string | undefined {
  if (count === undefined) return undefined;
  const share = `${count.toLocaleString('en')} of ${counted(of, 'commit')}`;
  return `Together in ${source === 'mined' ? share : counted(count, 'commit')}`;
}

function isHidden(owner: ReportFile, { file }: ReportPartner, { report: { files, pairs } }: Selection): boolean {
  return pairs.some(({ ends, hidden }) => hidden && ends.includes(file) && ends.some((end) => files[end] === owner));
}

/** `pair` leads from `owner` to its partner; `shown` is whichever of the two is not selected. */
function pairItem(owner: ReportFile, pair: ReportPartner, shown: ReportFile, selection: Selection): HTMLElement {
  const { files, homes } = selection.report;
  const crosses = !pair.tooling && owner.home !== files[pair.file].home;
  const basis = [
    sharedCommits(owner, pair),
    pair.lately &&
      pair.lately[1] < (pair.of ?? owner.changes ?? 0) &&
      `${pair.lately[0]} of the last ${pair.lately[1]}`,
    pair.last && `last on ${pair.last}`,
    pair.source === 'manual' && 'Written by a person',
    pair.source === 'promoted' && 'Mined and promoted',
    pair.tooling && 'tooling',
    isHidden(owner, pair, selection) && 'hidden',
  ];
  return element(
    'li',
    {},
    selection.row(shown, meter(pair.strength, crosses ? 'crosses' : 'within')),
    factLine('basis', ...basis, crosses && element('span', { class: 'across' }, `other ${homes}`)),
  );
}

function list(title: string, items: HTMLElement[], remark?: string | false): HTMLElement[] {
  return [element('h3', {}, title), ...(remark ? [note(remark)] : []), element('ul', {}, ...items)];
}

/** The files that name this one as a partner, though it does not name them. */
function followers(file: ReportFile, selection: Selection): HTMLElement[] {
  const { files } = selection.report;
  const named = new Set(file.partners.map((partner) => files[partner.file]));
  const all = files
    .filter((other) => !named.has(other))
    .flatMap((other) => other.partners.filter((pair) => files[pair.file] === file).map((pair) => ({ other, pair })))
    .sort((a, b) => b.pair.strength - a.pair.strength);
  const draw = ({ other, pair }: (typeof all)[number]): HTMLElement => pairItem(other, pair, other, selection);
  const items = pagedList(all, { noun: 'file', first: FIRST_ITEMS, draw });
  return all.length > 0 ? [element('h3', {}, 'It is also a partner of'), items] : [];
}

function partnerRemark({ partners, cut, changes = 0 }: ReportFile): string {
  const used = partners.find(({ of }) => of !== undefined)?.of ?? changes;
  const remarks = [
    partners.length > 0 && STRENGTH_BASIS,
    used < changes &&
      `Of its ${counted(changes, 'change')}, ${counted(changes - used, 'is', 'are')} left out of these counts: bots’ commits, sweeps and copies.`,
    cut &&
      'To keep the artifact small, its weaker partners may have been left out. “workspace-miner explain” shows them.',
  ];
  return remarks.filter(Boolean).join(' ') || 'None is recorded.';
}

function evidenceRemark(file: ReportFile, { lacking }: Report): string {
  const { evidence, events, fragile, cut, reverts = 0, incidents = 0 } = file;
  const mined = evidence.filter(({ source }) => source !== 'manual').length;
  const onward = lacking.trends ? ' A report that reads the history lists them all.' : '';
  if (evidence.length > 0) {
    const remarks = [
      mined > 0 &&
        mined < reverts + incidents &&
        onward &&
        `Only the newest ${mined} of its ${reverts + incidents} reverts and incidents ${mined > 1 ? 'are' : 'is'} shown.${onward}`,
      !fragile && 'None of it is recent enough to make the file fragile.',
    ];
    return remarks.filter(Boolean).join(' ');
  }
  if (events) return 'The artifact holds none, but the history has these.';
  if (reverts + incidents > 0) return `The artifact holds the counts, but no evidence for them.${onward}`;
  return cut ? 'The artifact holds none. That is not approval.' : 'None is recorded. That is not approval.';
}

function eventList(events: ReportEvent[], { commits }: Report): HTMLElement {
  const draw = ({ kind, date, commit, label }: ReportEvent): HTMLElement =>
    element(
      'li',
      {},
      commit === undefined
        ? element('p', { class: 'commit' }, element('strong', {}, `${kind} `), `${date} ${label}`)
        : commitLine(commits[commit], kind),
    );
  return pagedList(events, { noun: 'record', first: FIRST_ITEMS, look: 'ruled events', draw });
}

function detailsOf(
  file: ReportFile,
  selection: Selection,
  cluster: HTMLElement | undefined,
): (HTMLElement | undefined)[] {
  const { files } = selection.report;
  const partners = file.partners.map((pair) => pairItem(file, pair, files[pair.file], selection));
  const remark = scoreRemark(file, selection.report);
  const standing = file.evidence.length > 0 ? 'Fragile: ' : 'Said to be fragile: ';
  return [
    element(
      'header',
      {},
      element('h2', { tabindex: -1 }, pathLabel(file.path)),
      button({ class: 'close', 'aria-label': 'Close' }, () => selection.select(undefined), '×'),
    ),
    file.fragile ? element('p', { class: 'standing' }, element('strong', {}, standing), file.fragile) : undefined,
    factsOf(file),
    remark === undefined ? undefined : element('p', { class: 'note why' }, remark),
    ...trendChart(file, selection.report),
    ...list('Partners, by strength', partners, partnerRemark(file)),
    ...list('Evidence', file.evidence.map(evidenceItem), evidenceRemark(file, selection.report)),
    file.events && eventList(file.events, selection.report),
    ...peopleOf(file),
    ...followers(file, selection),
    ...(cluster ? [element('h3', {}, 'Its cluster'), cluster] : []),
  ];
}

/** The side panel: the selected file, or else where to start. */
export function detailsPanel(
  selection: Selection,
  clusterAround: (file: ReportFile) => HTMLElement | undefined,
  onward: HTMLElement,
): HTMLElement {
  const panel = element('aside', { id: 'details', class: 'card', 'aria-label': 'Selected file' });
  const slot = element('div', { class: 'side' }, panel);
  // Kept, so that focus can return to a file that was selected from it.
  const start = shortlist(selection, onward);
  let origin: Element | null = null;

  function draw(): void {
    const { file } = selection;
    // In a narrow window the open panel leaves the page, which must not move under the reader.
    slot.style.minHeight = file ? slot.style.minHeight || `${panel.offsetHeight}px` : '';
    fill(panel, file ? detailsOf(file, selection, clusterAround(file)) : start);
    panel.classList.toggle('open', file !== undefined);
    panel.scrollTop = 0;
  }

  // Focus follows a selection into the panel, and goes back where it came from when the panel closes.
  selection.onChange(() => {
    const active = document.activeElement;
    const wasOutside = !panel.contains(active) && active !== document.body;
    if (selection.file && (wasOutside || !panel.classList.contains('open'))) origin = active;
    draw();
    const returning = !selection.file && origin?.isConnected && origin !== document.body;
    if (selection.file || returning || !wasOutside)
      ((returning ? origin : panel.querySelector('h2')) as HTMLElement).focus({ preventScroll: true });
    if (selection.file) return;
    origin = null;
    if (document.activeElement !== document.body) document.activeElement?.scrollIntoView({ block: 'nearest' });
  });
  draw();
  return slot;
}
