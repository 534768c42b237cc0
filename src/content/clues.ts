// Why a changed file points to another, in terms that a person can check in seconds.
import type { PlaceReason, Reason } from '../model/reasons.js';
import { rounded } from '../model/statistics.js';
import type { Block } from './blocks.js';
import { isCommentLine } from './definitions.js';
import { IMPORT, type Word } from './edit.js';
import { ROLES } from './names.js';
import type { PastCommit } from './past.js';
import type { Scene } from './scene.js';
import { placeLikeness, RARE, type Ties } from './ties.js';
import { COMPOUND, holds, lineHash, wordHash, wordsIn } from './words.js';

const COMMITS_SHOWN = 3;
/** One shared commit is a coincidence. */
const LEAST_SHARED = 2;
const LEAST_LIKENESS = 0.15;
/** A reason from history counts over this many of the file's last commits. */
const COUNTED = 30;

const NAMES_A_WORD: readonly PlaceReason['kind'][] = ['shared-name', 'retired-name', 'missing-entry'];

export interface Clue {
  /** A place has the line 0 until `located` has read the file. */
  reason: Reason;
  /** How telling it is, from 0 to 1. */
  weight: number;
  /** The changed line that it starts from. */
  line?: number;
}

function together(commits: readonly PastCommit[], other: number) {
  const shared = commits.filter(({ files }) => files.includes(other));
  const ids = shared.slice(0, COMMITS_SHOWN).map(({ commit }) => commit.oid);
  const weight = shared.length < LEAST_SHARED ? 0 : shared.length / (commits.length + 1);
  return { weight, counts: { count: shared.length, of: commits.length, commit: ids[0], commits: ids } };
}

function historyClues(ties: Ties, other: number, { past }: Scene): Clue[] {
  const { file, number, edit, sketches } = ties.changed;
  const { path } = file;
  const own = past.of(number);
  const clues: Clue[] = [];
  const recent = together(own.slice(0, COUNTED), other);
  const {
    weight,
    counts: { count, of, ...commits },
  } = recent.weight > 0 ? recent : together(own, other);
  const strength = rounded(ties.to(other).strength);
  if (count > 0)
    clues.push({
      weight,
      reason: {
        kind: 'co-change',
        path,
        source: 'mined',
        strength,
        count,
        tooling: false,
        changeCount: of,
        recent: true,
        ...commits,
      },
    });
  const similar = (commits: readonly PastCommit[], block?: Block): void => {
    const found = together(commits, other);
    if (found.weight > weight)
      clues.push({
        weight: found.weight,
        line: block?.line,
        reason: { kind: 'similar-edits', path, ...(block && { place: block.place }), ...found.counts },
      });
  };
  similar(own.filter((_, age) => ties.likeness[age] >= LEAST_LIKENESS));
  for (const block of new Map(edit?.blocks.slice(0, 20).map((one) => [one.place, one])).values()) {
    const here = edit && block.place !== undefined && { ...edit, places: [wordHash(block.place)] };
    if (here)
      similar(
        own.filter((_, age) => sketches[age] !== undefined && placeLikeness(here, sketches[age]) > 0),
        block,
      );
  }
  for (const { glob } of ties.byKind) {
    const found = together(past.adding(glob).slice(0, COUNTED), other);
    if (found.counts.count > 0)
      clues.push({ weight: found.weight, reason: { kind: 'new-file', path, glob, source: 'mined', ...found.counts } });
  }
  return clues;
}

function placeClues(ties: Ties, other: number, { holders, tree, nameOf }: Scene): Clue[] {
  const { edit, name } = ties.changed;
  const { path } = nameOf(other);
  const clue = (kind: PlaceReason['kind'], hash: number, text: string, weight: number, block?: Block): Clue[] => {
    const count = holders.get(hash)?.length ?? 0;
    if (count > 2 * RARE || !holds(tree.hashesOf(other), hash)) return [];
    // A plain word, or a short line, stands in two files by chance more easily.
    const isTelling =
      (kind !== 'shared-name' && text.length >= 24 && !isCommentLine(text)) ||
      (kind !== 'shared-line' && COMPOUND.test(text));
    return [
      {
        weight: (weight * (isTelling ? 1 : 0.2)) / Math.sqrt(Math.max(1, count - 1)),
        line: block?.line,
        reason: { kind, path, line: 0, text },
      },
    ];
  };
  const isImported = ({ text, block }: Pick<Word, 'text' | 'block'>): boolean =>
    block.removed.some((line) => line.includes(text) && IMPORT.test(line));
  const nameWeight = (hash: number, { defined, gain }: Word): number => {
    if (ties.changed.file.status === 'deleted' && defined !== 'declaration') return 0.02;
    if ((defined && gain <= 0) || ties.gone.has(hash)) return 0.9;
    // New files and prose borrow names from other files, which need nothing in return.
    return gain > 0 && (ties.changed.file.status === 'added' || ROLES[name.role] === 'docs') ? 0.02 : 0.1;
  };
  return [
    ...[...(edit?.lost ?? [])]
      .filter(([, { text }]) => !IMPORT.test(text))
      .flatMap(([hash, { text, block }]) => clue('shared-line', hash, text.trim(), 0.8, block)),
    ...[...(edit?.lostQuoted ?? [])]
      .filter(([, one]) => !isImported(one))
      .flatMap(([hash, { text, block }]) => clue('shared-text', hash, text, 0.8, block)),
    ...[...(edit?.changed ?? [])].flatMap(([hash, word]) =>
      clue('shared-name', hash, word.text, nameWeight(hash, word), word.block),
    ),
    ...(edit?.blocks ?? [])
      .slice(0, 20)
      .flatMap((block) => (block.place ? clue('shared-name', wordHash(block.place), block.place, 0.4, block) : [])),
    ...clue('shared-name', name.hash, name.word, 0.2),
  ];
}

/** The most telling first: the best from history, and the best place. */
export function cluesOf(ties: Ties, other: number, scene: Scene): Clue[] {
  const best = (clues: Clue[]): Clue[] => clues.sort((a, b) => b.weight - a.weight).slice(0, 1);
  const clues = [...best(historyClues(ties, other, scene)), ...best(placeClues(ties, other, scene))];
  return clues.sort((a, b) => b.weight - a.weight);
}

/** For a file to which no changed one has a clue. */
export function hintFor(ties: Ties, other: number, { past, nameOf }: Scene): Reason {
  const { path } = nameOf(other);
  const commit = past.of(other)[0]?.commit.oid;
  return ties.to(other).sameStem || commit === undefined
    ? { kind: 'named-alike', path }
    : { kind: 'recently-changed', path, commit, commits: [commit] };
}

/** The place with its line, and with the name as that line spells it. Undefined if two hashes only happened to agree. */
export function located(reason: PlaceReason, text: string): PlaceReason | undefined {
  const lines = text.split('\n');
  const spelling = (line: string): string | undefined => {
    if (NAMES_A_WORD.includes(reason.kind))
      return wordsIn(line).find((word) => wordHash(word) === wordHash(reason.text));
    return (reason.kind === 'shared-line' ? lineHash(line) === lineHash(reason.text) : line.includes(reason.text))
      ? reason.text
      : undefined;
  };
  const holding = lines.flatMap((line, index) => (spelling(line) === undefined ? [] : [index]));
  const at =
    holding.find((index) => !isCommentLine(lines[index]) && !/^\s*(?:import|use|from)\b/.test(lines[index])) ??
    holding[0];
  return at === undefined ? undefined : { ...reason, line: at + 1, text: spelling(lines[at]) as string };
}
