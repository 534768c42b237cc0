import { CHANGE_COLUMNS, COMMIT_COLUMNS, type CommitTable } from './table.js';

/** The rows that the `start` column gives each of these commits, and the new `start` column. */
function ranges(order: Int32Array, start: Int32Array, first: number = 0): { rows: Int32Array; start: Int32Array } {
  const next = new Int32Array(order.length + 1);
  next[0] = first;
  for (let at = 0; at < order.length; at++) next[at + 1] = next[at] + start[order[at] + 1] - start[order[at]];
  const rows = new Int32Array(next[order.length] - first);
  for (let at = 0; at < order.length; at++) {
    for (let row = next[at]; row < next[at + 1]; row++) rows[row - first] = start[order[at]] + row - next[at];
  }
  return { rows, start: next };
}

function picked(column: Int32Array, rows: Int32Array): Int32Array {
  const result = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) result[at] = column[rows[at]];
  return result;
}

/** The columns of these commits. Their `start` columns go on from where those of row `first` begin. */
function columnsOf(table: CommitTable, order: Int32Array, newRow: Int32Array, first: number) {
  const { oidBytes } = table;
  const oids = Buffer.alloc(order.length * oidBytes);
  const time = new Float64Array(order.length);
  for (let row = 0; row < order.length; row++) {
    const old = order[row];
    time[row] = table.time[old];
    for (let byte = 0; byte < oidBytes; byte++) oids[row * oidBytes + byte] = table.oids[old * oidBytes + byte];
  }
  const parents = ranges(order, table.parentStart, table.parentStart[first]);
  const changes = ranges(order, table.changeStart, table.changeStart[first]);
  return {
    plain: {
      oids,
      time,
      parentStart: parents.start,
      parents: picked(newRow, picked(table.parents, parents.rows)),
      changeStart: changes.start,
    },
    changeRows: changes.rows,
  };
}

function newRowsOf({ size }: CommitTable, order: Int32Array): Int32Array {
  const newRow = new Int32Array(size).fill(-1);
  for (let row = 0; row < order.length; row++) newRow[order[row]] = row;
  return newRow;
}

function notesOf<Note>({ notes }: CommitTable<Note>, newRow: Int32Array): Map<number, Note> {
  const moved = [...notes].map(([row, note]) => [newRow[row], note] as const).filter(([row]) => row >= 0);
  return new Map(moved.sort(([a], [b]) => a - b));
}

/** A table of these rows alone, in this order. They must include all their ancestors. */
export function selectRows<Note>(table: CommitTable<Note>, order: Int32Array): CommitTable<Note> {
  const newRow = newRowsOf(table, order);
  const { plain, changeRows } = columnsOf(table, order, newRow, 0);
  return {
    ...table,
    ...plain,
    ...Object.fromEntries(COMMIT_COLUMNS.map((name) => [name, picked(table[name], order)])),
    ...Object.fromEntries(CHANGE_COLUMNS.map((name) => [name, picked(table[name], changeRows)])),
    size: order.length,
    notes: notesOf(table, newRow),
  };
}

/** Puts all of a table's rows in this order, in place. Cached rows are in order already, and are not touched. */
export function reorderRows<Note>(table: CommitTable<Note>, order: Int32Array): CommitTable<Note> {
  let first = 0;
  while (first < order.length && order[first] === first) first++;
  const [moved, newRow] = [order.subarray(first), newRowsOf(table, order)];
  const { plain, changeRows } = columnsOf(table, moved, newRow, first);
  // A row that stays has only such parents, since parents come first.
  table.parents.set(plain.parents, table.parentStart[first]);
  table.oids.set(plain.oids, first * table.oidBytes);
  for (const name of CHANGE_COLUMNS) table[name].set(picked(table[name], changeRows), table.changeStart[first]);
  for (const name of COMMIT_COLUMNS) table[name].set(picked(table[name], moved), first);
  for (const name of ['time', 'parentStart', 'changeStart'] as const) table[name].set(plain[name], first);
  return { ...table, notes: notesOf(table, newRow) };
}
