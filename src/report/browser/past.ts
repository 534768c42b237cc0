// A file's trend and people.
import { counted } from '../../model/text.js';
import type { Report, ReportFile } from '../report-model.js';
import { element, note } from './dom.js';
import { pagedList } from './paged.js';

const ARROWS = { heating: '↗ ', cooling: '↘ ', steady: '', quiet: '', new: '' };
const BAR_HEIGHT = 44;
const FIRST_AUTHORS = 5;

export function trendMark({ trend }: ReportFile): HTMLElement | undefined {
  if (!trend) return undefined;
  const { direction, sentence } = trend;
  return element('span', { class: `trend ${direction}`, title: sentence }, ARROWS[direction], direction);
}

export function trendChart({ trend }: ReportFile, { quarters, lacking, until }: Report): HTMLElement[] {
  const title = element('h3', {}, 'Changes by quarter');
  if (!trend) return [title, note(lacking.trends ?? 'The history holds no change of it.')];
  const names = quarters.slice(-trend.quarters.length);
  const most = Math.max(1, ...trend.quarters);
  const bars = trend.quarters.map((changes, at) => {
    const [year, quarter] = names[at].split('-');
    const bar = element('i');
    bar.style.height = `${(BAR_HEIGHT * changes) / most}px`;
    const label = at === 0 || quarter === 'Q1' ? `${quarter}\n${year}` : quarter;
    return element(
      'li',
      { title: `${names[at]}: ${counted(changes, 'change')}` },
      `${changes}`,
      bar,
      element('small', {}, label),
    );
  });
  return [
    title,
    element('p', { class: 'verdict' }, trend.sentence),
    element('ul', { class: 'quarters' }, ...bars),
    note(`The last quarter is counted to ${until}, the day of the newest commit.`),
  ];
}

export function peopleOf({ people }: ReportFile): HTMLElement[] {
  if (!people) return [];
  const { since, until, commits, byAgents, authors } = people;
  const draw = ({ name, commits: own, last }: (typeof authors)[number]): HTMLElement =>
    element('li', {}, element('bdi', {}, name), `: ${counted(own, 'commit')}, the last on ${last}`);
  return [
    element('h3', {}, 'Who knows it'),
    note(`From ${counted(commits, 'commit')} between ${since} and ${until}. Agents wrote or helped with ${byAgents}.`),
    pagedList(authors, { noun: 'author', first: FIRST_AUTHORS, look: 'people', draw }),
  ];
}
