import { element } from './dom.js';

export type Figure = [value: string, name: string, meaning: string];

export function figureCard(title: string, body: Figure[], ...words: HTMLElement[]): HTMLElement {
  const item = ([value, name, meaning]: Figure): HTMLElement =>
    element('div', {}, element('dt', {}, name), element('dd', {}, element('strong', {}, value), meaning));
  const content = body.length > 0 && element('dl', {}, ...body.map(item));
  return element(
    'section',
    { class: 'card figures', 'aria-label': title },
    element('h2', {}, title),
    content,
    ...words,
  );
}
