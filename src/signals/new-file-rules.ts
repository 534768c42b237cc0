// What else changes when a file of some kind is added, such as the registry that lists the commands.

import type { History } from '../history/table.js';
import { baseName, folderOf } from '../model/path.js';
import { rounded, wilsonLowerBound } from '../model/statistics.js';
import { compareText } from '../model/text.js';

/** Only this many of the last additions count, so that a rule follows a registry that has moved. */
const WINDOW = 20;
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

export class NewFileHabits {
  readonly #history: History;
  /** By kind, the commits that added one, ascending. */
  readonly #additions = new Map<string, number[]>();

  constructor(history: History, used: Int32Array) {
    const { changeStart, before, path, paths } = history;
    this.#history = history;
    for (const commit of used.subarray(-RECENT_COMMITS)) {
      for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
        if (before[change] !== 0) continue;
        for (const kind of kindsOf(paths[path[change]])) {
          const commits = this.#additions.get(kind);
          if (!commits) this.#additions.set(kind, [commit]);
          else if (commits.at(-1) !== commit) commits.push(commit);
        }
      }
    }
  }

  /** The rules of a kind, from the commits before `end`. */
  rulesOf(glob: string, end: number): MinedRule[] {
    const all = this.#additions.get(glob) ?? [];
    const newestFirst =
      all.length < LEAST_COUNT
        ? []
        : all
            .filter((commit) => commit < end)
            .slice(-WINDOW)
            .reverse();
    const { changeStart, before, file, lastPath } = this.#history;
    const shared = new Map<number, number[]>();
    for (const commit of newestFirst) {
      for (let change = changeStart[commit]; change < changeStart[commit + 1]; change++) {
        if (before[change] !== 0) shared.set(file[change], [...(shared.get(file[change]) ?? []), commit]);
      }
    }
    const of = newestFirst.length;
    return [...shared]
      .filter(([, { length }]) => length >= LEAST_COUNT && wilsonLowerBound(length, of) >= LEAST_STRENGTH)
      .map(([partner, commits]) => ({
        glob,
        partner,
        strength: rounded(wilsonLowerBound(commits.length, of)),
        count: commits.length,
        of,
        commits: commits.slice(0, EXAMPLES),
      }))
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
