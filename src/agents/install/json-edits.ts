// Adds and removes one member of a JSON document, so that the second undoes the first byte for byte. The edits of
// jsonc-parser would reformat the neighbouring lines and drop their comments.
import type { JSONPath, Node } from 'jsonc-parser';
import { jsonc } from '../../model/json.js';
import { indentAt, newlineOf } from '../../workspace/json-spans.js';

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = jsonc().parseTree(text, [], { allowTrailingComma: true });
  return root && jsonc().findNodeAtLocation(root, path);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = jsonc().createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Adds a property, or an item where `key` is undefined, after everything else in a container. */
function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newLine = newlineOf(text) + indentAt(text, container.offset);
  const member = `\n${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, step)}`;
  const indented = member.replaceAll('\n', newLine + step);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  if (!last)
    return text.slice(0, at) + indented + (text.slice(at, close).includes('\n') ? '' : newLine) + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${indented},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${indented}${text.slice(at)}`;
}

/** Sets a property that is absent, or with -1 as the last step adds an item to a list. Creates what leads there. */
export function withMember(text: string, path: JSONPath, value: unknown): string {
  const step = path.at(-1);
  const key = typeof step === 'string' ? step : undefined;
  const container = nodeAt(text, path.slice(0, -1));
  if (container) return append(text, container, key, value);
  return withMember(text, path.slice(0, -1), key === undefined ? [value] : { [key]: value });
}

/** Removes a member, and each container that this leaves without members or comments, short of the document. */
export function withoutMember(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  const member = node?.parent?.type === 'property' ? node.parent : node;
  const container = member?.parent;
  if (!member || !container?.children) return text;
  const previous = container.children[container.children.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const comma = own ?? (previous && commaAfter(text, previous));
  // Where the line goes on after the member, its line break may be what ends a comment before it.
  const before = text.slice(0, member.offset).trimEnd();
  const goesOn = !/^,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const start = goesOn && before.slice(before.lastIndexOf('\n') + 1).includes('//') ? member.offset : before.length;
  const spans = [[start, endOf(member)], ...(comma === undefined ? [] : [[comma, comma + 1]])];
  const rest = spans
    .sort((a, b) => b[0] - a[0])
    .reduce((left, [from, to]) => left.slice(0, from) + left.slice(to), text);
  const inside = rest.slice(container.offset + 1, endOf(container) - 1 - (text.length - rest.length));
  if (inside.trim() !== '') return rest;
  const emptied = rest.slice(0, container.offset + 1) + rest.slice(container.offset + 1 + inside.length);
  return path.length > 1 ? withoutMember(emptied, path.slice(0, -1)) : emptied;
}
