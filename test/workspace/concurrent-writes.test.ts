import { spawnSync } from 'node:child_process';
import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sideFile } from '../../src/files/side-files.js';
import { renderWorkspace } from '../../src/workspace/render.js';
import { updateStored } from '../../src/workspace/stored-file.js';
import { sampleSections } from '../support/sections.js';
import { ARTIFACT, ODD_MANUAL, storeWith } from '../support/stored.js';

const OURS = renderWorkspace(sampleSections(), '{}');
const changed = sampleSections({ warnings: ['changed'] });

test('an edit made after the file was read survives', async () => {
  const store = storeWith({ [ARTIFACT]: OURS });
  const saving = store.save({ sections: changed });
  store.write({ [ARTIFACT]: `{"manual": ${ODD_MANUAL}}` });
  await saving;
  expect(store.read(ARTIFACT)).toBe(renderWorkspace(changed, ODD_MANUAL));
});

test('writers at once lose no update', async () => {
  const store = storeWith({ [ARTIFACT]: '' });
  const add = (letter) => updateStored(store.path(ARTIFACT), (bytes) => ({ result: null, text: `${bytes}${letter}` }));
  await Promise.all([...'abcdef'].map(add));
  expect([[...store.read(ARTIFACT)].sort().join(''), store.entries()]).toEqual(['abcdef', ['workspace.json']]);
});

test('of two equal runs at once, one writes', async () => {
  const store = storeWith();
  const runs = await Promise.all([store.save(), store.save()]);
  expect(runs.map(({ written }) => written).sort()).toEqual([false, true]);
});

test("a writer waits for a live run's lock", async () => {
  const store = storeWith({ [ARTIFACT]: OURS });
  const lock = sideFile(store.path(ARTIFACT), 'lock');
  writeFileSync(lock, '');
  const saving = store.save({ sections: changed });
  await sleep(200);
  expect(store.read(ARTIFACT)).toBe(OURS);
  rmSync(lock);
  expect((await saving).written).toBe(true);
});

test.each([
  ['writes', changed],
  ['has nothing to write', sampleSections()],
])('a run that %s clears what killed runs left, and nothing else', async (_, sections) => {
  const store = storeWith({ [ARTIFACT]: OURS, [`${ARTIFACT}.mine.tmp`]: '' });
  const { pid } = spawnSync('git', ['--version']);
  for (const kind of ['lock', 'tmp']) {
    writeFileSync(sideFile(store.path(ARTIFACT), kind).replace(`-${process.pid}-`, `-${pid}-`), '');
    const old = sideFile(store.path(ARTIFACT), kind);
    writeFileSync(old, '');
    utimesSync(old, 0, 0);
  }
  await store.save({ sections });
  expect(store.entries()).toEqual(['workspace.json', 'workspace.json.mine.tmp']);
});
