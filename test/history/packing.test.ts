import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/history/packing.js';

test('a value comes back whole, and its large columns are not copied either way', () => {
  const column = Int32Array.from({ length: 20_001 }, (_, row) => -row);
  const value = {
    odd: Buffer.alloc(70_001, 'x').subarray(2),
    column,
    time: new Float64Array(10_000).fill(Number.NaN),
    notes: new Map([[1, { small: Int32Array.of(7), other: new Uint16Array(40_000).fill(9) }]]),
  };
  const parts = pack(value);
  const bytes = Buffer.concat(parts);
  const back = unpack(bytes);
  expect(back).toEqual(value);
  expect(parts.some(({ buffer }) => buffer === column.buffer)).toBe(true);
  expect([back.column.buffer === bytes.buffer, back.time.buffer === bytes.buffer]).toEqual([true, true]);
});
