// What the repository's content says about one change, or about any part of it.
import type { ChangedFile } from '../change/change-set.js';
import type { Reason } from '../model/reasons.js';
import { Candidates } from './candidates.js';
import { type Clue, cluesOf, hintFor, located } from './clues.js';
import type { Described } from './features.js';
import { groundOf, isFairHabit } from './grounds/ground.js';
import { leftoverFolders } from './leftovers/folders.js';
import type { Leftover } from './leftovers/leftover.js';
import { leftoverNames } from './leftovers/names.js';
import { leftoverPaths } from './leftovers/paths.js';
import { leftoverSignatures } from './leftovers/signatures.js';
import { leftoverTwins } from './leftovers/twins.js';
import type { Changed, Scene } from './scene.js';
import { Ties } from './ties.js';

export interface Lead {
  file: ChangedFile;
  clues(): Clue[];
  /** What in this edit calls for the candidate, if anything does. */
  ground(): Clue | undefined;
  /** Whether their history makes a fair case without a ground. */
  isFairHabit(): boolean;
}

/** A file that a change may have forgotten. */
export interface Candidate {
  path: string;
  features: Described;
  /** The changed files, those that point to it most first, each with its clues. */
  leads: Lead[];
  /** What to say of it when there is no clue. */
  hint(): Reason;
}

export interface Reach {
  /** Whether the change is narrow enough for candidates to be scored. */
  isScored: boolean;
  missingBlobs: number;
}

export class ChangeEvidence {
  readonly reach: Reach & { commits: number; files: number };
  readonly changed: readonly Changed[];
  readonly #scene: Scene;
  readonly #ties: Ties[];
  readonly #candidates: Candidates;
  readonly #clues = new Map<string, Clue[]>();

  constructor(changed: readonly Changed[], scene: Scene, reach: Reach) {
    this.reach = { ...reach, commits: scene.past.commits.length, files: scene.tree.files.size };
    this.changed = changed;
    this.#scene = scene;
    this.#ties = reach.isScored ? changed.map((one) => new Ties(one, scene)) : [];
    this.#candidates = new Candidates(scene);
  }

  /** Whether the base has a file that the settings leave in. */
  has(path: string): boolean {
    return this.#scene.numberOf(path) !== undefined;
  }

  candidatesFor(files: readonly ChangedFile[]): Candidate[] {
    const scene = this.#scene;
    const change = this.#ties.filter(({ changed }) => files.includes(changed.file));
    return (change.length === 0 ? [] : this.#candidates.of(change)).map(({ file, features, leads, whole }) => {
      const { path } = scene.nameOf(file);
      return {
        path,
        features,
        leads: leads.map((ties) => {
          const clues = (): Clue[] => this.#cluesOf(ties, file);
          const habit = (): number => clues().find(({ reason }) => !('line' in reason))?.weight ?? 0;
          return {
            file: ties.changed.file,
            clues,
            ground: () => groundOf(ties, file, habit(), whole, scene),
            isFairHabit: () => isFairHabit(ties.changed.name, scene.nameOf(file), habit()),
          };
        }),
        hint: () => hintFor(leads[0], file, scene),
      };
    });
  }

  async leftoversOf(files: readonly ChangedFile[]): Promise<Leftover[]> {
    // What seems to be gone may have moved into a file that was not read.
    if (files.some(({ skipped }) => skipped === 'too many')) return [];
    const given = new Set(files);
    const change = this.changed.filter(({ file }) => given.has(file));
    const found: Leftover[] = [];
    for (const find of [leftoverPaths, leftoverFolders, leftoverNames, leftoverSignatures, leftoverTwins])
      found.push(...(await find(change, this.#scene)));
    return found;
  }

  #cluesOf(ties: Ties, file: number): Clue[] {
    const key = `${ties.changed.number} ${file}`;
    const clues = this.#clues.get(key) ?? cluesOf(ties, file, this.#scene);
    this.#clues.set(key, clues);
    return clues;
  }

  /** The same items, with the line of each place that a clue left open. */
  async withLines<Item extends { reasons: Reason[] }>(items: readonly Item[]): Promise<Item[]> {
    const numberOf = (reason: Reason): number[] =>
      'line' in reason && reason.line === 0 ? [this.#scene.numberOf(reason.path) ?? -1] : [];
    const texts = await this.#scene.textsOf(items.flatMap(({ reasons }) => reasons.flatMap(numberOf)));
    return items.map((item) => ({
      ...item,
      reasons: item.reasons.flatMap((reason) =>
        'line' in reason && reason.line === 0 ? (located(reason, texts.get(numberOf(reason)[0]) ?? '') ?? []) : reason,
      ),
    }));
  }
}
