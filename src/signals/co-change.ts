// Directed co-change: when this file changes, which others do? docs/method.md says how the constants were chosen.
import { baseName } from '../model/path.js';
import { wilsonLowerBound } from '../model/statistics.js';
import { type Activity, type Lists, lengthAt, listAt } from './activity.js';
import type { Role } from './roles.js';

/** A commit's weight halves with every so many later changes of the file itself, so its line moves only when it does. */
export const HALF_LIFE = 24;
/** Commits further back weigh under 3% each. */
const WINDOW = 128;
/** A commit of more files than this says less about each pair of them. */
const FOCUSED_FILES = 5;
/** Files named alike, such as parser.c, parser.h and test_parser.py, get one more shared commit than they had. */
const NAME_PRIOR = 1;
/** A file met only once, and weaker than this, is a coincidence and no partner. */
const LEAST_FROM_ONE_COMMIT = 0.02;
const MAX_PARTNERS = 5;
/** Of a source file's partners, so that tooling cannot crowd out the rest. */
const MAX_TOOLING_PARTNERS = 2;

const DECAY = Float64Array.from({ length: WINDOW }, (_, age) => 0.5 ** (age / HALF_LIFE));
export const TOOLING_ROLES: readonly Role[] = ['lockfile', 'changelog', 'generated', 'manifest'];

/** What the files that exist at some moment are like, by file number. */
export class Traits {
  /** Equal for files named alike; -1 for a file that does not exist. */
  readonly stem: Int32Array;
  readonly isTooling: Uint8Array;
  readonly #stems = new Map<string, number>();

  constructor(fileCount: number) {
    this.stem = new Int32Array(fileCount).fill(-1);
    this.isTooling = new Uint8Array(fileCount);
  }

  set(file: number, path: string, role: Role): void {
    const name = baseName(path).toLowerCase();
    const stem = name.replace(/(?<=.)\.[^.]*$/, '').replace(/^(?:test|spec)[_-]|[._-](?:tests?|spec|d)$/, '');
    if (!this.#stems.has(stem)) this.#stems.set(stem, this.#stems.size);
    this.stem[file] = this.#stems.get(stem) as number;
    this.isTooling[file] = TOOLING_ROLES.includes(role) ? 1 : 0;
  }

  remove(file: number): void {
    this.stem[file] = -1;
  }
}

export interface RankedPartner {
  file: number;
  strength: number;
  /** Shared commits among those weighed. */
  count: number;
  tooling: boolean;
}

/** For each file, the used commits that changed it, ascending. */
function commitsByFile({ touched, used }: Activity, fileCount: number): Lists {
  const start = new Int32Array(fileCount + 1);
  for (let row = 0; row < used.length; row++) {
    for (let at = touched.start[used[row]]; at < touched.start[used[row] + 1]; at++) start[touched.items[at] + 1]++;
  }
  for (let file = 0; file < fileCount; file++) start[file + 1] += start[file];
  const [items, next] = [new Int32Array(start[fileCount]), start.slice()];
  for (let row = 0; row < used.length; row++) {
    for (let at = touched.start[used[row]]; at < touched.start[used[row] + 1]; at++)
      items[next[touched.items[at]]++] = used[row];
  }
  return { start, items };
}

/** Keeps the strongest few. Of equals, the one offered first stays ahead. */
function offer(ranked: RankedPartner[], partner: RankedPartner, maxTooling: number): void {
  let at = ranked.length;
  while (at > 0 && ranked[at - 1].strength < partner.strength) at--;
  if (at >= MAX_PARTNERS) return;
  ranked.splice(at, 0, partner);
  const surplus = partner.tooling && ranked.filter(({ tooling }) => tooling)[maxTooling];
  if (surplus) ranked.splice(ranked.indexOf(surplus), 1);
  if (ranked.length > MAX_PARTNERS) ranked.pop();
}

/** Pairs are never stored: a file's partners are counted from its own commits when asked for. */
export class CoChange {
  readonly commits: Lists;
  readonly #touched: Lists;
  readonly #isRelease: Uint8Array;
  // The files met by the commits weighed last, and by file their sums.
  readonly #met: Int32Array;
  #metCount = 0;
  readonly #weight: Float64Array;
  readonly #shared: Int32Array;
  readonly #releases: Int32Array;

  constructor(activity: Activity, fileCount: number, isRelease: Uint8Array) {
    this.commits = commitsByFile(activity, fileCount);
    this.#touched = activity.touched;
    this.#isRelease = isRelease;
    this.#met = new Int32Array(fileCount);
    this.#weight = new Float64Array(fileCount);
    this.#shared = new Int32Array(fileCount);
    this.#releases = new Int32Array(fileCount);
  }

  /** Strongest first, from the file's first `seen` commits. */
  partners(file: number, traits: Traits, seen: number = lengthAt(this.commits, file)): RankedPartner[] {
    const { stem, isTooling } = traits;
    if (stem[file] < 0) return [];
    const total = this.#weigh(file, seen);
    const ranked: RankedPartner[] = [];
    // Most files met are too light to matter, and the weight that it takes to matter only rises.
    for (let at = this.#nextHeavier(0, 0), least = 0; at < this.#metCount; at = this.#nextHeavier(at + 1, least)) {
      const other = this.#met[at];
      if (other === file || stem[other] < 0) continue;
      const count = this.#shared[other];
      const prior = stem[other] === stem[file] ? NAME_PRIOR : 0;
      const strength = wilsonLowerBound(this.#weight[other] + prior, total + prior);
      const weakest = ranked.length === MAX_PARTNERS ? ranked[MAX_PARTNERS - 1].strength : 0;
      if (strength <= weakest || (count === 1 && strength < LEAST_FROM_ONE_COMMIT)) continue;
      const tooling = isTooling[file] + isTooling[other] > 0 || this.#releases[other] * 2 > count;
      offer(ranked, { file: other, strength, count, tooling }, isTooling[file] ? MAX_PARTNERS : MAX_TOOLING_PARTNERS);
      if (ranked.length === MAX_PARTNERS) least = this.#weight[ranked[MAX_PARTNERS - 1].file] - NAME_PRIOR;
    }
    return ranked;
  }

  /** No partner is stronger than this, whichever files exist and however they are named. */
  strengthBound(file: number, seen: number): number {
    const total = this.#weigh(file, seen);
    let heaviest = 0;
    for (let at = 0; at < this.#metCount; at++)
      if (this.#met[at] !== file) heaviest = Math.max(heaviest, this.#weight[this.#met[at]]);
    return wilsonLowerBound(heaviest + NAME_PRIOR, total + NAME_PRIOR);
  }

  /** The plain count of all the commits that a file shares with each of its partners. */
  sharedCounts(file: number, partners: readonly RankedPartner[]): number[] {
    if (lengthAt(this.commits, file) <= WINDOW) return partners.map(({ count }) => count);
    return partners.map((partner) => this.sharedCommits(file, partner.file).length);
  }

  sharedCommits(a: number, b: number): number[] {
    const [first, second] = [listAt(this.commits, a), listAt(this.commits, b)];
    const shared: number[] = [];
    for (let i = 0, j = 0; i < first.length && j < second.length; ) {
      if (first[i] === second[j]) shared.push(first[i]);
      if (first[i] <= second[j]) i++;
      else j++;
    }
    return shared;
  }

  #nextHeavier(from: number, least: number): number {
    const met = this.#met;
    const weight = this.#weight;
    const count = this.#metCount;
    let at = from;
    while (at < count && weight[met[at]] < least) at++;
    return at;
  }

  /** Lists the files that the file's commits met, newest commit first, with their sums. Returns the weight of all. */
  #weigh(file: number, seen: number): number {
    const { start, items } = this.#touched;
    const met = this.#met;
    const weights = this.#weight;
    const shared = this.#shared;
    const releases = this.#releases;
    for (let at = 0; at < this.#metCount; at++) weights[met[at]] = shared[met[at]] = releases[met[at]] = 0;
    const last = this.commits.start[file] + seen - 1;
    let count = 0;
    let total = 0;
    for (let age = 0; age < seen && age < WINDOW; age++) {
      const commit = this.commits.items[last - age];
      const weight = DECAY[age] * Math.min(1, FOCUSED_FILES / (start[commit + 1] - start[commit]));
      const isRelease = this.#isRelease[commit];
      total += weight;
      for (let at = start[commit]; at < start[commit + 1]; at++) {
        const other = items[at];
        if (shared[other]++ === 0) met[count++] = other;
        weights[other] += weight;
        releases[other] += isRelease;
      }
    }
    this.#metCount = count;
    return total;
  }
}
