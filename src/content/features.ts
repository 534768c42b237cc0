// The numbers that the fitted model reads about a candidate. Refit the model after any change to them.

import { baseName } from '../model/path.js';
import { remembered } from '../model/remembered.js';
import type { Edit, Sketch } from './edit.js';
import { isHeader, type LooseEnd, type LooseEnds, looseEndsOf, type Retired } from './loose-ends.js';
import { ROLES } from './names.js';
import { definedShare, siblingFit } from './new-names.js';
import type { PastCommit } from './past.js';
import type { Scene } from './scene.js';
import { decay, Shares } from './shares.js';
import { sizeLikeness, type Tie, type Ties } from './ties.js';
import { isDefinition } from './words.js';

/** The commits that show what is usual in this repository lately. */
const HABIT_COMMITS = 200;

/** How much one tie speaks for a file, roughly. It only picks the candidates and orders their leads. */
export function pull({
  strength,
  sizeShare,
  placeShare,
  alikeShare,
  kind,
  gone,
  edited,
  declared,
  twin,
  quoted,
  mentionsGone,
  sameStem,
  kin,
  closeness,
  entryShare,
  lacksImport,
}: Tie): number {
  const byText = Math.min(1, gone + declared + mentionsGone) + Math.min(1, twin + quoted) / 2 + Math.min(1, edited) / 4;
  return (
    strength +
    (sizeShare + placeShare + alikeShare) / 3 +
    kind +
    (entryShare ** 2 + lacksImport) / 3 +
    byText / 2 +
    sameStem / 5 +
    Math.min(1, kin) / 10 +
    closeness / 100
  );
}

/** A candidate's numbers. Every candidate has the same ones, in the same order. */
export interface Described {
  values: number[];
  names(): string[];
}

function greatestOf([first, ...others]: readonly Tie[]): number[] {
  const greatest = Object.values(first);
  for (const values of others.map((tie) => Object.values(tie))) {
    for (let at = 0; at < values.length; at++) if (values[at] > greatest[at]) greatest[at] = values[at];
  }
  return greatest;
}

/** The past commits that overlap the whole change, weighed by how much. */
function neighboursOf(change: readonly Ties[], { past }: Scene): { shares: Shares; closed: number } {
  const overlap = new Map<PastCommit, number>();
  for (const { changed } of change) {
    for (const [age, commit] of past.of(changed.number).entries())
      overlap.set(commit, (overlap.get(commit) ?? 0) + decay(age, 48));
  }
  const weigh = (_: number, commit: PastCommit): number => ((overlap.get(commit) ?? 0) / change.length) ** 2;
  const shares = new Shares(overlap.keys(), weigh, change.length + 2);
  const inside = new Set(change.map(({ changed }) => changed.number));
  const closed = new Shares(
    [...overlap.keys()].filter(({ files }) => files.every((file) => inside.has(file))),
    weigh,
    change.length + 2,
  );
  return { shares, closed: closed.total / (shares.total + 0.3) };
}

/** By role, the share of some commits that had a file of it besides `own`. */
function roleShares(commits: readonly PastCommit[], own: number, { nameOf }: Scene): number[] {
  const counts = ROLES.map(() => 0);
  for (const { files } of commits) {
    let roles = 0;
    for (const file of files) if (file >= 0 && file !== own) roles |= 1 << nameOf(file).role;
    for (let role = 0; role < counts.length; role++) counts[role] += (roles >> role) & 1;
  }
  return counts.map((count) => count / (commits.length + 1));
}

function soloShare(commits: readonly PastCommit[]): number {
  return (commits.filter(({ files }) => files.length === 1).length + 0.3) / (commits.length + 1);
}

/** What holds for every candidate of a change. */
export interface Whole {
  change: readonly Ties[];
  neighbours: ReturnType<typeof neighboursOf>;
  ends: LooseEnds;
}

export function wholeOf(change: readonly Ties[], scene: Scene): Whole {
  return { change, neighbours: neighboursOf(change, scene), ends: looseEndsOf(change, scene) };
}

export class Features {
  /** Each file's share of the latest commits. */
  readonly busy: Shares;
  readonly #scene: Scene;
  readonly #usual: { solo: number; roles: number[] };
  readonly #habits = remembered((file: number) => {
    const commits = this.#scene.past.of(file).slice(0, 32);
    const hashes = this.#scene.tree.hashesOf(file);
    const definitions = hashes.reduce((count, hash) => count + Number(isDefinition(hash)), 0);
    return {
      solo: soloShare(commits),
      roles: roleShares(commits, file, this.#scene),
      defining: definitions / (hashes.length + 1),
    };
  });

  /** By role, the share of a file's edits of this size and sort that came with a file of it. */
  readonly #alikeRoles = remembered(({ changed: { number, edit, sketches } }: Ties) => {
    const isAlike = (past: Sketch | undefined): boolean =>
      edit !== undefined &&
      past !== undefined &&
      sizeLikeness(edit, past) > 0.2 &&
      past.branches > 0 === edit.branches > 0;
    return roleShares(
      this.#scene.past.of(number).filter((_, age) => isAlike(sketches[age])),
      number,
      this.#scene,
    );
  });

  constructor(scene: Scene) {
    const recent = scene.past.commits.slice(0, HABIT_COMMITS);
    this.#scene = scene;
    this.busy = new Shares(recent, (age) => decay(age, 50));
    this.#usual = { solo: soloShare(recent), roles: roleShares(recent, -1, scene) };
  }

  /** `standing` is how it compares with the other candidates. */
  of(
    file: number,
    leads: readonly Ties[],
    { change, neighbours, ends }: Whole,
    standing: Record<string, number>,
  ): Described {
    const { past, tree, nameOf } = this.#scene;
    const ties = leads.map((lead) => lead.to(file));
    const { changed: lead, byHistory } = leads[0];
    const [name, commits, habits] = [nameOf(file), past.of(file), this.#habits(file)];
    const sum = (key: keyof Tie): number => ties.reduce((total, tie) => total + tie[key], 0);
    const count = (test: (ties: Ties) => boolean): number => change.filter(test).length;
    const words = [...(lead.edit?.changed.values() ?? [])];
    const inSource = (measure: (edit: Edit) => number): number =>
      change.reduce((total, { changed: { edit, name } }) => total + (edit && name.role === 0 ? measure(edit) : 0), 0);
    const endsOf = (kind: LooseEnd['kind']): LooseEnd[] => ends.ends.filter((end) => end.kind === kind);
    const [missing, unused] = [endsOf('undefined'), endsOf('unused')];
    const [home, use] = [missing, unused].map((some) =>
      siblingFit(
        some.map((end) => end.name),
        file,
      ),
    );
    const strongest = (some: readonly { ties: Ties }[]): number =>
      Math.max(0, ...some.map((end) => pull(end.ties.to(file))));
    const inSourceFiles = missing.filter((end) => end.ties.changed.name.role === 0);
    const retired = ends.retired.get(file) ?? [];
    const retiring = (some: readonly Retired[]): number =>
      some.reduce((total, { remaining }) => total + 1 / remaining, 0);
    const own = {
      strengthSum: sum('strength'),
      strengthMean: sum('strength') / ties.length,
      sizeShareMean: sum('sizeShare') / ties.length,
      goneSum: sum('gone'),
      editedSum: sum('edited'),
      twinSum: sum('twin'),
      twinShareMean: sum('twinShare') / ties.length,
      twinNearSum: sum('twinNear'),
      nearSum: sum('near'),
      set: neighbours.shares.bound(file),
      setShare: neighbours.shares.share(file),
      setTotal: neighbours.shares.total,
      setClosed: neighbours.closed,
      files: change.length,
      newFiles: count(({ changed }) => changed.file.status === 'added'),
      goneFiles: count(({ changed }) => changed.file.status === 'deleted' || changed.file.status === 'renamed'),
      sourceFiles: count(({ changed }) => changed.name.role === 0),
      testFiles: count(({ changed }) => changed.name.role === 1),
      sameRoleFiles: count(({ changed }) => changed.name.role === name.role),
      sameEndingFiles: count(({ changed }) => changed.name.ending === name.ending),
      sameFolderFiles: count(({ changed }) => changed.name.folder === name.folder),
      codeLines: change.reduce((total, { changed }) => total + (changed.edit?.code ?? 0), 0),
      fresh: ends.fresh,
      undefinedPull: name.role === 0 ? strongest(inSourceFiles) : 0,
      undefinedInSource: inSourceFiles.length,
      undefinedImports: missing.filter((end) => end.name.by === 'import').length,
      foreignImports: change
        .flatMap(({ newNames }) => newNames)
        .filter(({ by, isForeign }) => by === 'import' && isForeign).length,
      homeShare: home.share,
      homeAhead: home.ahead,
      homeDefines: Math.max(0, ...missing.map((end) => definedShare(end.name, tree.hashesOf(file)))),
      homeOwner: missing.filter((end) => end.name.owner === name.stem).length,
      homeFolder: missing.filter((end) => end.name.owner === baseName(name.folder)).length,
      unusedDeclarations: unused.filter((end) => end.name.word.defined === 'declaration').length,
      unusedKeys: unused.filter((end) => end.name.word.defined === 'key').length,
      unusedPull: strongest(unused),
      unusedInHeader: strongest(unused.filter((end) => isHeader(end.ties.changed.name))),
      useShare: use.share,
      useAhead: use.ahead,
      undeclaredPull: isHeader(name) ? strongest(ends.undeclared) : 0,
      retired: retiring(retired),
      retiredUse: retiring(retired.filter(({ isDefined }) => !isDefined)),
      retiredFrom: Math.max(0, ...retired.map(({ left }) => left)),
      isHeader: Number(isHeader(name)),
      leadIsHeader: Number(isHeader(lead.name)),
      leadConditions: lead.edit?.conditions.length ?? 0,
      leadVersion: Number(lead.edit?.version !== undefined),
      leadKept: (lead.edit?.lost.size ?? 0) / ((lead.edit?.removed ?? 0) + 1),
      leadVariety: words.filter(({ gain }) => gain !== 0).length / ((lead.edit?.blocks.length ?? 0) + 1),
      sourceConditions: inSource(({ conditions }) => conditions.length),
      holdsBeside: ends.holding.get(file) ?? 0,
      definesBeside: ends.defining.get(file) ?? 0,
      namedBeside: Number(ends.beside.has(name.hash)),
      freshParts: name.parts.filter((part) => ends.parts.has(part)).length / Math.max(1, name.parts.length),
      leadRole: lead.name.role,
      leadAdded: lead.edit?.added ?? 5,
      leadRemoved: lead.edit?.removed ?? 5,
      leadCode: lead.edit?.code ?? 5,
      leadBlocks: lead.edit?.blocks.length ?? 1,
      leadBranches: lead.edit?.branches ?? 0,
      leadLogic: lead.edit?.logic ?? 0,
      leadImports: (lead.edit?.imports ?? 0) / ((lead.edit?.code ?? 0) + 1),
      leadNewWords: words.filter(({ gain }) => gain > 0).length / (words.length + 1),
      leadLostWords: words.filter(({ gain }) => gain < 0).length / (words.length + 1),
      sourceBranches: inSource(({ branches }) => branches),
      sourceGrowth: inSource(({ added, removed }) => added - removed),
      leadTotal: byHistory.all.total,
      leadSizeTotal: byHistory.size.total,
      leadPlaceTotal: byHistory.place.total,
      leadAlikeTotal: byHistory.alike.total,
      leadSolo: this.#habits(lead.number).solo,
      leadWithRole: this.#habits(lead.number).roles[name.role],
      leadAlikeWithRole: this.#alikeRoles(leads[0])[name.role],
      leadDefining: this.#habits(lead.number).defining,
      role: name.role,
      busy: this.busy.share(file),
      idle: Math.log1p(commits[0]?.age ?? 2 * past.commits.length),
      commits: commits.length,
      solo: habits.solo,
      defining: habits.defining,
      hashes: tree.hashesOf(file).length,
      usualSolo: this.#usual.solo,
      usualWithRole: this.#usual.roles[name.role],
    };
    return {
      values: greatestOf(ties).concat(Object.values(standing), Object.values(own)),
      names: () => [ties[0], standing, own].flatMap(Object.keys),
    };
  }
}
