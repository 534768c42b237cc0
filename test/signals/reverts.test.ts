import { describe, expect, test } from 'vitest';
import { Repo } from '../support/repo.js';
import { fileIndexOf, mineStories } from './stories.js';

const UNKNOWN = '0123456789abcdef0123456789abcdef01234567';
const LANDED = '{S} (#{N})';
const edit = (message, content, more = {}) => ({ message, files: { 'a.ts': content }, ...more });
const both = (message, content) => ({ message, files: { 'a.ts': content, 'b.ts': content } });

/** Each also touches b.ts, which the target did not: only a revert that is linked leaves b.ts out. */
const LINKED = [
  'Revert "{S}"',
  'Revert "{S}"\n\nThis reverts commit {H}.',
  'Go back to the old cache\n\nThis reverts commit {h} ({S}, 2025-01-06).',
  'Go back to the old cache\r\n\r\nThis reverts commit\r\n{H}.\r\n',
  'Revert "{S} (#{N})" (#9)',
  'Revert "Another title (#{N})" (#9)',
  'Take it out (#9)\n\nReverts owner/repo#{N}',
  'Take it out\n\nThis reverts merge request !{N}',
  'Take it out\n\nThis reverts pull request #{N}.',
  'Take it out\n\nReverts https://example.com/owner/repo/commit/{H}',
  'revert: {S}',
  'revert(cache): {S}',
  'fix: revert "{S}"',
  'revert #{N}',
  'fix: keep the old order (reverts #{N})',
  'revert: let us not do that\n\nRefs: 0123abc, {h}',
  'Back out "{S}"',
  'Backed out changeset {h}',
  'Backed out 2 changesets (bug 7) for failures\n\nBacked out changeset 0123abcdef01 (bug 7)\nBacked out changeset {h} (bug 7)',
  'Reverted "{S}"',
  'Fixed #9 -- Reverted "{S}"',
  'Automated rollback of commit {H}',
  'Internal change\n\nAutomated rollback of commit {H}.',
  'Unreviewed, reverting 1234@main ({h})',
  'Partially revert {h}',
  'cache: revert "{S}"',
  '[cache] Revert "{S}"',
  'SHOP-12 Revert “{S}”',
  'Revert "{S}',
  'Rollback "{S}"',
  'Merged PR 9: Revert "{S}"',
  "Merged PR 9: Revert 'Merged PR 8: {S}'",
  'Merged PR 9: Take it out\n\nReverts !{N}',
  '⏪ {S}',
  'Revert「{S}」',
  '回滚 #{N}',
  'Restore the old order\n\nPut the check back, effectively reverting commit {h}.',
  'Go back to the old cache\n\n(This reverts commit {H})',
  'Simplify the cache\n\nIt was too clever. This effectively reverts {h}, which nobody needs.',
  'Rework the cache (#9)\n\n* Revert "{S}"\n\nThis reverts commit {H}.\n\n* Add a test',
].map((message) => [LANDED, both(message, 'undone')]);

const UNLINKED = [
  'Revert "Something that was never here"',
  `Go back to the old cache\n\nThis reverts commit ${UNKNOWN}.`,
  'Revert the cache change',
  'fix(cache): revert eager loading',
  'revert: use the old watcher',
  'Undo last changes',
  'Revert, it broke the build',
  'Reverted.',
  'Oops, revert my previous commit',
  '⏪️ Revert the price cache',
  ':rewind: Price cache',
  '🔥 Revert the price cache',
  'fix: ⏪ eager loading',
  'revert: revert eager loading',
  'Merged PR 9: Revert the price cache',
  '[bugfix] Cart: 回滚价格缓存',
  'fix：撤销对价格缓存的修改',
  '代码回退',
  '価格キャッシュの変更を元に戻す',
  'fix: キャッシュの修正を差し戻し (#9)',
  '가격 캐시 롤백',
  'Откат кэша цен',
  'fix(cart): rollback price cache refactor (#7)',
  'Roll back the eager loading',
  'cart: undo accidental exports',
  'Update a comment and undo unnecessary logging',
  'fix(cli): Revert the code to hide prices when the cart is empty',
  'Revert the change that retries if the line is busy',
  'Revert support for coupons',
  'Simplify the cache\n\nReverts the eager loading, which nobody needs.',
  'Roll back the parser to v8 for older systems',
  'fixed the import loop by reverting a few renames',
  'Speed up the start by reverting eager loading',
  'Simplify the cache\n\nThis commit reverts the decision to load eagerly.',
].map((message) => [LANDED, both(message, 'undone')]);

const NOT_REVERTS = [
  'Add a revert button',
  'feat: let people revert to an earlier draft',
  'fix: revert the form when saving fails',
  'Roll back the transaction on error',
  'Undo: keep 50 steps',
  'feat: undo typing',
  'fix: rollback the whole request on cancellation or abort',
  'Add apply and revert buttons',
  '支持订单回滚',
  'fix: 保存失败时回滚事务',
  'fix: 回退到默认语言',
  '新增 revert 操作',
  '元に戻すボタンを追加',
  '失敗した場合は設定を元に戻す',
  'fix: revert on a zero address',
  'Revert with a custom error',
  'revert, cherry-pick: translate the options',
  `Add search\n\n- Add an index\n- Revert "Add an index"\n\nThis reverts commit ${UNKNOWN}.`,
  'Remove an undocumented option',
  'Reply to review\n\n> This reverts commit {H}.\n\nNo, it does not.',
  'Try again\n\nThe first attempt was reverted in {h}.',
  'Measure the cache\n\nIf we revert {h}, it gets faster.',
  `Add search (#9)\n\n* Add an index\n\n* Revert "Add an index"\n\nThis reverts commit ${UNKNOWN}.\n\n* Add search`,
  `Add search\n\nSquashed commit of the following:\n\n    Revert "{S}"\n\n    This reverts commit ${UNKNOWN}.`,
].map((message) => [LANDED, message]);

const REVERT = 'Revert "{S}"\n\nThis reverts commit {H}.';
const RESTORES = [
  'Reapply "{S}"\n\nThis reverts commit {H2}.',
  'Reland "{S}"',
  'Un-revert "{S}"',
  'Revert the revert of the cache change',
  'Revert of Revert of {S}',
  ...['Relanding', 'Reapplying', 'Rolling forward'].map((verb) => `${verb} it\n\nThis reverts commit ${UNKNOWN}.`),
  'Revert "Revert "{S}""\n\nThis reverts commit {H2}.',
  'Revert "Revert "{S}""',
  'Revert^2 "{S}"\n\nThis reverts commit {H2}.',
  'Roll forward "{S}"\n\nThis reverts commit {H2}.',
  'Try the cache again\n\nThis reverts commit {H2}.',
].map((message) => ['{S}', REVERT, message]);

const [NEW, OLD] = [edit('{S}', 'new'), edit('Never mind', 'first a')];
const COUNTS = {
  'a revert, a reapply and another revert': [2, ['{S}', REVERT, 'Reapply "{S}"', 'Revert "Reapply "{S}""']],
  'three reverts deep': [2, ['{S}', REVERT, 'Revert "Revert "{S}""', 'Revert "Revert "Revert "{S}"""']],
  'one revert of two commits': [
    1,
    ['{S}', 'More', 'Revert both\n\nThis reverts commit {H}.\nThis reverts commit {H2}.'],
  ],
  'words and content together': [1, [NEW, edit(REVERT, 'first a')]],
  'no words at all': [1, [NEW, OLD]],
  'no words, for two commits at once': [1, [NEW, edit('More', 'newer'), OLD]],
  'a wordless revert, then a wordless reland': [1, [NEW, OLD, edit('Second thoughts', 'new')]],
  'a worded revert, then a wordless reland': [1, [NEW, edit(REVERT, 'first a'), edit('{S}', 'new')]],
  'only one of two files put back': [0, [both('{S}', 'new'), OLD]],
  'put back months later': [0, [NEW, { ...OLD, days: 90 }]],
  'a version number going back and forth': [0, [edit('Release 1.2.0', 'new'), edit('Back to work', 'first a')]],
};
const TO_DO = [
  { message: 'Start a list', files: { 'TODO.md': 'nothing' } },
  { message: 'Note a task', files: { 'TODO.md': 'a task' } },
  { message: 'Do the task', files: { 'TODO.md': 'nothing' } },
];

const title = (story) => [story.at(-1).message ?? story.at(-1), story];

describe('wording', async () => {
  const counted = Object.values(COUNTS).map(([, story]) => story);
  const entry = await mineStories([...LINKED, ...UNLINKED, ...NOT_REVERTS, ...RESTORES, ...counted, TO_DO]);
  const counts = (story) => [entry(story).revertCount, entry(story, 'b.ts').revertCount];

  test.each(LINKED.map(title))('%j counts for the files of its target', (_, story) => {
    expect(counts(story)).toEqual([1, 0]);
    expect(entry(story).evidence).toHaveLength(1);
  });

  test.each(UNLINKED.map(title))('%j counts for all its files, as its target is unknown', (_, story) => {
    expect(counts(story)).toEqual([1, 1]);
  });

  test.each(NOT_REVERTS.map(title))('%j is no revert', (_, story) => {
    expect(counts(story)).toEqual([0, 0]);
  });

  test.each(RESTORES.map(title))('%j restores, and only the revert before it counts', (_, story) => {
    expect(counts(story)).toEqual([1, 0]);
  });

  test.each(Object.entries(COUNTS))('%s', (_, [count, story]) => {
    expect(entry(story).revertCount).toBe(count);
  });

  test('a to-do list that returns to its earlier text was not reverted', () => {
    expect(entry(TO_DO, 'TODO.md').revertCount).toBe(0);
  });
});

test('where revert is a component, the bare word is not a revert, but a linked one is', async () => {
  const stories = [['revert: initialize a value'], ['checkout: revert paths to the index'], ['{S}', 'revert: {S}']];
  const entry = await mineStories(stories, { files: { 'builtin/revert.c': 'int main;\n' } });
  expect(stories.map((story) => entry(story).revertCount)).toEqual([0, 0, 1]);
});

test('where undo is a part of the product, it takes more than the word', async () => {
  const stories = [['Undo whole words'], ['Undo the accidental rename']];
  const entry = await mineStories(stories, { files: { 'src/UndoStack.ts': 'stack\n' } });
  expect(stories.map((story) => entry(story).revertCount)).toEqual([0, 1]);
});

describe('branches', () => {
  const started = () => {
    const repo = Repo.create();
    repo.commit('Start', ['a.ts', 'b.ts', 'c.ts']);
    return repo;
  };
  const countsIn = async (repo) => {
    const index = await fileIndexOf(repo);
    return ['a.ts', 'b.ts', 'c.ts'].map((path) => index[path].revertCount);
  };

  test('the revert of a merge undoes its branch, and the parent that it names is no target', async () => {
    const repo = started();
    repo.git('checkout', '-q', '-b', 'topic');
    repo.commit('Change a', ['a.ts']);
    repo.commit('Change b', ['b.ts']);
    repo.git('checkout', '-q', 'main');
    repo.commit('Change c', ['c.ts']);
    repo.git('merge', '-q', '--no-ff', '--no-edit', 'topic');
    repo.git('revert', '--no-edit', '-m', '1', 'HEAD');
    const message = repo.git('log', '-1', '--format=%B');
    repo.git('reset', '-q', '--soft', 'HEAD^');
    repo.commit(message, ['c.ts']);
    expect(message).toContain('reversing\nchanges made to');
    expect(await countsIn(repo)).toEqual([1, 1, 0]);
  });

  test('a revert merged as a pull request counts once, and reverting that pull request restores', async () => {
    const repo = started();
    repo.commit('Change a (#4)', ['a.ts']);
    repo.git('checkout', '-q', '-b', 'revert-4');
    repo.git('revert', '--no-edit', 'HEAD');
    repo.git('checkout', '-q', 'main');
    repo.git(
      'merge',
      '-q',
      '--no-ff',
      '-m',
      'Merge pull request #5 from shop/revert-4\n\nRevert "Change a"',
      'revert-4',
    );
    repo.commit('Try again\n\nReverts shop/shop#5', ['a.ts']);
    expect(await countsIn(repo)).toEqual([1, 0, 0]);
  });

  test('a revert picked onto a parallel branch counts once', async () => {
    const repo = started();
    repo.commit('Change a', ['a.ts']);
    repo.git('branch', 'maint');
    repo.git('revert', '--no-edit', 'HEAD');
    repo.git('checkout', '-q', 'maint');
    repo.git('cherry-pick', 'main');
    repo.git('merge', '-q', '--no-edit', 'main');
    expect(await countsIn(repo)).toEqual([1, 0, 0]);
  });

  test('a commit cannot undo one on a parallel branch', async () => {
    const repo = started();
    repo.commit('Write the old way', { 'a.ts': 'old\n' });
    repo.commit('Go on', ['b.ts']);
    repo.git('checkout', '-q', '-b', 'other', 'main~2');
    repo.commit('Write it the old way', { 'a.ts': 'old\n' });
    repo.git('checkout', '-q', 'main');
    repo.commit('Write the new way', { 'a.ts': 'new\n' });
    repo.git('merge', '-q', '--no-edit', '-X', 'ours', 'other');
    expect(await countsIn(repo)).toEqual([0, 0, 0]);
  });

  test('a revert follows the file through a rename', async () => {
    const repo = started();
    const target = repo.commit('Change the old file', ['old.ts', 'old.ts']);
    repo.git('mv', 'old.ts', 'new.ts');
    repo.commit('Rename it');
    repo.commit(`Revert "Change the old file"\n\nThis reverts commit ${target}.`, ['new.ts', 'c.ts']);
    const index = await fileIndexOf(repo);
    expect([index['new.ts'].revertCount, index['c.ts'].revertCount]).toEqual([1, 0]);
  });
});
