import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../support/folders.js';

// The library takes hold of the function when it is loaded.
const { default: fs } = await import('node:fs');
const rename = vi.spyOn(fs, 'renameSync');
const { writeAtomically, writeAtomicallyIf } = await import('../../src/files/write.js');

function failOnce(code) {
  rename.mockImplementationOnce(() => {
    throw Object.assign(new Error(code), { code });
  });
}

test.each(Object.entries({ writeAtomically, writeAtomicallyIf }))(
  '%s outlasts a passing EPERM, and no other fault',
  async (_, write) => {
    const file = join(temporaryFolder(), 'file');
    for (const code of ['EPERM', 'EBUSY', 'EPERM']) failOnce(code);
    await write(file, 'first', () => true);
    failOnce('ENOSPC');
    await expect(write(file, 'second', () => true)).rejects.toMatchObject({ code: 'WRITE_FAILED' });
    expect(readFileSync(file, 'utf8')).toBe('first');
  },
);
