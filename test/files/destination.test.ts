import { expect, test, vi } from 'vitest';
import { isSamePlace, pathBelow } from '../../src/files/destination.js';

vi.mock('node:path', async (original) => (await original<typeof import('node:path')>()).win32);

test('on Windows, neither the separator nor the letter case makes another place', () => {
  expect(isSamePlace('C:/Work/shop', 'c:\\work\\shop\\')).toBe(true);
  expect(['C:\\Work\\shop\\src', 'D:\\Work\\shop'].map((other) => isSamePlace('C:/Work/shop', other))).toEqual([
    false,
    false,
  ]);
  expect(pathBelow('C:\\Work\\shop', 'c:\\work\\shop\\src\\a.js')).toBe('src/a.js');
  expect(pathBelow('C:\\Work\\shop', 'D:\\Work\\shop\\a.js')).toBeUndefined();
});
