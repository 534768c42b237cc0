// Pairs of files as a list, and the part of the report that lists the hidden ones.
import { counted } from '../../model/text.js';
import { STRENGTH_BASIS } from '../../signals/strength-basis.js';
import type { Pair } from './cluster-model.js';
import { checkbox, element, emptyState, factLine, fill, note, section } from './dom.js';
import type { Selection } from './files.js';
import { pagedList } from './paged.js';

const FIRST_PAIRS = 5;

function pairItem({ ends, count, weight, hidden, crosses, last }: Pair, selection: Selection): HTMLElement {
  const facts = [
    count === undefined ? 'Written by a person' : `Together in ${counted(count, 'commit')}`,
    last && `last on ${last}`,
    `strength ${weight.toFixed(2)}`,
    hidden && 'hidden',
  ];
  const across = crosses && element('span', { class: 'across' }, `across ${selection.report.homes}s`);
  return element('li', {}, ...ends.map((file) => selection.row(file)), factLine('note', ...facts, across));
}

export function pairList(pairs: Pair[], selection: Selection): HTMLElement {
  const draw = (pair: Pair): HTMLElement => pairItem(pair, selection);
  const list = pagedList(pairs, { noun: 'pair', first: FIRST_PAIRS, look: 'ruled pairs', draw });
  return element('div', {}, pairs.length > 0 && note(STRENGTH_BASIS), list);
}

export function hiddenSection(pairs: Pair[], selection: Selection): HTMLElement {
  const { lacking, homes, deadPairs, aliveSince } = selection.report;
  const title = 'Hidden coupling';
  const lead =
    'These files change together, yet neither names the other, so whoever edits one gets no hint of the second.';
  const telling = ({ weight, count = 1 }: Pair): number => weight * Math.log2(1 + count);
  const hidden = pairs.filter((pair) => pair.hidden).sort((a, b) => telling(b) - telling(a));
  const dates = lacking.trends
    ? `These pairs have no dates, so some may be over. ${lacking.trends}`
    : deadPairs > 0 && `Left out: ${counted(deadPairs, 'pair')} that last changed together before ${aliveSince}.`;
  if (hidden.length === 0) {
    const nothing = lacking.hidden
      ? emptyState('Hidden pairs are not known', `Finding them takes the text of the files. ${lacking.hidden}`)
      : emptyState('No hidden pair was found', 'Pairs with a binary file, a very large one or tooling are not judged.');
    return section('hidden', title, lead, nothing, deadPairs > 0 && dates && note(dates));
  }
  const body = element('div', { class: 'card listing' }, pairList(hidden, selection));
  const filter = (on: boolean): void =>
    void fill(body, [
      pairList(
        hidden.filter(({ crosses }) => crosses || !on),
        selection,
      ),
    ]);
  const bar =
    hidden.some(({ crosses }) => crosses) &&
    element('div', { class: 'bar' }, checkbox(`Only across ${homes}s`, filter));
  return section('hidden', title, lead, bar, body, dates && note(dates));
}
