type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | undefined>;

/** An element. Strings become text nodes, which is the only way that text enters the page. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(name, `${value}`);
  return fill(node, children);
}

export function fill<Parent extends Element>(parent: Parent, children: Child[]): Parent {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

export function button(attributes: Attributes, press: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element('button', { type: 'button', ...attributes }, ...children);
  node.addEventListener('click', press);
  return node;
}

export function section(id: string, title: string, lead: string, ...children: Child[]): HTMLElement {
  return element(
    'section',
    { id, 'aria-labelledby': `${id}-title` },
    element('h2', { id: `${id}-title`, tabindex: -1 }, title),
    element('p', { class: 'lead' }, lead),
    ...children,
  );
}

export function note(text: string): HTMLElement {
  return element('p', { class: 'note' }, text);
}

/** Short facts in a row. A line breaks between two of them, and not inside a date. */
export function factLine(look: string, ...facts: Child[]): HTMLElement {
  const parts = facts.filter(Boolean).flatMap((fact) => [' · ', element('span', { class: 'fact' }, fact)]);
  return element('p', { class: look }, ...parts.slice(1));
}

export function emptyState(title: string, ...advice: Child[]): HTMLElement {
  return element('div', { class: 'empty' }, element('strong', {}, title), element('p', {}, ...advice));
}

export function legendItem(look: string, meaning: string): HTMLElement {
  return element('span', {}, element('i', { class: look }), meaning);
}

export function checkbox(label: string, change: (checked: boolean) => void): HTMLElement {
  const input = element('input', { type: 'checkbox' });
  input.addEventListener('change', () => change(input.checked));
  return element('label', { class: 'check' }, input, label);
}
