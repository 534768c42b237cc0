// Pairs of files as a list, and the part of the report that lists the hidden ones.
import { counted } from '../../model/text.js';
import type { Pair } from './cluster-model.js';
import { button, checkbox, element, emptyState, fill, section } from './dom.js';
import type { Selection } from './files.js';

const FIRST_PAIRS = 5;
const MORE_PAIRS = 25;

function pairItem({ ends, count, weight, hidden, crosses }: Pair, selection: Selection): HTMLElement {
  const facts = [
    count === undefined ? 'Written by a person' : `Together in ${counted(count, 'commit')}`,
    `strength ${weight.toFixed(2)}`,
    hidden && 'hidden',
  ];
  const across = crosses && element('span', { class: 'across' }, ` · across ${selection.report.homes}s`);
  return element(
    'li',
    {},
    ...ends.map((file) => selection.row(file)),
    element('p', { class: 'note' }, facts.filter(Boolean).join(' · '), across),
  );
}

export function pairList(pairs: Pair[], selection: Selection): HTMLElement {
  const list = element('ul', { class: 'pairs' });
  const status = element('span', { role: 'status' });
  const more = button(
    { class: 'plain' },
    () => show(MORE_PAIRS)[0].querySelector('button')?.focus(),
    'Show more pairs',
  );

  function show(count: number): HTMLElement[] {
    const shown = list.childElementCount;
    const items = pairs.slice(shown, shown + count).map((pair) => pairItem(pair, selection));
    list.append(...items);
    status.textContent = `${list.childElementCount} of ${counted(pairs.length, 'pair')}`;
    more.hidden = list.childElementCount === pairs.length;
    return items;
  }

  show(FIRST_PAIRS);
  return element('div', {}, list, element('div', { class: 'more' }, status, more));
}

export function hiddenSection(pairs: Pair[], selection: Selection): HTMLElement {
  const { lacking, homes } = selection.report;
  const title = 'Hidden coupling';
  const lead =
    'These files change together, yet neither names the other, so whoever edits one gets no hint of the second.';
  const telling = ({ weight, count = 1 }: Pair): number => weight * Math.log2(1 + count);
  const hidden = pairs.filter((pair) => pair.hidden).sort((a, b) => telling(b) - telling(a));
  if (hidden.length === 0) {
    const nothing = lacking.hidden
      ? emptyState('Hidden pairs are not known', `Finding them takes the text of the files. ${lacking.hidden}`)
      : emptyState('No hidden pair was found', 'Pairs with a binary file, a very large one or tooling are not judged.');
    return section('hidden', title, lead, nothing);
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
  return section('hidden', title, lead, bar, body);
}
