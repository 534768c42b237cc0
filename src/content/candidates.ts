// The files that a change may have forgotten, each with the numbers that the fitted model reads.
import type { Edit } from './edit.js';
import { type LooseEnds, looseEndsOf } from './loose-ends.js';
import { ROLES } from './names.js';
import type { PastCommit } from './past.js';
import type { Scene } from './scene.js';
import { decay, Shares } from './shares.js';
import type { Tie, Ties } from './ties.js';
import { isDefinition } from './words.js';

const MAX_CANDIDATES = 60;
/** The commits that show what is usual in this repository lately. */
const HABIT_COMMITS = 200;

export interface Candidate {
  file: number;
  features: Record<string, number>;
  /** The changed files, those that point to it most first. */
  leads: Ties[];
}

/** How much one tie speaks for a file, roughly. It only picks the candidates and orders their leads. */
function pull({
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
}: Tie): number {
  const byText = Math.min(1, gone + declared + mentionsGone) + Math.min(1, twin + quoted) / 2 + Math.min(1, edited) / 4;
  return (
    strength +
    (sizeShare + placeShare + alikeShare) / 3 +
    kind +
    byText / 2 +
    sameStem / 5 +
    Math.min(1, kin) / 10 +
    closeness / 100
  );
}

function greatestOf([first, ...others]: readonly Tie[]): Tie {
  const greatest = { ...first };
  for (const tie of others) {
    for (const key in tie)
      if (tie[key as keyof Tie] > greatest[key as keyof Tie]) greatest[key as keyof Tie] = tie[key as keyof Tie];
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

function remembered<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as Value);
}

/** What holds for every candidate of a change. */
interface Setting {
  change: readonly Ties[];
  neighbours: ReturnType<typeof neighboursOf>;
  ends: LooseEnds;
}

export class Candidates {
  readonly #scene: Scene;
  readonly #busy: Shares;
  readonly #usual: { solo: number; roles: number[] };
  readonly #nominees = remembered((ties: Ties) => this.#nomineesOf(ties));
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

  constructor(scene: Scene) {
    const recent = scene.past.commits.slice(0, HABIT_COMMITS);
    this.#scene = scene;
    this.#busy = new Shares(recent, (age) => decay(age, 50));
    this.#usual = { solo: soloShare(recent), roles: roleShares(recent, -1, scene) };
  }

  of(change: readonly Ties[]): Candidate[] {
    const { tree } = this.#scene;
    const [neighbours, ends] = [neighboursOf(change, this.#scene), looseEndsOf(change, this.#scene)];
    const inside = new Set(change.map(({ changed }) => changed.number));
    const isOutside = (file: number): boolean => tree.files.has(file) && !inside.has(file);
    const wide = [neighbours.shares.sums, ends.defining, ends.holding, this.#busy.sums].flatMap((sums, at) =>
      this.#top(sums, at === 0 ? 12 : 3, isOutside),
    );
    const files = new Set([...wide, ...change.flatMap(this.#nominees).filter(isOutside)]);
    const pulled = [...files].map((file) => {
      const pulls = change.map((ties) => ({ ties, pull: pull(ties.to(file)) })).sort((a, b) => b.pull - a.pull);
      return { file, leads: pulls.map(({ ties }) => ties), pull: pulls[0].pull + neighbours.shares.share(file) };
    });
    const chosen = pulled.sort((a, b) => b.pull - a.pull || this.#byName(a.file, b.file)).slice(0, MAX_CANDIDATES);
    const roleOf = (file: number): number => this.#scene.nameOf(file).role;
    return chosen.map(({ file, leads, pull }, rank) => {
      const rivals = chosen.filter((other) => other.file !== file && roleOf(other.file) === roleOf(file));
      const standing = {
        pull,
        rank,
        pullAhead: pull - (chosen[rank === 0 ? 1 : 0]?.pull ?? 0),
        roleRank: rivals.filter((other) => other.pull > pull).length,
        roleShare: pull ** 2 / rivals.reduce((sum, other) => sum + other.pull ** 2, pull ** 2 + 0.01),
      };
      return { file, leads, features: this.#featuresOf(file, leads, { change, neighbours, ends }, standing) };
    });
  }

  /** `standing` is how it compares with the other candidates. */
  #featuresOf(
    file: number,
    leads: readonly Ties[],
    { change, neighbours, ends }: Setting,
    standing: Record<string, number>,
  ): Record<string, number> {
    const { past, tree, nameOf } = this.#scene;
    const ties = leads.map((lead) => lead.to(file));
    const { changed: lead, byHistory } = leads[0];
    const [name, commits, habits] = [nameOf(file), past.of(file), this.#habits(file)];
    const sum = (key: keyof Tie): number => ties.reduce((total, tie) => total + tie[key], 0);
    const count = (test: (ties: Ties) => boolean): number => change.filter(test).length;
    const words = [...(lead.edit?.changed.values() ?? [])];
    const inSource = (measure: (edit: Edit) => number): number =>
      change.reduce((total, { changed: { edit, name } }) => total + (edit && name.role === 0 ? measure(edit) : 0), 0);
    return {
      ...greatestOf(ties),
      ...standing,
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
      undefinedPull: name.role === 0 ? Math.max(0, ...[...ends.users].map((user) => pull(user.to(file)))) : 0,
      undefinedInSource: ends.undefinedInSource,
      unusedDeclarations: ends.unusedDeclarations,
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
      leadDefining: this.#habits(lead.number).defining,
      role: name.role,
      busy: this.#busy.share(file),
      idle: Math.log1p(commits[0]?.age ?? 2 * past.commits.length),
      commits: commits.length,
      solo: habits.solo,
      defining: habits.defining,
      hashes: tree.hashesOf(file).length,
      usualSolo: this.#usual.solo,
      usualWithRole: this.#usual.roles[name.role],
    };
  }

  #byName(a: number, b: number): number {
    return this.#scene.nameOf(a).path < this.#scene.nameOf(b).path ? -1 : 1;
  }

  #top(sums: ReadonlyMap<number, number>, count: number, isWanted: (file: number) => boolean): number[] {
    const wanted = [...sums].filter(([file]) => isWanted(file));
    return wanted
      .sort((a, b) => b[1] - a[1] || this.#byName(a[0], b[0]))
      .slice(0, count)
      .map(([file]) => file);
  }

  /** The files that each kind of evidence puts first. */
  #nomineesOf({ changed, byHistory, byKind, byText }: Ties): number[] {
    const { tree, withStem } = this.#scene;
    const isOther = (file: number): boolean => file !== changed.number && tree.files.has(file);
    const alike = withStem(changed.name.stem);
    return [
      ...Object.values(byHistory).flatMap((shares) =>
        this.#top(shares.sums, shares === byHistory.all ? 12 : 4, isOther),
      ),
      ...byKind.flatMap(({ shares }) => this.#top(shares.sums, 5, isOther)),
      ...Object.values(byText).flatMap((sums) =>
        this.#top(sums, sums === byText.twin || sums === byText.gone ? 6 : 3, isOther),
      ),
      ...(alike.length <= 8 ? alike : []),
    ];
  }
}
