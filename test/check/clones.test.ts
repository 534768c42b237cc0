// What a check says of a clone's gaps: each that is there, and none that is not.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkChange } from '../../src/index.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, HARMLESS, minedShop } from '../support/shop.js';

const LIBRARY = 'libs/ink';

function partialClone(filter) {
  const shop = minedShop();
  shop.git('config', 'uploadpack.allowFilter', 'true');
  shop.git('switch', '-qc', 'topic');
  shop.commit('List more', [HARMLESS]);
  const clone = new Repo(temporaryFolder());
  clone.git('clone', '-q', `--filter=${filter}`, pathToFileURL(shop.root).href, '.');
  return clone;
}

test.each([[{ base: 'origin/main' }], [{ base: 'origin/main', mine: true }], [{ commit: 'HEAD' }]])(
  'with %j, a treeless clone is told what it lacks',
  async (options) => {
    await expect(checkChange({ repo: partialClone('tree:0').root, ...options })).rejects.toMatchObject({
      code: 'MISSING_OBJECT',
      message: expect.stringContaining('git fetch --refetch'),
    });
  },
);

test('a treeless clone judges its work tree, though it cannot tell how far the artifact is behind', async () => {
  const result = await checkChange({ repo: partialClone('tree:0').edit(CHECKOUT).root });
  expect(result).toMatchObject({ action: 'deny', artifact: { commitsBehind: null } });
});

test('a blobless clone is told that past edits were not read', async () => {
  const { warnings } = await checkChange({ repo: partialClone('blob:none').edit(CHECKOUT).root });
  expect(warnings).toEqual([expect.stringContaining('This clone is partial')]);
});

test('a submodule is no gap in the clone, in any form of the check', async () => {
  const repo = minedShop();
  const expectNoGap = async (options = {}) => {
    const { assessments, warnings } = await checkChange({ repo: repo.root, ...options });
    expect([assessments.map(({ path }) => path), warnings]).toEqual([[LIBRARY], []]);
  };
  repo.git('init', '-q', LIBRARY);
  const library = new Repo(repo.path(LIBRARY));
  for (const step of ['Add', 'Bump', 'Bump again']) {
    library.commit(step, ['ink.js']);
    await expectNoGap();
    repo.git('add', LIBRARY);
    await expectNoGap({ staged: true });
    await expectNoGap({ patch: `${repo.git('diff', '--cached')}\n` });
    repo.commit(step);
    await expectNoGap({ base: 'HEAD^' });
  }
  repo.git('rm', '-q', '--cached', LIBRARY);
  await expectNoGap({ staged: true });
});

test('nor is a folder that takes the place of a file', async () => {
  const repo = minedShop().write({ [HARMLESS]: null });
  const { assessments, warnings } = await checkChange({ repo: repo.edit(`${HARMLESS}/index.ts`).root });
  expect([assessments.length, warnings]).toEqual([2, []]);
});
