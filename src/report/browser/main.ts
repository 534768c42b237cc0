import { plainText } from '../../model/text.js';
import type { Report, ReportFile } from '../report-model.js';
import { addressPart, setAddressPart } from './address.js';
import { clustersOf, pairsOf } from './cluster-model.js';
import { clusterPanel, clusterSection } from './clusters.js';
import { detailsPanel } from './details.js';
import { element, emptyState } from './dom.js';
import { Selection } from './files.js';
import { habitSection } from './habits.js';
import { footnotes, masthead, overview, warnings } from './overview.js';
import { packageSection } from './packages.js';
import { hiddenSection } from './pair-list.js';
import { fileAt } from './paths.js';
import { tableSection } from './table.js';
import { treemapSection } from './treemap.js';

const MAX_QUOTED = 300;

function startSearch(): void {
  document.getElementById('files')?.scrollIntoView();
  const search = document.querySelector<HTMLInputElement>('input[type=search]');
  search?.focus();
  search?.select();
}

function listenForKeys(selection: Selection): void {
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === 'Escape' && selection.file) {
      // In the search box it would also clear the text.
      event.preventDefault();
      selection.select(undefined);
    }
    if (event.key !== '/' || (event.target as Element).matches('input[type=search]')) return;
    event.preventDefault();
    startSearch();
  });
}

/** Keeps the selected file in the address, so that it can be linked to and Back returns to the one before. */
function followAddress(selection: Selection, notice: HTMLElement): void {
  const { files, history } = selection.report;
  const addressed = (): ReportFile | undefined => fileAt(files, addressPart('file'));
  const follow = (): void => {
    if (addressed() !== selection.file) selection.select(addressed());
    notice.hidden = addressPart('file') === '' || addressed() !== undefined;
    if (notice.hidden) return;
    const cause = history?.allFilesIndexed === false ? ', or left out to keep the artifact small' : '';
    notice.textContent = `This report has no file ${plainText(addressPart('file'), MAX_QUOTED)}. It may have been renamed or deleted${cause}.`;
    notice.scrollIntoView({ block: 'nearest' });
  };
  addEventListener('hashchange', follow);
  follow();
  selection.onChange(() => {
    if (addressed() !== selection.file) setAddressPart('file', selection.file?.path ?? '');
  });
}

/** The address holds the selection, so the link moves the focus without changing it. */
function linkTo(part: HTMLElement, text: string, look: string): HTMLElement {
  const link = element('a', { href: `#${part.id}`, class: look }, text);
  link.addEventListener('click', (event) => {
    event.preventDefault();
    part.scrollIntoView();
    part.querySelector('h2')?.focus({ preventScroll: true });
  });
  return link;
}

function showReport(report: Report): void {
  const selection = new Selection(report);
  const pairs = pairsOf(report);
  const clusters = clustersOf(report.files, pairs);
  const clusterAround = (file: ReportFile): HTMLElement | undefined => {
    const cluster = clusters.find(({ members }) => members[0].cluster === file.cluster);
    return cluster && clusterPanel(cluster, file, selection);
  };
  const parts = {
    Habits: habitSection(report),
    Map: treemapSection(selection),
    [report.homes === 'package' ? 'Packages' : 'Folders']: packageSection(pairs, selection),
    'Hidden coupling': hiddenSection(pairs, selection),
    Clusters: clusterSection(clusters, selection),
    'Every file': tableSection(selection),
  };
  const links = Object.entries(parts).map(([name, part]) => linkTo(part, name, 'link'));
  const notice = element('p', { class: 'warnings', role: 'alert', hidden: '' });
  const views = element(
    'div',
    { class: 'views' },
    detailsPanel(selection, clusterAround, linkTo(parts['Every file'], 'See every file', 'link')),
    overview(report, clusters.length),
    element('div', { class: 'parts' }, ...Object.values(parts)),
  );
  document.body.append(
    linkTo(parts['Every file'], 'Skip to the list of files', 'skip plain'),
    masthead(report, startSearch),
    element('nav', { class: 'contents', 'aria-label': 'Parts of the report' }, ...links),
    element('main', {}, notice, warnings(report), views),
    footnotes(report),
  );
  listenForKeys(selection);
  followAddress(selection, notice);
}

function showEmptyReport(report: Report): void {
  const advice = emptyState(
    'This artifact records no files yet',
    'Commit some work, run ',
    element('code', {}, 'workspace-miner generate'),
    ' and write the report again. If there is history already, check “include” and “exclude” in .agents/workspace-miner.json.',
  );
  document.body.append(masthead(report, undefined), element('main', {}, warnings(report), advice));
}

const report: Report = JSON.parse(document.getElementById('report')?.textContent ?? '');
if (report.files.length > 0) showReport(report);
else showEmptyReport(report);
