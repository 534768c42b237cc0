import { expect, test, vi } from 'vitest';
import { changeOfPaths } from '../../src/change/from-git.js';
import { Git } from '../../src/git/git.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { Repo } from '../support/repo.js';

test('named paths cost one `git status`', async () => {
  const repo = Repo.create();
  repo.commit('Start', ['a.js', 'b.js']);
  repo.write({ 'a.js': null }).edit('b.js');
  const git = new Git(repo.root);
  const status = vi.spyOn(git, 'dirtyFiles');
  const { files } = await changeOfPaths(git, locateWorkTree(repo.root), ['a.js']);
  expect(files).toMatchObject([{ path: 'a.js', status: 'deleted' }]);
  expect(status).toHaveBeenCalledTimes(1);
});
