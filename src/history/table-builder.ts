import { damagedHistory } from '../git/engine.js';
import { detached } from '../model/text.js';
import type { Batch } from './read-commits.js';
import { blobKey, CHANGE_COLUMNS, COMMIT_COLUMNS, type CommitTable, type MessageFacts, type Person } from './table.js';

/** What is kept of a commit object. People are rows of the table's `people`. */
export interface Digest<Note> {
  time: number;
  authored: number;
  author: number;
  committer: number;
  facts: MessageFacts<Note>;
}

const COLUMNS = [...COMMIT_COLUMNS, ...CHANGE_COLUMNS, 'parentStart', 'changeStart'] as const;
type Column = (typeof COLUMNS)[number];
type Columns = Pick<CommitTable, Column | 'oids' | 'time'>;

function columnsOf(make: (name: Column) => Int32Array): Record<Column, Int32Array> {
  return Object.fromEntries(COLUMNS.map((name) => [name, make(name)])) as Record<Column, Int32Array>;
}

/** The column, or a copy with room for `length` items and half as many again. Unwritten room takes no memory. */
function withRoom<T extends Int32Array | Float64Array | Buffer>(
  column: T,
  length: number,
  make: (length: number) => T,
): T {
  if (column.length >= length) return column;
  const larger = make(Math.ceil(1.5 * length));
  larger.set(column);
  return larger;
}

function lengthOf(name: Column, commits: number, changes: number): number {
  if (name.endsWith('Start')) return commits + 1;
  return CHANGE_COLUMNS.some((column) => column === name) ? changes : commits;
}

/** The row in `oids` of each of the `wanted` ids. Ids are hashes already, so their first bytes pick the slot. */
function rowsOf(wanted: Buffer, oids: Buffer, oidBytes: number): Int32Array {
  const size = oids.length / oidBytes;
  const mask = 2 ** Math.ceil(Math.log2(2 * size + 1)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  for (let row = 0; row < size; row++) {
    let slot = oids.readInt32LE(row * oidBytes) & mask;
    while (slots[slot] >= 0) slot = (slot + 1) & mask;
    slots[slot] = row;
  }
  function find(start: number): number {
    for (let slot = wanted.readInt32LE(start) & mask; slots[slot] >= 0; slot = (slot + 1) & mask) {
      let same = 0;
      while (same < oidBytes && wanted[start + same] === oids[slots[slot] * oidBytes + same]) same++;
      if (same === oidBytes) return slots[slot];
    }
    throw damagedHistory(`commit ${wanted.toString('hex', start, start + oidBytes)} is missing`);
  }
  return new Int32Array(wanted.length / oidBytes).map((_, index) => find(index * oidBytes));
}

export function emptyTable<Note>(oidBytes: number): CommitTable<Note> {
  const columns = columnsOf((name) => new Int32Array(lengthOf(name, 0, 0)));
  const [parents, time, oids] = [new Int32Array(), new Float64Array(), Buffer.alloc(0)];
  return { ...columns, size: 0, oids, oidBytes, parents, time, paths: [], people: [], notes: new Map() };
}

/** Adds commits to a table, in any order. Each batch goes into the typed columns at once, which keeps the heap small. */
export class TableBuilder<Note> {
  readonly missingBlobs: string[] = [];
  readonly #base: CommitTable<Note>;
  readonly #notes: Map<number, Note>;
  readonly #paths: string[];
  readonly #people: Person[];
  readonly #pathRows = new Map<string, number>();
  readonly #personRows = new Map<string, Map<string, number>>();
  #columns: Columns;
  /** Those of the added commits. */
  #parentOids: Buffer = Buffer.alloc(0);
  #size: number;
  #parentCount: number;
  #changeCount: number;

  constructor(base: CommitTable<Note>) {
    this.#base = base;
    this.#columns = base;
    [this.#size, this.#parentCount, this.#changeCount] = [base.size, base.parents.length, base.path.length];
    [this.#notes, this.#paths, this.#people] = [new Map(base.notes), [...base.paths], [...base.people]];
    for (const [row, path] of base.paths.entries()) this.#pathRows.set(path, row);
    for (const [row, person] of base.people.entries()) this.#index(person, row);
  }

  personRow({ name, email }: Person): number {
    const known = this.#personRows.get(email)?.get(name);
    if (known !== undefined) return known;
    const person = { name: detached(name), email: detached(email) };
    this.#index(person, this.#people.length);
    return this.#people.push(person) - 1;
  }

  add(batch: Batch<Digest<Note>>): void {
    const { links, diffs } = batch;
    const [{ oidBytes }, old] = [this.#base, this.#columns];
    const commits = this.#size + links.length;
    const changes = diffs.reduce((count, diff) => count + diff.changes.length, this.#changeCount);
    this.#columns = {
      ...columnsOf((name) => withRoom(old[name], lengthOf(name, commits, changes), (length) => new Int32Array(length))),
      oids: withRoom(old.oids, commits * oidBytes, Buffer.alloc),
      time: withRoom(old.time, commits, (length) => new Float64Array(length)),
    };
    this.#columns.oids.write(links.map(({ oid }) => oid).join(''), this.#size * oidBytes, 'hex');
    const [parentOids, at] = [links.flatMap(({ parents }) => parents).join(''), this.#parentBytes];
    this.#parentOids = withRoom(this.#parentOids, at + parentOids.length / 2, Buffer.alloc);
    this.#parentOids.write(parentOids, at, 'hex');
    for (let index = 0; index < links.length; index++) this.#addCommit(batch, index);
  }

  finish(): CommitTable<Note> {
    const [{ oidBytes, parents: known }, columns, size] = [this.#base, this.#columns, this.#size];
    const oids = columns.oids.subarray(0, size * oidBytes);
    const parents = new Int32Array(this.#parentCount);
    parents.set(known);
    if (this.#parentBytes > 0)
      parents.set(rowsOf(this.#parentOids.subarray(0, this.#parentBytes), oids, oidBytes), known.length);
    return {
      ...columnsOf((name) => columns[name].subarray(0, lengthOf(name, size, this.#changeCount))),
      size,
      oids,
      oidBytes,
      parents,
      time: columns.time.subarray(0, size),
      paths: this.#paths,
      people: this.#people,
      notes: this.#notes,
    };
  }

  get #parentBytes(): number {
    return (this.#parentCount - this.#base.parents.length) * this.#base.oidBytes;
  }

  #addCommit({ links, digests, diffs }: Batch<Digest<Note>>, index: number): void {
    const [columns, row] = [this.#columns, this.#size];
    const { time, authored, author, committer, facts } = digests[index];
    const { changes, marks, missingBlobs } = diffs[index];
    columns.time[row] = time;
    columns.authored[row] = authored;
    columns.author[row] = author;
    columns.committer[row] = committer;
    columns.marks[row] = marks | facts.marks;
    columns.subjectKey[row] = facts.subjectKey;
    columns.pull[row] = facts.pull;
    for (const { path, from, before, after } of changes) {
      const change = this.#changeCount++;
      columns.path[change] = this.#pathRow(path);
      columns.from[change] = from === undefined ? -1 : this.#pathRow(from);
      columns.before[change] = blobKey(before);
      columns.after[change] = blobKey(after);
    }
    this.#parentCount += links[index].parents.length;
    columns.parentStart[row + 1] = this.#parentCount;
    columns.changeStart[row + 1] = this.#changeCount;
    if (facts.note !== undefined) this.#notes.set(row, facts.note);
    if (missingBlobs) for (const blob of missingBlobs) this.missingBlobs.push(detached(blob));
    this.#size++;
  }

  #index({ name, email }: Person, row: number): void {
    this.#personRows.set(email, (this.#personRows.get(email) ?? new Map<string, number>()).set(name, row));
  }

  #pathRow(path: string): number {
    const known = this.#pathRows.get(path);
    if (known !== undefined) return known;
    const copy = detached(path);
    this.#pathRows.set(copy, this.#paths.length);
    return this.#paths.push(copy) - 1;
  }
}
