import { counted } from '../../model/text.js';
import { button, element } from './dom.js';

const MORE = 25;

interface Paging<Item> {
  /** What an item is called. */
  noun: string;
  first: number;
  look?: string;
  draw(item: Item): HTMLElement;
}

/** A list that shows its first few items, and all the rest on request. */
export function pagedList<Item>(items: readonly Item[], { noun, first, look, draw }: Paging<Item>): HTMLElement {
  const list = element('ul', { class: look });
  const status = element('span', { role: 'status' });
  const more = button({ class: 'plain' }, showMore, `Show more ${noun}s`);

  function show(count: number): HTMLElement[] {
    const added = items.slice(list.childElementCount, list.childElementCount + count).map(draw);
    list.append(...added);
    status.textContent = `${list.childElementCount} of ${counted(items.length, noun)}`;
    more.hidden = list.childElementCount === items.length;
    return added;
  }

  function showMore(): void {
    const [next] = show(MORE);
    next.tabIndex = -1;
    (next.querySelector<HTMLElement>('button, summary') ?? next).focus();
  }

  show(first);
  return element('div', {}, list, items.length > first && element('div', { class: 'more' }, status, more));
}
