// What the readers of Maven and .NET projects share.
import { createRequire } from 'node:module';
import type * as Xml from '@rgrove/parse-xml';

const MAX_DEPTH = 100;

export type Element = Xml.XmlElement;

export function childrenOf({ children }: Element): Element[] {
  return children.filter((child): child is Element => child.type === 'element');
}

function isTooDeep(element: Element, depth = 1): boolean {
  return depth >= MAX_DEPTH || childrenOf(element).some((child) => isTooDeep(child, depth + 1));
}

export function select(element: Element, path: string): Element[] {
  const step = (found: Element[], name: string): Element[] =>
    found.flatMap(childrenOf).filter((child) => child.name === name);
  return path.split('/').reduce(step, [element]);
}

export function textAt(element: Element, path: string): string | undefined {
  return select(element, path)[0]?.text.trim();
}

/** The root element, which must have this name. */
export function parseRoot(text: string, name: string): Element {
  const { parseXml } = createRequire(import.meta.url)('@rgrove/parse-xml') as typeof Xml;
  // The parser reads no DTD, so the entities that a file declares are never expanded.
  const { root } = parseXml(text.trimStart(), { ignoreUndefinedEntities: true });
  if (root?.name !== name || isTooDeep(root)) throw new Error(`not a ${name}`);
  return root;
}
