import { expect, test } from 'vitest';
import { Repo } from '../support/repo.js';
import { fileIndexOf, mineStories } from './stories.js';

const BOT = 'dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>';

/** A message, and part of the claim that it should give. */
const INCIDENTS = [
  ['Check the total\n\nFixes: {h} ("{S}")', /fixes [0-9a-f]{8}/i],
  ['Check the total\n\nFixes:{h}', /fixes [0-9a-f]{8}/i],
  ['Check the total\n\nFixes: https://example.com/owner/repo/commit/{H}', /fixes [0-9a-f]{8}/i],
  ['Check the total\n\nRegression in {h}', /regression from [0-9a-f]{8}/i],
  ['Check the total\n\nRegression from {H} #12', /regression from [0-9a-f]{8}/i],
  ['Check the total\n\nThis is a regression since\ncommit {h}.', /regression from [0-9a-f]{8}/i],
  ['Check the total\n\nIntroduced in {h}.', /bug from [0-9a-f]{8}/i],
  ['Check the total\n\nThe crash was introduced by {h} ({S}, 2025-01-06).', /bug from [0-9a-f]{8}/i],
  ['Fix the wrong total introduced in #12', /bug from #12/i],
  ['Check the total\n\nRefunds were broken by {h}.', /broken by [0-9a-f]{8}/i],
  ['Check the total\r\n\r\nCaused by {h}\r\n', /caused by [0-9a-f]{8}/i],
  ['Check the total\n\nRegressed-by: #12', /regression from #12/i],
  ['hotfix: check the total', /hotfix/i],
  ['[HOTFIX] Check the total', /hotfix/i],
  ['Hotfix list pagination', /hotfix/i],
  ['Add a hotfix for the login crash', /hotfix/i],
  ['Add a timeout after the outage', /outage/i],
  ['Add retries (INC-125)', /INC-125/],
  ['Add an index to fix SEV2', /SEV2/],
  ['Bump the pool size to 50 (INC-126)', /INC-126/],
  ['Limit the pool after incident 2026/03/02', /\(incident 2026\/03\/02\)/],
  ['Escape the name\n\nFix for CVE-2026-1234.', /CVE-2026-1234/],
  ['Fix checkout outage', /outage/i],
  ["Limit the pool\n\nAn empty pool caused yesterday's outage.", /outage/i],
  ['Limit the pool\n\nPostmortem: https://example.com/42', /postmortem/i],
  ['Limit the pool after incident 2026-03-02', /incident 2026-03-02/i],
  ['Limit the pool\n\nSee INC-123.', /INC-123/],
  ['Fix a typo in the pool size (INC-124)', /INC-124/],
  ['SEV1: limit the pool', /SEV1/],
  ['Escape the name (CVE-2026-1234)', /CVE-2026-1234/],
  ['Escape the name\n\nCVE-2026-1234\nReported-by: Test Reporter', /CVE-2026-1234/],
  ['Escape the name\n\nThis addresses GHSA-abcd-1234-wxyz.', /GHSA-abcd-1234-wxyz/],
  ['Fix XSS in the search box', /security fix/i],
  ['fix regression', /regression/i],
  ['Fix comment parsing regression', /regression/i],
  ['Check the total\n\nThis fixes a regression where refunds would not add up.', /regression/i],
  ['Reject odd input\n\n[CVE-2026-11112]\n[GHSA-2222-3333-4444]', /CVE-2026-11112/],
  ['Reject odd input\n\nCVE-2026-11112, CVE-2026-11113 and CVE-2026-11114', /CVE-2026-11112/],
  ['Reject odd input\n\nAdvisory: RUSTSEC-2026-0012', /RUSTSEC-2026-0012/],
  ['Reject odd input\n\nIt was long\nhttps://example.com/advisories/GHSA-2222-3333-4444', /GHSA-2222/],
  ['Merge pull request from GHSA-2222-3333-5555', /GHSA-2222-3333-5555/],
  ['Merge commit from fork\n\n* Escape the name', /security fix/],
  ['Merged PR 9: hotfix: check the total', /hotfix/],
  ['Hotfix/totals (#9)', /hotfix branch/],
  ['🚑️ Stop charging twice', /hotfix/],
  [':ambulance: Stop charging twice', /hotfix/],
  ['🐛 fix: regression in totals', /regression/],
  [':bug: Regression of the totals', /regression/],
  ['Clear the cache on rerun\n\nRegressed in 3.2.1.', /regression/],
  ['Clear the cache on rerun\n\nThis regressed when the cache moved.', /regression/],
  ['Keep the rows in order\n\nDue to a regression the rows were stored unsorted.', /regression/],
  ['Keep the rows in order\n\nThey were unsorted because of a recent regression.', /regression/],
  ['Accept a file name again\n\nThis worked in 3.2, but was a regression in 4.0.', /regression/],
  ['fix: check the total\n\nThe regression came with the new cache.', /regression/],
  ['fix: check the total\n\nIt is a race in the cache introduced in #12.', /bug from #12/],
  ['fix: escape the name\n\nAn attacker could read any file.', /security fix/],
  ['Prevent SQL injection through sort keys', /security fix/],
  ['Prevent path traversal in the file store', /security fix/],
  ['Guard the merge against prototype pollution', /security fix/],
  ['fix: SSRF through the image proxy', /security fix/],
  ['#12 によるデグレを修正', /regression/],
  ['合計のリグレッションを直す', /regression/],
  ['修复合计金额的回归问题', /regression/],
  ['修复 #12 引入的空指针', /bug from #12/],
  ['紧急修复：重复扣款', /hotfix/],
  ['Limit the pool\n\nPaged: PD-77', /PD-77/],
].map(([message, claim]) => [message, claim, ['{S}', message]]);

const NOT_INCIDENTS = [
  'fix: check the total',
  'Check the total\n\nFixes #12',
  'Check the total\n\nFixes: 20260302',
  'Check the total\n\nBug: https://example.com/issues/12',
  'Check the total\n\nFollow-up to {h}',
  'Add regression test',
  'Fix the total and add a regression test',
  'Check the total\n\nAlso add a test, to prevent future regressions.',
  'Check the total\n\nDropping the check would have caused a regression.',
  'Check the total\n\nThis is not a regression from {h}.',
  "Check the total\n\nIt wasn't caused by {h}.",
  'Check the total\n\nRegression: No',
  'Check the total\n\n## Regression\n\nNo',
  'Add a SEV1 filter',
  'Fix SEV1 label colour',
  'fix: check the total\n\nThe regression test fails without it.',
  'Fix the Sev2 badge',
  'Fix CI regressions and stabilize tests',
  'Fix regressions in the test suite',
  'Fix the total and add regression coverage',
  'feat: add coupons (#9)\n\n* Add coupons\n\n* Fix a regression in the last push',
  '✨ feat: add a hotfix label to the board',
  ':sparkles: Outage timeline',
  'Fix the CSRF token refresh',
  'Close the folder earlier during directory traversal',
  '修复合计并补充回归测试',
  '修复线性回归的截距',
  'デグレ防止のテストを追加',
  'Hotfix branches skip the queue',
  'Fix Poisson regression',
  'Add linear regression',
  'Fix the logistic regression solver',
  'feat: add incident management',
  'Fix the incident list on small screens',
  'Add an outage banner',
  'Fix the postmortem template',
  'Support hotfix branches',
  'Rename the option\n\nThe option was introduced in {h}.',
  'Tidy up\n\nAs in {h} (Fix regression in totals, 2025-01-06), use a helper.',
  'Reply to review\n\n> Regression from {h}\n\nIt is not.',
  'Harden the parser\n\nOther projects have met the likes of CVE-2026-1234.',
  'Revert "hotfix: check the total"',
  'Bump parser from 1.2.0 to 1.2.1\n\nFixes CVE-2026-1234',
  { message: 'Refresh the parser\n\nRelease notes: fix a regression. Fixes CVE-2026-1234.', author: BOT },
  'Fix typo\n\nIntroduced in {h}.',
  'docs: fix regression in the example',
  'Fix lint errors\n\nCaused by {h}',
].map((step) => [step.message ?? step, ['{S}', step]]);

const changed = (...names) => Object.fromEntries(names.map((name) => [name, 'fixed']));
const COMPANY = ['CHANGELOG.md', 'test/a.test.ts', 'docs/a.md', 'package.json'];
const WITH_COMPANY = [{ message: 'hotfix: totals', files: changed('a.ts', 'src/testing.py', ...COMPANY) }];
const SWEEP = [
  { message: 'hotfix: rename it', files: changed('a.ts', ...Array.from({ length: 20 }, (_, n) => `${n}.ts`)) },
];
const BOTH = ['{S}', 'Revert "{S}"\n\nThis reverts commit {H}.\n\nIt caused an outage.'];

const stories = [...INCIDENTS, ...NOT_INCIDENTS].map((row) => row.at(-1));
const files = { '.agents/workspace-miner.json': { incidentPatterns: [String.raw`\bpd-\d+`] } };
const entry = await mineStories([...stories, WITH_COMPANY, SWEEP, BOTH], { files });
const countOf = (file) => file.incidentCount ?? 0;

test.each(INCIDENTS)('%j is an incident', (_, claim, story) => {
  expect(countOf(entry(story))).toBe(1);
  expect(entry(story).evidence.map((record) => record.claim)).toEqual([expect.stringMatching(claim)]);
});

test.each(NOT_INCIDENTS)('%j is no incident', (_, story) => {
  expect(countOf(entry(story))).toBe(0);
});

test('an incident marks production files, not what came with them', () => {
  const counts = ['a.ts', 'src/testing.py', ...COMPANY].map((name) => countOf(entry(WITH_COMPANY, name)));
  expect(counts).toEqual([1, 1, 0, 0, 0, 0]);
});

test('a sweep marks no file', () => {
  expect(countOf(entry(SWEEP))).toBe(0);
});

test('a commit can be a revert and an incident, with one piece of evidence', () => {
  expect(entry(BOTH)).toMatchObject({ revertCount: 1, incidentCount: 1, evidence: [expect.anything()] });
});

test('a merged hotfix branch marks its files once, and a merge into it marks none', async () => {
  const repo = Repo.create();
  repo.commit('Start', ['a.ts', 'b.ts', 'c.ts']);
  for (const [branch, message, file] of [
    ['hotfix/totals', 'Check the total', 'a.ts'],
    ['hotfix/refunds', 'hotfix: check refunds', 'b.ts'],
  ]) {
    repo.git('checkout', '-q', '-b', branch);
    repo.commit(message, [file]);
    repo.git('checkout', '-q', 'main');
    repo.commit('Go on', ['c.ts']);
    repo.git('checkout', '-q', branch);
    repo.git('merge', '-q', '--no-edit', 'main');
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', '--no-edit', branch);
  }
  const index = await fileIndexOf(repo);
  expect(['a.ts', 'b.ts', 'c.ts'].map((path) => countOf(index[path]))).toEqual([1, 1, 0]);
});

test('the title of a merged pull request speaks for its branch', async () => {
  const repo = Repo.create();
  repo.commit('Start', ['a.ts']);
  repo.git('checkout', '-q', '-b', 'totals');
  repo.commit('Check the total', ['a.ts']);
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge pull request #5 from shop/totals\n\nFix totals regression', 'totals');
  const [{ command, output }] = (await fileIndexOf(repo))['a.ts'].evidence;
  expect(repo.git(...command.split(' ').slice(1))).toBe(output);
});
