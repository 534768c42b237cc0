import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { CART, PRICES, storeHistory, VIEW } from '../explain/store.js';
import { Repo } from '../support/repo.js';
import { clique, minedArtifact, partner, repoWith } from './artifacts.js';
import { browserTest, openPage } from './browser.js';

const store = storeHistory();
store.cli(['generate']);
const rowsOf = (repo, ...args) => parse(repo.cli(['graph', '--format', 'csv', ...args]).stdout, { columns: true });

test('a pair is hidden when neither file names the other', () => {
  const pairs = {
    true: [
      ['schema.sql', 'create table', 'model.ts', 'a schemas list'],
      ['a.js', 'plan b', 'b.js', 'a word'],
      ['tools.yml', 'uses: ./.github/actions/lint-all', '.github/actions/lint/action.yml', '4'],
      ['tasks.yml', 'run: ./.github/actions/pack/run.sh', '.github/actions/pack/action.yml', '5'],
    ],
    false: [
      ['one.js', "import './date-format';", 'date-format.js', ''],
      ['Shop.java', 'new PriceList()', 'PriceList.java', ''],
      ['run.py', 'import db\n', 'db.py', ''],
      ['guide.md', 'See größe.c', 'größe.c', ''],
      ['lexer.go', '1', 'lexer_test.go', '2'],
      ['.github/workflows/ci.yml', "uses: './.github/actions/x'", '.github/actions/x/action.yml', '6'],
      ['pkg/spec/main.js', "require('..')", 'pkg/index.js', '7'],
    ],
    '': [['logo.png', '\0', 'site.css', '3']],
  };
  const all = Object.values(pairs).flat();
  const repo = Repo.create();
  repo.commit('Start', Object.fromEntries(all.flatMap((pair) => [pair.slice(0, 2), pair.slice(2)])));
  repo.write({ '.agents/workspace.json': minedArtifact(all.map(([a, , b]) => [a, { partners: [partner(b)] }])) });
  expect(Object.fromEntries(rowsOf(repo).map(({ source, hidden }) => [source, hidden]))).toEqual(
    Object.fromEntries(Object.entries(pairs).flatMap(([hidden, list]) => list.map(([path]) => [path, hidden]))),
  );
  expect(rowsOf(repo, '--hidden').map(({ source }) => source)).toEqual([
    'a.js',
    'schema.sql',
    'tasks.yml',
    'tools.yml',
  ]);
  expect(repo.cli(['graph', '--hidden', 'a.js']).stdout).toMatch(/n0 -> n1 \[label="0.80 hidden".*\n}/);
});

test('--by package rolls the pairs up, also the hidden ones alone', () => {
  const link = { source: 'packages/api', target: 'packages/web' };
  expect(rowsOf(store, '--by', 'package')).toMatchObject([{ ...link, count: '10', pairs: '2' }]);
  expect(rowsOf(store, '--by', 'package', '--hidden')).toMatchObject([{ ...link, count: '6', pairs: '1' }]);
  expect(store.cli(['graph', '--by', 'package', '--format', 'mermaid']).stdout).toContain('n0 ---|10 in 2 pairs| n1');
});

test.each([
  [['graph', '--hidden'], 'text of the files'],
  [['report', '--out', 'r.html', '--people'], 'needs the history'],
])('without commits, %j is refused', (args, cause) => {
  const repo = repoWith(minedArtifact(clique(['a', 'b'])));
  expect(repo.cli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('names enter the page only on request', () => {
  store.cli(['report', '--out', 'plain.html']);
  expect(store.read('plain.html')).not.toContain('First Author');
});

browserTest('the page tells the most entangled packages, a hidden pair, a trend and the people', async () => {
  expect(store.cli(['report', '--out', 'report.html', '--people']).stderr).toBe('');
  const { page, problems } = await openPage(store.path('report.html'));
  const behind = () => page.locator('.behind .path').allTextContents();
  expect(await page.locator('.behind h3').textContent()).toBe('Most entangled: packages/api and packages/web');
  expect(await behind()).toEqual([CART, PRICES, CART, VIEW]);
  await page.getByLabel('Only hidden pairs').check();
  expect(await behind()).toEqual([CART, PRICES]);
  expect(await page.locator('#hidden .path').allTextContents()).toEqual([CART, PRICES]);
  await page.getByLabel('Only clusters with hidden pairs').check();
  expect(await page.locator('#clusters .arcs .path').allTextContents()).toEqual([CART, PRICES]);

  await page.locator('#hidden .row').first().click();
  expect(await page.locator('.verdict').textContent()).toMatch(/^Cooling: 1 change in the 106 days to 2025-08-06/);
  expect(await page.locator('.quarters li').first().getAttribute('title')).toBe('2025-Q1: 11 changes');
  expect(await page.locator('.people li').first().textContent()).toContain('First Author: 5 commits');
  expect(await page.locator('.basis').first().textContent()).toContain('Together in 6 of 10 commits');
  expect(problems).toEqual([]);
});

browserTest('a cell opens onto its pairs, and what needs the repository is said to be unknown', async () => {
  const repo = repoWith(
    minedArtifact([...clique(['a/1', 'b/1']), ...clique(['a/2', 'b/2']), ...clique(['b/3', 'c/3'])]),
  );
  repo.cli(['report', '--out', 'report.html']);
  const { page } = await openPage(repo.path('report.html'));
  await page.getByRole('button', { name: 'b and c: 1 pair' }).first().click();
  expect(await page.locator('.behind .path').allTextContents()).toEqual(['b/3', 'c/3']);
  expect(await page.locator('#hidden .empty').textContent()).toContain('not known');
  await page.locator('.behind .row').first().click();
  expect(await page.locator('#details').textContent()).toContain('The repository was not at hand');
});
