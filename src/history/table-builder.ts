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
type Part = Pick<CommitTable, Column | 'oids' | 'time'>;

function columnsOf(make: (name: Column) => Int32Array): Record<Column, Int32Array> {
  return Object.fromEntries(COLUMNS.map((name) => [name, make(name)])) as Record<Column, Int32Array>;
}

function joined<T extends Int32Array | Float64Array>(Type: new (length: number) => T, parts: readonly T[]): T {
  const whole = new Type(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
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
  const columns = columnsOf((name) => new Int32Array(name.endsWith('Start') ? 1 : 0));
  const [parents, time, oids] = [new Int32Array(), new Float64Array(), Buffer.alloc(0)];
  return { ...columns, size: 0, oids, oidBytes, parents, time, paths: [], people: [], notes: new Map() };
}

/** Adds commits to a table, in any order. Each batch becomes typed columns at once, which keeps the heap small. */
export class TableBuilder<Note> {
  readonly missingBlobs: string[] = [];
  readonly #base: CommitTable<Note>;
  readonly #parts: Part[];
  readonly #parentOids: Buffer[] = [];
  readonly #notes: Map<number, Note>;
  readonly #paths: string[];
  readonly #people: Person[];
  readonly #pathRows = new Map<string, number>();
  readonly #personRows = new Map<string, Map<string, number>>();
  #size: number;
  #parentCount: number;
  #changeCount: number;

  constructor(base: CommitTable<Note>) {
    this.#base = base;
    this.#parts = [base];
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
    const changes = diffs.reduce((count, diff) => count + diff.changes.length, 0);
    const part: Part = {
      ...columnsOf((name) => new Int32Array(CHANGE_COLUMNS.some((column) => column === name) ? changes : links.length)),
      oids: Buffer.from(links.map(({ oid }) => oid).join(''), 'hex'),
      time: new Float64Array(links.length),
    };
    const firstChange = this.#changeCount;
    for (let index = 0; index < links.length; index++) this.#addCommit(part, batch, index, firstChange);
    this.#parts.push(part);
    this.#parentOids.push(Buffer.from(links.map(({ parents }) => parents.join('')).join(''), 'hex'));
  }

  finish(): CommitTable<Note> {
    const { oidBytes, parents } = this.#base;
    const oids = Buffer.concat(this.#parts.map((part) => part.oids));
    const added = this.#parentOids.length > 0 ? [rowsOf(Buffer.concat(this.#parentOids), oids, oidBytes)] : [];
    return {
      ...columnsOf((name) =>
        joined(
          Int32Array,
          this.#parts.map((part) => part[name]),
        ),
      ),
      size: this.#size,
      oids,
      oidBytes,
      parents: joined(Int32Array, [parents, ...added]),
      time: joined(
        Float64Array,
        this.#parts.map((part) => part.time),
      ),
      paths: this.#paths,
      people: this.#people,
      notes: this.#notes,
    };
  }

  #addCommit(part: Part, { links, digests, diffs }: Batch<Digest<Note>>, index: number, firstChange: number): void {
    const { time, authored, author, committer, facts } = digests[index];
    const { changes, marks, missingBlobs } = diffs[index];
    part.time[index] = time;
    part.authored[index] = authored;
    part.author[index] = author;
    part.committer[index] = committer;
    part.marks[index] = marks | facts.marks;
    part.subjectKey[index] = facts.subjectKey;
    part.pull[index] = facts.pull;
    for (const { path, from, before, after } of changes) {
      const change = this.#changeCount++ - firstChange;
      part.path[change] = this.#pathRow(path);
      part.from[change] = from === undefined ? -1 : this.#pathRow(from);
      part.before[change] = blobKey(before);
      part.after[change] = blobKey(after);
    }
    this.#parentCount += links[index].parents.length;
    part.parentStart[index] = this.#parentCount;
    part.changeStart[index] = this.#changeCount;
    if (facts.note !== undefined) this.#notes.set(this.#size, facts.note);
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
