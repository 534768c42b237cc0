// The card that says what `check` would have done here.
import { counted, grouped, percent } from '../../model/text.js';
import type { GateFigures, Report } from '../report-model.js';
import { commitLine } from './commits.js';
import { element, note } from './dom.js';
import { type Figure, figureCard } from './figures.js';
import { pathLabel, withPaths } from './files.js';
import { pagedList } from './paged.js';

const FIRST_WARNINGS = 3;

const GATE =
  'The gate is “workspace-miner check”. It looks at a change before it lands, and warns when something that belongs with it was left out.';

function needless({ figures: { commits }, interrupted }: GateFigures): string {
  if (interrupted === 0) return `It would have interrupted none of these ${grouped(commits)} changes.`;
  const rate = 2 * interrupted <= commits ? `, about one in ${Math.round(commits / interrupted)}` : '';
  return `It would have interrupted ${grouped(interrupted)} of these ${grouped(commits)} changes${rate}. They landed as they were, so take that as how often it interrupts needlessly, though some did leave something out.`;
}

function origin({ day, from, until, drafts }: GateFigures): string {
  const span = `the changes that landed from ${from} to ${until}, each judged by the past alone`;
  return [
    day
      ? `From “workspace-miner backtest”, run on ${day}, over ${span}.`
      : `From a short replay of ${span}. “workspace-miner backtest” replays up to ten times as many, and measures what it catches.`,
    drafts
      ? `On ${counted(drafts.count, 'first draft')} of pull requests, replayed on ${drafts.day}, the authors went on to do what ${drafts.actedOn.count} of ${counted(drafts.actedOn.of, 'warning')} asked.`
      : '“workspace-miner backtest --drafts” counts the warnings that authors went on to act on.',
  ].join(' ');
}

function ruleItem({ code, denied, warned, annotated, actedOn }: GateFigures['rules'][number]): HTMLElement {
  const counts = [
    denied > 0 && `denied ${grouped(denied)}`,
    warned > 0 && `warned of ${grouped(warned)}`,
    annotated > 0 && `only noted ${grouped(annotated)}`,
    actedOn?.of && `in drafts, ${actedOn.count} of ${actedOn.of} acted on`,
  ];
  return element('li', {}, element('code', {}, code), ' ', element('span', {}, counts.filter(Boolean).join(' · ')));
}

function ruleList({ rules, figures }: GateFigures): HTMLElement {
  const spoke = rules
    .filter(({ denied, warned, annotated, actedOn }) => denied + warned + annotated > 0 || actedOn?.of)
    .sort((a, b) => b.denied + b.warned - a.denied - a.warned);
  const silent = rules.filter((rule) => !spoke.includes(rule)).map(({ code }) => code);
  return element(
    'div',
    {},
    element('h3', {}, `Each rule, of ${counted(figures.commits, 'change')}`),
    element('ul', { class: 'rules' }, ...spoke.map(ruleItem)),
    silent.length > 0 && note(`These said nothing: ${silent.join(', ')}.`),
  );
}

function warningList({ warnings }: GateFigures, { commits }: Report): HTMLElement | false {
  const draw = ({ commit, code, action, path, text }: GateFigures['warnings'][number]): HTMLElement =>
    element(
      'li',
      {},
      commitLine(commits[commit]),
      element('p', {}, element('code', {}, `${action} [${code}]`), ' ', pathLabel(path), ...withPaths(`: ${text}`)),
    );
  const list = pagedList(warnings, { noun: 'example', first: FIRST_WARNINGS, look: 'ruled said', draw });
  return warnings.length > 0 && element('div', {}, element('h3', {}, 'What it would have said'), list);
}

function advice({ history, producer, lacking }: Report): string {
  const backtest = '“workspace-miner backtest” measures how often it would have interrupted here';
  if (!history) return `This artifact comes from ${producer}. ${backtest}.`;
  return lacking.trends
    ? `${lacking.trends} ${backtest}.`
    : `${backtest}, once 200 changes have landed. Run it, and write the report again.`;
}

export function gateCard(report: Report): HTMLElement {
  const { gate } = report;
  if (!gate) return figureCard('The gate has no backtest', [], note(GATE), note(advice(report)));
  const { commits, alarm, deny, caught } = gate.figures;
  const catches: Figure[] =
    caught === undefined ? [] : [[percent(caught), 'Catches', 'of files that were left out on purpose, to test it']];
  return figureCard(
    `The gate, replayed on ${counted(commits, 'landed change')}`,
    [
      [percent(alarm), 'Interrupts', 'of landed changes, with a warning or a denial'],
      [percent(deny), 'Denies', 'of landed changes'],
      ...catches,
    ],
    element('p', { class: 'needless' }, needless(gate)),
    note(`${GATE} ${origin(gate)}`),
    element('div', { class: 'by-rule' }, ruleList(gate), warningList(gate, report)),
  );
}
