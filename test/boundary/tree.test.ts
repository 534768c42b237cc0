import { createHash } from 'node:crypto';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanTree } from '../../src/boundary/tree/scan.js';
import { contentOf, isUnreadable } from '../../src/boundary/tree/state.js';
import { decodeName, onDisk } from '../../src/files/names.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { withoutPrivileges } from './task.js';

const sha256 = (content) => createHash('sha256').update(content).digest('base64');

test('any bytes survive as a name, through JSON too', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom('/', '文', '\u{10080}', '\ufffd').map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.concat(pieces);
      const stored = JSON.parse(JSON.stringify(decodeName(bytes)));
      expect(Buffer.from(onDisk('', stored)).subarray(1)).toEqual(bytes);
    }),
    { seed: 6 },
  );
});

test('a file of any size gets its whole hash', async () => {
  const root = temporaryFolder();
  const contents = [0, 1, 262_143, 262_144, 262_145, 3_000_001].map((size) => Buffer.alloc(size, `${size}.`));
  for (const content of contents) writeFileSync(join(root, `${content.length}`), content);
  const inventory = await scanTree(root);
  expect(contents.map(({ length }) => contentOf(inventory.get(`${length}`)))).toEqual(contents.map(sha256));
});

test('threads that share the work give each file its own hash', async () => {
  const root = temporaryFolder();
  const names = Array.from({ length: 8200 }, (_, number) => `file-${number}`);
  for (const name of names) writeFileSync(join(root, name), name);
  const inventory = await scanTree(root);
  expect(names.filter((name) => contentOf(inventory.get(name)) !== sha256(name))).toEqual([]);
});

test('what cannot be read is marked, and a write to it still shows', async () => {
  const tree = new Repo(temporaryFolder()).edit('secret', 'closed/file');
  chmodSync(tree.path('secret'), 0o200);
  chmodSync(tree.path('closed'), 0o000);
  const scan = () => withoutPrivileges([tree.root], () => scanTree(tree.root));
  const before = await scan();
  tree.edit('secret');
  const after = await scan();
  chmodSync(tree.path('closed'), 0o700);
  expect([...before].map(([path, state]) => [path, isUnreadable(state)])).toEqual([
    ['closed', true],
    ['secret', true],
  ]);
  expect(after.get('closed')).toBe(before.get('closed'));
  expect(after.get('secret')).not.toBe(before.get('secret'));
});
