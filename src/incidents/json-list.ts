import { messageOf } from '../model/errors.js';
import { checkJson, isRecord, parseJson } from '../model/json.js';
import { counted } from '../model/text.js';
import {
  type Columns,
  columnsOf,
  ExportFault,
  lackOf,
  MAX_INCIDENTS,
  mapFields,
  quoted,
  tooLarge,
  type Warn,
  type WrittenIncident,
} from './columns.js';

/** Keys that identify a commit, pull request or file given as an object, best first. */
const IDENTIFYING_KEYS = ['sha', 'oid', 'hash', 'number', 'iid', 'path', 'filename', 'html_url', 'url', 'id', 'name'];
const MAX_WRAPPERS = 5;
const ERROR_KEY = /^errors?(?:_?(?:messages?|description))?$/i;
const MORE_KEY = /^(?:(?:has_?)?more|has_?next_?page|next(?:_?page)?(?:_?(?:token|cursor|url))?)$/i;
const TOTAL_KEY = /^total(?:_?count)?$/i;

type Field = [key: string, value: unknown];
type List = [key: string, items: unknown[]];

function parsed(text: string): unknown {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const isJsonLines = lines.length > 1 && lines.every((line) => /^\{.*\}\s*$/s.test(line));
  // The brackets and commas go on existing lines, so a fault keeps its line number.
  const json = isJsonLines ? `[${text.replace(/\}[ \t\r]*$/gm, '},')}]` : text;
  try {
    checkJson(json, { comments: true });
    return parseJson(json, { comments: true });
  } catch (error) {
    throw new ExportFault(messageOf(error), 'Correct the JSON, or export it again.');
  }
}

/** Jira keeps most of an issue under `fields`, and JSON:API under `attributes`. */
function entriesOf(item: unknown): [string, unknown][] {
  return [item, ...(isRecord(item) ? [item.fields, item.attributes] : [])].filter(isRecord).flatMap(Object.entries);
}

function columnsIn(items: readonly unknown[]): Columns {
  return columnsOf([...new Set(items.flatMap((item) => entriesOf(item).map(([key]) => key)))]);
}

function lackIn(items: readonly unknown[]): string | undefined {
  return lackOf(columnsIn(items));
}

/** The fields of the objects that wrap the lists, outermost first. */
function wrappingFields(value: unknown, depth: number = 0): Field[] {
  if (!isRecord(value) || depth > MAX_WRAPPERS) return [];
  return Object.entries(value).flatMap((field) => [field, ...wrappingFields(field[1], depth + 1)]);
}

function isFilled(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function errorIn(fields: readonly Field[]): string | undefined {
  const found = fields.find(([key, value]) => ERROR_KEY.test(key) && isFilled(value));
  return found && quoted(JSON.stringify(found[1]));
}

function isOnePage(fields: readonly Field[], items: number): boolean {
  return fields.some(
    ([key, value]) =>
      (MORE_KEY.test(key) && isFilled(value)) ||
      (TOTAL_KEY.test(key) && typeof value === 'number' && value > items) ||
      (key === 'isLast' && value === false),
  );
}

function noIncidents(fields: readonly Field[], lists: readonly List[]): ExportFault | undefined {
  const error = errorIn(fields);
  if (error) return new ExportFault(`it holds the tracker's error ${error}`, 'Export it again.');
  const filled = lists.find(([, items]) => items.length > 0);
  const isEmptyList = lists.some(([key]) => !ERROR_KEY.test(key)) && fields.every(([, value]) => lackIn([value]));
  if (!filled && isEmptyList) return undefined;
  return new ExportFault(
    filled ? `no item has a key named ${lackIn(filled[1])}` : 'no list of incidents was found',
    'Give a list such as [{"id": "INC-1", "date": "2026-03-02", "title": "Outage", "commits": ["1a2b3c4"]}].',
  );
}

/** It is stored in the artifact, and a key can be anyone's text. */
function listName(key: string): string {
  return /^[\w-]{1,40}$/.test(key) ? `the list "${key}"` : 'a list';
}

/** Every list of incidents, such as the open and the resolved ones. */
function findLists(json: unknown, warn: Warn): List[] {
  const fields = wrappingFields(json);
  const lists = [['', json], ...fields].filter((field): field is List => Array.isArray(field[1]));
  const usable = lists.filter(([, items]) => !lackIn(items));
  if (usable.length === 0 && !lackIn([json])) return [['', [json]]];
  const fault = usable.length === 0 && noIncidents(fields, lists);
  if (fault) throw fault;

  for (const [key, items] of lists) {
    const [lack, { date, commits, pulls, paths }] = [lackIn(items), columnsIn(items)];
    const looksLikeIncidents = [date, commits, pulls, paths].flat().length > 0 && !ERROR_KEY.test(key);
    if (lack && looksLikeIncidents) warn(`${listName(key)} is left out: no item has a key named ${lack}`);
  }
  if (errorIn(fields)) warn('the tracker reports an error, so incidents may be missing');
  const count = usable.reduce((sum, [, items]) => sum + items.length, 0);
  if (count > MAX_INCIDENTS) throw tooLarge(counted(MAX_INCIDENTS, 'item'));
  if (isOnePage(fields, count)) warn('the tracker says that there are more incidents: export every page');
  return usable;
}

function cellsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(cellsOf);
  if (value === null) return [];
  if (!isRecord(value)) return [String(value).trim()].filter(Boolean);
  const key = [...IDENTIFYING_KEYS, 'nodes'].find((name) => name in value);
  return key ? cellsOf(value[key]) : [JSON.stringify(value)];
}

/** The items of a JSON array, of the lists that an object wraps, or of JSON Lines. */
export function incidentsInJson(text: string, warn: Warn): WrittenIncident[] {
  const columnsByKeys = new Map<string, Columns>();
  const lists = findLists(parsed(text), warn);
  const placed = lists.flatMap(([key, items]) =>
    items.map((item, at) => ({ item, place: `item ${at + 1}${lists.length > 1 ? ` of ${listName(key)}` : ''}` })),
  );
  // One incident may stand in two lists, such as "all" and "open".
  const distinct =
    lists.length > 1 ? [...new Map(placed.map((one) => [JSON.stringify(one.item), one])).values()] : placed;
  return distinct.map(({ item, place }) => {
    if (!isRecord(item)) {
      throw new ExportFault(`${place}, ${quoted(JSON.stringify(item))}, is not an object`, 'Correct it, or remove it.');
    }
    const entries = entriesOf(item);
    const keys = entries.map(([key]) => key);
    const columns = columnsByKeys.get(keys.join()) ?? columnsOf(keys);
    columnsByKeys.set(keys.join(), columns);
    const cells = mapFields(columns, (positions) => positions.flatMap((at) => cellsOf(entries[at][1])));
    return { place, cells, pathsAreListed: columns.paths.every((at) => typeof entries[at][1] !== 'string') };
  });
}
