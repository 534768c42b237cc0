import { detached } from '../model/text.js';

/** So many searches cost about as much as hashing every path once. */
const SEARCHES = 40;

/** Numbers for paths. A small change asks about too few of them for a map to pay. */
export class PathTable {
  #numbers: Map<string, number> | undefined;
  #searches = 0;

  /** A path's number is its place in `list`. */
  constructor(readonly list: string[]) {}

  /** -1 for a path that is not here. */
  find(path: string): number {
    if (this.#searches++ < SEARCHES) return this.list.indexOf(path);
    if (!this.#numbers) {
      this.#numbers = new Map();
      for (let number = 0; number < this.list.length; number++) this.#numbers.set(this.list[number], number);
    }
    return this.#numbers.get(path) ?? -1;
  }

  add(path: string): number {
    const known = this.find(path);
    if (known >= 0) return known;
    const copy = detached(path);
    this.#numbers?.set(copy, this.list.length);
    return this.list.push(copy) - 1;
  }
}
