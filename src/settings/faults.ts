import { closest, distance } from 'fastest-levenshtein';
import type { Node } from 'jsonc-parser';
import * as z from 'zod/mini';
import { MinerError } from '../model/errors.js';
import { jsonc, placeOf } from '../model/json.js';
import { plainText } from '../model/text.js';
import { settingsModel } from './model.js';
import type { Fault, KeyPath } from './parser.js';

const MAX_NAMED_FAULTS = 5;
/** What other tools call a setting. */
const SYNONYMS = new Map([
  ['ignore', 'exclude'],
  ['ignores', 'exclude'],
  ['version', 'formatVersion'],
  ['after', 'since'],
  ['cmd', 'command'],
  ['run', 'command'],
]);

type Schema = z.core.JSONSchema.JSONSchema;

interface Placed {
  offset: number;
  sentence: string;
}

function schemaAt(path: KeyPath): Schema {
  const step = (schema: Schema, key: string | number): Schema => {
    const owner = schema.anyOf?.find(({ type }) => type === 'array') ?? schema;
    return (typeof key === 'number' ? owner.items : owner.properties?.[key]) as Schema;
  };
  return path.reduce(step, z.toJSONSchema(settingsModel) as Schema);
}

function expectation(schema: Schema): string {
  if (schema.anyOf) return schema.anyOf.map(expectation).join(', or ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' or ');
  if (schema.const !== undefined) return String(schema.const);
  const { type, minimum, maximum, minItems, maxItems, maxLength, required } = schema;
  if (type === 'boolean') return 'true or false';
  if (type === 'string') return maxLength ? `a string of 1 to ${maxLength} characters` : 'a string';
  if (type === 'object') return required ? `an object with ${required.join(', ')}` : 'an object';
  if (type !== 'array') return `a ${type === 'integer' ? 'whole ' : ''}number from ${minimum} to ${maximum}`;
  const size = minItems === maxItems ? minItems : minItems ? `${minItems} to ${maxItems}` : `at most ${maxItems}`;
  return `a list of ${size === undefined ? '' : `${size} `}${(schema.items as Schema).type}s`.replace(
    'arrays',
    'lists',
  );
}

function suggestion(key: string, known: readonly string[]): string {
  const folded = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  const names = known.map(folded);
  const written = folded(SYNONYMS.get(folded(key)) ?? key.slice(0, 100));
  const nearest = closest(written, names);
  const isClose = distance(written, nearest) <= Math.max(2, written.length / 3);
  const meant = isClose
    ? nearest
    : names.find((name) => written.length > 3 && (name.includes(written) || written.includes(name)));
  return meant ? `Did you mean "${known[names.indexOf(meant)]}"?` : `The keys here are ${known.join(', ')}.`;
}

function label(path: KeyPath): string {
  const keys = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  return path.length === 0 ? 'the content' : `"${plainText(keys.slice(1), 80)}"`;
}

function nodeAt(root: Node, path: KeyPath): Node | undefined {
  return jsonc().findNodeAtLocation(root, [...path]);
}

function placed(root: Node, text: string, { path, problem, remedy }: Fault): Placed {
  const { offset, length } = nodeAt(root, path) ?? root;
  const value = plainText(text.slice(offset, offset + length).replace(/\s+/g, ' '), 60);
  return { offset, sentence: `${label(path)} is ${value}, which ${problem}. ${remedy}` };
}

function typeFaults(root: Node, text: string, issue: z.core.$ZodIssue): Placed[] {
  const path = issue.path as KeyPath;
  const schema = schemaAt(path);
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.slice(0, MAX_NAMED_FAULTS + 1).map((key) => ({
      offset: nodeAt(root, [...path, key])?.parent?.offset ?? 0,
      sentence: `${label([...path, key])} is not a setting. ${suggestion(key, Object.keys(schema.properties ?? {}))}`,
    }));
  }
  if (nodeAt(root, path)) {
    return [
      placed(root, text, { path, problem: `is not ${expectation(schema)}`, remedy: 'Correct it, or remove it.' }),
    ];
  }
  // At the end of its object, so that a misspelling of the key is named first.
  const { offset, length } = nodeAt(root, path.slice(0, -1)) ?? root;
  return [{ offset: offset + length - 1, sentence: `${label(path)} is missing. Add ${expectation(schema)}.` }];
}

function repeatedKeys(node: Node): Placed[] {
  const seen = new Set<string>();
  const keys = node.type === 'object' ? (node.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : [];
  const repeats = keys
    .filter(({ value }) => seen.has(value) || !seen.add(value))
    .map(({ value, offset }) => ({ offset, sentence: `${label([value])} is given twice. Keep one.` }));
  return [...repeats, ...(node.children ?? []).flatMap(repeatedKeys)];
}

/** Throws one error that names each fault by its place, if there is any. */
export function refuseFaults(found: {
  name: string;
  text: string;
  issues: readonly z.core.$ZodIssue[];
  faults: readonly Fault[];
}): void {
  const { name, text, issues, faults } = found;
  const root = jsonc().parseTree(text, [], { allowTrailingComma: true }) as Node;
  const repeats = repeatedKeys(root);
  const others = [
    ...issues.slice(0, MAX_NAMED_FAULTS + 1).flatMap((issue) => typeFaults(root, text, issue)),
    ...faults.map((fault) => placed(root, text, fault)),
  ];
  // With a key given twice, the other faults could point at the wrong one.
  const all = (repeats.length > 0 ? repeats : others).toSorted((a, b) => a.offset - b.offset);
  const lines = [
    ...new Set(all.slice(0, MAX_NAMED_FAULTS).map(({ offset, sentence }) => `${placeOf(text, offset)}: ${sentence}`)),
  ];
  if (lines.length === 0) return;
  const more = all.length > MAX_NAMED_FAULTS ? ' More faults follow these.' : '';
  throw new MinerError('BAD_SETTINGS', `${name},`, lines.join(' Also, ') + more);
}
