import { messageOf } from '../model/errors.js';
import { checkJson, isRecord, parseJson } from '../model/json.js';
import { counted } from '../model/text.js';
import {
  columnsOf,
  ExportFault,
  lackOf,
  MAX_INCIDENTS,
  mapFields,
  quoted,
  tooLarge,
  type WrittenIncident,
} from './columns.js';

/** Keys that identify a commit, pull request or file given as an object, best first. */
const IDENTIFYING_KEYS = ['sha', 'oid', 'hash', 'number', 'iid', 'path', 'filename', 'html_url', 'url', 'id', 'name'];
const MAX_WRAPPERS = 5;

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

function lackIn(items: readonly unknown[]): string | undefined {
  return lackOf(columnsOf([...new Set(items.flatMap((item) => entriesOf(item).map(([key]) => key)))]));
}

function listsIn(value: unknown, depth: number = 0): unknown[][] {
  if (Array.isArray(value)) return [value];
  if (!isRecord(value) || depth > MAX_WRAPPERS) return [];
  return Object.values(value).flatMap((inner) => listsIn(inner, depth + 1));
}

function findList(json: unknown): unknown[] {
  const lists = listsIn(json);
  const list = [...lists, [json]].find((items) => !lackIn(items));
  if (list) return list;
  const filled = lists.find((items) => items.length > 0);
  if (lists.length > 0 && !filled) return [];
  throw new ExportFault(
    filled ? `no item has a key named ${lackIn(filled)}` : 'no list of incidents was found',
    'Give a list such as [{"id": "INC-1", "date": "2026-03-02", "title": "Outage", "commits": ["1a2b3c4"]}].',
  );
}

function cellsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(cellsOf);
  if (value === null) return [];
  if (!isRecord(value)) return [String(value).trim()].filter(Boolean);
  const key = [...IDENTIFYING_KEYS, 'nodes'].find((name) => name in value);
  return key ? cellsOf(value[key]) : [JSON.stringify(value)];
}

/** The items of a JSON array, of the list that an object wraps, or of JSON Lines. */
export function incidentsInJson(text: string): WrittenIncident[] {
  const columnsByKeys = new Map<string, ReturnType<typeof columnsOf>>();
  const items = findList(parsed(text));
  if (items.length > MAX_INCIDENTS) throw tooLarge(counted(MAX_INCIDENTS, 'item'));
  return items.map((item, index) => {
    const place = `item ${index + 1}`;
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
