// The part of the report that says what a change here usually comes with.
import type { Report, ReportHabit } from '../report-model.js';
import { commitLine } from './commits.js';
import { element, emptyState, note, section } from './dom.js';
import { withPaths } from './files.js';
import { pagedList } from './paged.js';

const FIRST_HABITS = 8;

const EFFECTS = { off: 'is switched off', annotate: 'only notes it', warn: 'warns', deny: 'denies the change' };

function habitItem({ rule, severity = 'warn', sentence, changes }: ReportHabit, { commits }: Report): HTMLElement {
  const count = changes.filter(({ had }) => had).length;
  const details = element(
    'details',
    {},
    element(
      'summary',
      {},
      ...withPaths(`${sentence}, `),
      element('strong', {}, `${count} times in ${changes.length}`),
      '.',
    ),
    note(`Where it is missing, the rule ${rule} ${EFFECTS[severity]}. The changes counted, newest first:`),
    ...changes.map(({ commit, had }) => commitLine(commits[commit], had ? 'With' : 'Without')),
  );
  return element('li', {}, details);
}

export function habitSection(report: Report): HTMLElement {
  const { habits, lacking, aliveSince } = report;
  const title = 'What a change usually comes with';
  const lead =
    'Open a habit to see its commits. “check” counts only the past changes that resemble yours, so its numbers can differ.';
  if (habits.length === 0) {
    const nothing = lacking.trends
      ? emptyState('Habits are not known', `Finding them takes the history. ${lacking.trends}`)
      : emptyState(
          'No habit was found',
          `No test, release note, generated file or list has followed one kind of change often enough, up to a change since ${aliveSince}.`,
        );
    return section('habits', title, lead, nothing);
  }
  const draw = (habit: ReportHabit): HTMLElement => habitItem(habit, report);
  const list = pagedList(habits, { noun: 'habit', first: FIRST_HABITS, look: 'ruled', draw });
  return section('habits', title, lead, element('div', { class: 'card listing' }, list));
}
