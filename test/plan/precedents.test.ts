import { expect, test } from 'vitest';
import { planChange } from '../../src/index.js';
import { addCommand, COOKIES, client, REGISTRY, RETRY, revert } from './client.js';

const precedentsOf = async (task, repo) => (await planChange({ repo: repo.root, task })).precedents;

function merge(repo, message, work) {
  repo.git('checkout', '-q', '-B', 'side');
  const result = work();
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '--no-ff', '-m', message, 'side');
  return [repo.head(), result];
}

test('are three changes of the kind, with their files', async () => {
  const repo = client();
  const commits = ['head', 'post', 'put', 'patch'].map((name) => addCommand(repo, name));
  repo.commit('Fix the help of the patch command', ['src/commands/patch.js']);
  const precedents = await precedentsOf('Implement a download command', repo);
  expect(precedents.map(({ subject }) => subject)).toEqual(Array(3).fill(expect.stringMatching(/^Add the/)));
  expect(precedents[0]).toEqual({
    commit: commits[3],
    date: repo.git('log', '-1', '--format=%cs', commits[3]),
    subject: 'Add the patch command',
    files: ['src/commands/patch.js', REGISTRY],
    revertedBy: null,
  });
});

test('include a change too wide to be mined, whatever its version and its verb', async () => {
  const repo = client();
  const files = Array.from({ length: 40 }, (_, at) => `lib/part${at}.py`);
  const commit = repo.commit('chore: remove Python 3.7', files);
  repo.commit('Speed up the Python report', ['tools/report.py']);
  expect(await precedentsOf('drop Python 3.8', repo)).toMatchObject([{ commit, files: files.toSorted() }]);
});

test('take a merged pull request for one change, under its title', async () => {
  const repo = client();
  const [commit] = merge(repo, 'Merge pull request #7 from someone/jar\n\nExpire stale cookies', () => {
    repo.commit('First half, with an hourglass', [COOKIES]);
    repo.commit('Second half', ['docs/networking.md']);
  });
  expect(await precedentsOf('expire session cookies', repo)).toMatchObject([
    { commit, subject: 'Expire stale cookies', files: ['docs/networking.md', COOKIES] },
  ]);
  const { files } = await planChange({ repo: repo.root, task: 'hourglass' });
  expect(files.map(({ path }) => path)).toContain(COOKIES);
});

test('show a reverted attempt with the reason, beside likelier ones, and not the revert itself', async () => {
  const repo = client();
  const commit = repo.commit('Cache parsed cookies for each host', [COOKIES]);
  const revertedBy = revert(
    repo,
    commit,
    'It leaked sessions\r\nbetween users.\r\n\r\nSigned-off-by: A <a@example.com>',
  );
  for (let at = 0; at < 4; at++) repo.commit('Cache parsed cookies', [COOKIES]);
  const precedents = await precedentsOf('cache parsed cookies', repo);
  expect(precedents).toMatchObject([
    { revertedBy: null },
    { revertedBy: null },
    { commit, revertedBy, revertReason: 'It leaked sessions between users.' },
  ]);
  expect(await precedentsOf('polish the banner', repo)).not.toContainEqual(expect.objectContaining({ commit }));
});

test.each([
  ['its pull request', 'Revert #12', false],
  ['its subject', 'Revert "Cache parsed cookies"', false],
  ["a team's own word", 'Yank "Cache parsed cookies"', false],
  ['its content alone', 'Make the jar safe again', true],
])('find a revert by %s', async (_, message, isExact) => {
  const repo = client().write({ '.agents/workspace-miner.json': { revertPatterns: ['^yank'] } });
  repo.commit('Settle the wording');
  const before = repo.read(COOKIES);
  const commit = repo.commit('Cache parsed cookies (#12)', [COOKIES]);
  const revertedBy = repo.commit(message, isExact ? { [COOKIES]: before } : [COOKIES]);
  const precedents = await precedentsOf('cache parsed cookies', repo);
  expect(precedents).toMatchObject([{ commit, revertedBy, revertReason: message }]);
});

test('find a revert on a branch of a commit on an earlier one, but not one that never landed', async () => {
  const repo = client();
  const [commit, attempt] = merge(repo, 'Merge pull request #1 from a/b\n\nSpring cleaning', () => {
    revert(repo, repo.commit('Shorten the delay before attempts', [RETRY]), 'Not yet.');
    return repo.commit('Cache parsed cookies', [COOKIES]);
  });
  const [, revertedBy] = merge(repo, 'Merge pull request #2 from a/c\n\nMend logins', () =>
    revert(repo, attempt, 'It leaked.'),
  );
  expect(await precedentsOf('cache parsed cookies', repo)).toMatchObject([{ commit, revertedBy }]);
  expect(await precedentsOf('shorten the delay before attempts', repo)).toEqual([]);
});
