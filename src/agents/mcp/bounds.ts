// Keeps a tool's structured result within a limit, without losing its verdict.
import { isRecord } from '../../model/json.js';
import { plainText } from '../../model/text.js';

const MAX_RESULT = 12_000;
/** Cautions are added afterwards, so that no cut takes them. */
export const MAX_CAUTIONS = 2000;
export const MAX_BODY = MAX_RESULT - MAX_CAUTIONS - 100;
/** Leaves room for `truncated` and `omitted`. */
const ROOM = MAX_BODY - 100;
/** No one entry of a list may crowd out all the others. */
const MAX_ENTRY = ROOM / 3;
/** Ever harder cuts, as [items of a list, characters of a text]. */
const CUTS = [
  [200, 2000],
  [50, 1000],
  [10, 1000],
  [3, 600],
  [1, 300],
  [1, 60],
] as const;

type Result = Record<string, unknown>;
interface Cut<T> {
  value: T;
  omitted: number;
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}

function cut<T>(whole: T, items: number, characters: number): Cut<T> {
  let omitted = 0;
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return value.length > characters ? plainText(value, characters) : value;
    if (Array.isArray(value)) {
      omitted += Math.max(0, value.length - items);
      return value.slice(0, items).map(visit);
    }
    return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, visit(part)])) : value;
  };
  return { value: visit(whole) as T, omitted };
}

function shrunk<T>(value: T, limit: number): Cut<T> {
  let best: Cut<T> = { value, omitted: 0 };
  for (const [items, characters] of CUTS) if (sizeOf(best.value) > limit) best = cut(value, items, characters);
  return best;
}

export function boundedRecord(result: Result): Result {
  if (sizeOf(result) <= MAX_BODY) return result;
  const { value, omitted } = shrunk(result, ROOM);
  return { ...value, truncated: true, omitted };
}

/** A result built around a list whose most important entries come first. The list loses its tail. */
export function boundedList<T>(entries: readonly T[], resultOf: (entries: readonly T[]) => Result): Result {
  const whole = resultOf(entries);
  if (sizeOf(whole) <= MAX_BODY) return whole;
  const kept: Cut<T>[] = [];
  let size = sizeOf(resultOf([]));
  for (const entry of entries) {
    const next = shrunk(entry, MAX_ENTRY);
    size += sizeOf(next.value) + 1;
    if (size > ROOM && kept.length > 0) break;
    kept.push(next);
  }
  const { value, omitted: more } = shrunk(resultOf(kept.map(({ value }) => value)), ROOM);
  const omitted = kept.reduce((sum, entry) => sum + entry.omitted, entries.length - kept.length + more);
  return { ...value, truncated: true, omitted };
}
