// The arithmetic that every kind of match shares.
import type { TaskTerm } from './task.js';

/** One number for each file of the tree. */
export type Column = Float64Array;

export function columnsOf<Name extends string>(size: number, ...names: Name[]): Record<Name, Column> {
  return Object.fromEntries(names.map((name) => [name, new Float64Array(size)])) as Record<Name, Column>;
}

/** BM25's inverse document frequency. */
export function rarity(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
}

/** BM25's worth of `count` occurrences, in a text that is `length` times as long as the average. */
export function saturated(count: number, length: number, byLength: number = 0.75): number {
  return (2.2 * count) / (count + 1.2 * (1 - byLength + byLength * length));
}

/** A term counts for more the more often the task has it, and for less where it is only in code or a log. */
export function weightOf({ inProse, inCode, isInTitle }: TaskTerm): number {
  return Math.log2(1 + inProse + inCode / 2 + (isInTitle ? 2 : 0));
}

export function highest(values: ArrayLike<number>): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > most) most = values[at];
  return most;
}

/** The places of the `count` highest scores above zero, highest first. A tie goes to the earlier place. */
export function best(scores: ArrayLike<number>, count: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] <= (places.length < count ? 0 : scores[places[count - 1]])) continue;
    let to = Math.min(places.length, count - 1);
    for (; to > 0 && scores[places[to - 1]] < scores[at]; to--) places[to] = places[to - 1];
    places[to] = at;
  }
  return places;
}
