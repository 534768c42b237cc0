import { expect, test } from 'vitest';
import { CHECKOUT, HARMLESS, minedShop, shopHistory, WEBHOOK } from '../support/shop.js';
import { runAction, startGitHub } from './github.js';

function request(files, repo = minedShop()) {
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit('Change the shop', files);
  return repo;
}

test('one comment is opened, updated and cleared, and a clean request gets none', async () => {
  const [github, repo] = [await startGitHub(), request([HARMLESS])];
  expect(await runAction(github, repo)).toMatchObject({ status: 0, summary: '' });
  expect(github.writes).toEqual([]);

  repo.commit('Change the checkout', [CHECKOUT]);
  const denied = await runAction(github, repo);
  expect(denied).toMatchObject({ status: 1, summary: '', output: 'action=deny\n' });
  expect(denied.log).toContain(`::error file=${CHECKOUT},line=`);
  expect(github.comments[0].body).toContain(`https://github.example/team/shop/blob/${repo.head()}/${WEBHOOK}`);
  await runAction(github, repo);
  expect(github.writes).toEqual(['POST']);

  repo.commit('Change it more', [CHECKOUT]);
  await runAction(github, repo);
  expect(github.comments[0].body).toContain(repo.head());

  repo.commit('Change the webhook', [WEBHOOK]);
  expect(await runAction(github, repo)).toMatchObject({ status: 0, summary: '' });
  expect(github.comments[0].body).toContain('the earlier findings are gone');
  expect(github.comments[0].body).not.toContain('forgotten');
  expect(github.writes).toEqual(['POST', 'PATCH', 'PATCH']);
});

test.each(['job', 'personal'])(
  "with a %s token, its comment is found on a later page, past another's copy",
  async (token) => {
    const [github, repo] = [await startGitHub(), request([CHECKOUT])];
    await runAction(github, repo, { token });
    const [ours] = github.comments;
    const user = { login: 'visitor', type: 'User' };
    const others = Array.from({ length: 230 }, (_, index) => ({
      id: 100 + index,
      user,
      body: index ? 'Nice' : ours.body,
    }));
    github.comments.unshift(...others);
    repo.commit('Change the webhook', [WEBHOOK]);
    await runAction(github, repo, { token });
    expect(github.comments.filter(({ body }) => body.includes('are gone'))).toEqual([ours]);
    expect(github.writes).toEqual(['POST', 'PATCH']);
  },
);

test('the token does not follow a next page to another host', async () => {
  const [github, other] = [await startGitHub(), await startGitHub()];
  github.comments.push(...Array.from({ length: 101 }, (_, id) => ({ id, user: null, body: 'Nice' })));
  github.next.host = other.api;
  const { status, log } = await runAction(github, request([CHECKOUT]));
  expect([status, github.writes]).toEqual([1, []]);
  expect(log).toContain('next page is on another host');
});

test.each([
  ['a fork', { token: 'read-only', from: 'visitor/shop' }, undefined],
  ['a job that may not write', { token: 'read-only' }, '403'],
  ['a token that is refused', { token: 'expired' }, '401'],
  ['no token', { token: '' }, undefined],
])('%s gets the job summary, and the same verdict', async (_, options, warned) => {
  const github = await startGitHub();
  const { status, summary, log } = await runAction(github, request([CHECKOUT]), options);
  expect([status, github.comments]).toEqual([1, []]);
  expect(summary).toMatch(new RegExp(`${WEBHOOK}.* may have been forgotten`));
  expect(/^::warning .*GitHub answered (\d+)/m.exec(log)?.[1]).toBe(warned);
});

test('without a committed artifact it mines the base', async () => {
  const github = await startGitHub();
  const outcome = await runAction(github, request([CHECKOUT], shopHistory()), { 'fail-on': 'never' });
  expect(outcome).toMatchObject({ status: 0, output: 'action=deny\n' });
  expect(github.comments[0].body).toContain('**Denied: ');
});

test('a check that cannot run fails, and an earlier comment says so', async () => {
  const [github, repo] = [await startGitHub(), request([CHECKOUT])];
  await runAction(github, repo);
  const { status, log } = await runAction(github, repo, { clone: ['--depth=1'], 'fail-on': 'never' });
  expect([status, log]).toEqual([2, expect.stringMatching(/^::error .*fetch-depth: 0/)]);
  expect(github.comments[0].body).toContain('could not run');
  expect((await runAction(github, repo, { 'fail-on': 'sometimes' })).log).toContain('Give deny, warn or never');
});

test("a checkout that lacks the request's commit is refused, and a merge of it is checked", async () => {
  const [github, repo] = [await startGitHub(), request([CHECKOUT])];
  const head = repo.head();
  for (const clone of [['--branch=main'], ['--branch=main', '--single-branch']]) {
    const { status, log } = await runAction(github, repo, { clone, base: 'origin/main' });
    expect([status, log]).toEqual([2, expect.stringMatching(/^::error .*does not hold .*head\.sha/)]);
  }
  repo.git('switch', '-qc', 'merged', 'main');
  repo.git('merge', '-q', '--no-ff', '--no-edit', head);
  expect(await runAction(github, repo, { head })).toMatchObject({ status: 1, output: 'action=deny\n' });
});

test('in a merge queue it judges one request, with the waivers that a squash dropped', async () => {
  const [github, repo] = [await startGitHub(), request([WEBHOOK])];
  const ahead = repo.head();
  const head = repo.commit('Change the checkout (#7)', [CHECKOUT]);
  const group = { base_sha: ahead, head_sha: head, head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${ahead}` };
  const queue = (options) => runAction(github, repo, { event: { merge_group: group }, ...options });
  expect(await queue()).toMatchObject({ status: 1, summary: expect.stringContaining(WEBHOOK) });
  github.messages.push(`Reword\n\nWorkspace-Waiver: ${CHECKOUT} -- only a comment`);
  expect((await queue()).status).toBe(0);
  expect(await queue({ token: 'expired' })).toMatchObject({
    status: 1,
    log: expect.stringContaining('waivers of the'),
  });
  expect((await queue({ clone: ['--branch=main'] })).status).toBe(2);
  expect(github.writes).toEqual([]);
});
