// What else changes when a file of some kind is added, such as the registry that lists the commands.

import type { History } from '../history/table.js';
import { baseName, folderOf } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { compareText } from '../model/text.js';
import { landingsOf } from './landings.js';

/** Only this many of the last additions count, so that a rule follows a registry that has moved. */
export const LAST_ADDITIONS = 20;
const LEAST_COUNT = 5;
/** Five of five, eight of nine, or seventeen of twenty. */
const LEAST_STRENGTH = 0.7;
const MAX_PARTNERS = 3;
/** Rules are mined from this many of the last used commits. */
const RECENT_COMMITS = 10_000;
const EXAMPLES = 2;

/** A rule whose partner is a file number, and whose commits are rows. */
export interface MinedRule {
  glob: string;
  partner: number;
  strength: number;
  count: number;
  of: number;
  commits: number[];
}

/** The kinds that a file belongs to, the widest first: by folder and ending, by last or first word, by name below a folder. */
export function kindsOf(path: string): string[] {
  const [folder, name] = [folderOf(path), baseName(path)];
  const within = folder && `${folder}/`;
  const [, stem, ending] = /^(.[^.]*)(.*)$/s.exec(name) ?? [];
  const [last, first] = [/(?<=.)(?:[A-Z][a-z]+|[_-][a-z]+)$/.exec(stem)?.[0], /^[A-Za-z]+[_-](?=.)/.exec(stem)?.[0]];
  const parent = folderOf(folder);
  return [
    `${within}*${ending}`,
    ...(last ? [`${within}*${last}${ending}`] : []),
    ...(first ? [`${within}${first}*${ending}`] : []),
    ...(folder ? [`${parent && `${parent}/`}*/${name}`] : []),
  ];
}

export function isRule({ count, of }: { count: number; of: number }): boolean {
  return count >= LEAST_COUNT && wilsonLowerBound(count, of) >= LEAST_STRENGTH;
}

export class NewFileHabits {
  readonly #history: History;
  /** By kind, the landed changes that added one, ascending. */
  readonly #additions = new Map<string, number[]>();
  /** By landed change, its used commits. */
  readonly #commits = new Map<number, number[]>();
  /** By file, the landed change that added it. */
  readonly #addedIn = new Map<number, number>();
  /** The files that a landed change edited and did not bring. */
  readonly #olderFiles = remembered((landing: number) => {
    const { changeStart, file } = this.#history;
    const files = new Set<number>();
    for (const commit of this.#commits.get(landing) ?? [])
      for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++)
        if (this.#isAfter(landing, file[change])) files.add(file[change]);
    return files;
  });

  constructor(history: History, used: Int32Array) {
    const { changeStart, before, file, path, paths } = history;
    const landings = landingsOf(history);
    this.#history = history;
    for (const commit of used.subarray(-RECENT_COMMITS)) {
      const landing = landings[commit];
      if (!this.#commits.get(landing)?.push(commit)) this.#commits.set(landing, [commit]);
      for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
        if (before[change] !== 0) continue;
        if (!this.#addedIn.has(file[change])) this.#addedIn.set(file[change], landing);
        for (const kind of kindsOf(paths[path[change]])) {
          const additions = this.#additions.get(kind);
          if (!additions) this.#additions.set(kind, [landing]);
          else if (additions.at(-1) !== landing) additions.push(landing);
        }
      }
    }
  }

  #isAfter(landing: number, file: number): boolean {
    return landing > (this.#addedIn.get(file) ?? -1);
  }

  /** The rules of a kind, from the changes that landed before the commit `end`, and since the partner has existed. */
  rulesOf(glob: string, end: number): MinedRule[] {
    const all = this.#additions.get(glob) ?? [];
    if (all.length < LEAST_COUNT) return [];
    const newestFirst = all
      .filter((landing) => landing < end)
      .slice(-LAST_ADDITIONS)
      .reverse();
    const { lastPath } = this.#history;
    const counts = new Map<number, number>();
    for (const landing of newestFirst)
      for (const partner of this.#olderFiles(landing)) counts.set(partner, (counts.get(partner) ?? 0) + 1);
    return [...counts.keys()]
      .filter((partner) => (counts.get(partner) as number) >= LEAST_COUNT)
      .map((partner) => {
        const shared = newestFirst.filter((landing) => this.#olderFiles(landing).has(partner));
        const [count, of] = [shared.length, newestFirst.filter((landing) => this.#isAfter(landing, partner)).length];
        const strength = rounded(wilsonLowerBound(count, of));
        return { glob, partner, strength, count, of, commits: shared.slice(0, EXAMPLES) };
      })
      .filter(isRule)
      .sort((a, b) => b.count - a.count || compareText(lastPath[a.partner], lastPath[b.partner]))
      .slice(0, MAX_PARTNERS);
  }

  /** The rules of every kind of which a file still exists. */
  currentRules(): MinedRule[] {
    const { currentPath, size } = this.#history;
    const rules = [...this.#additions.keys()]
      .flatMap((glob) => this.rulesOf(glob, size))
      .filter(({ partner }) => currentPath[partner] !== undefined);
    const isAlive = (glob: string): boolean => {
      const [start, end] = glob.split('*');
      return currentPath.some((path) => path?.startsWith(start) && path.endsWith(end));
    };
    return rules.filter(({ glob }) => isAlive(glob)).sort((a, b) => compareText(a.glob, b.glob));
  }
}

const known = new WeakMap<Int32Array, NewFileHabits>();

/** The artifact and its calibration ask for the same ones. */
export function habitsOf(history: History, used: Int32Array): NewFileHabits {
  const habits = known.get(used) ?? new NewFileHabits(history, used);
  known.set(used, habits);
  return habits;
}
