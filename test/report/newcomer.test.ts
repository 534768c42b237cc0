import { expect } from 'vitest';
import { clique, minedArtifact, partner, repoWith } from './artifacts.js';
import { browserTest, openPage } from './browser.js';

const deep = (kind) => `apps/api/src/${kind}/java/org/example/shop/billing/InvoiceRenderingAutoConfiguration.java`;
const OUTPUT = 'f'.repeat(64);
const evidence = ['03', '02', '01'].map((day) => ({
  kind: 'revert',
  date: `2025-05-${day}`,
  claim: 'A revert',
  command: 'git log',
  output: OUTPUT,
}));
const inner = Array.from({ length: 12 }, (_, at) => `apps/web/part${at}.ts`);
const repo = repoWith(
  minedArtifact(
    [
      ['index.js', { fragility: 0.2, changeCount: 30, usedCount: 7, partners: [partner('ci.yml', 0.5, { count: 6 })] }],
      ['ci.yml', { cut: true }],
      ['examples/auth/index.js', { fragility: 0.9 }],
      ['lib/pay.js', { fragility: 0.3, revertCount: 5, evidence }],
      ...clique(inner),
      [deep('main'), { fragility: 0, partners: [partner(inner[11], 0.3)] }],
      [deep('test')],
      [deep('main').replace('Invoice', 'Receipt')],
    ],
    {
      packages: ['apps/api', 'apps/web'].map((path) => ({ path, ecosystem: 'npm' })),
    },
  ),
);
repo.cli(['report', '--out', 'report.html']);

let page = null;
async function open(fragment = '', options = {}) {
  ({ page } = await openPage(repo.path('report.html'), options));
  if (fragment) await page.goto(`${page.url()}#${fragment}`).then(() => page.reload());
}
const textOf = (selector) => page.locator(selector).first().textContent();
const focused = () => page.evaluate(() => document.activeElement.textContent);

browserTest('the gate and the terms are put in plain words, and both lists start with the same file', async () => {
  await open();
  const words = await textOf('.overview');
  for (const phrase of ['was left out', 'workspace-miner backtest', 'Fragility is', 'Strength is'])
    expect(words).toContain(phrase);
  expect([await textOf('#details .path'), await textOf('tbody .path')]).toEqual(['lib/pay.js', 'lib/pay.js']);
  expect(await textOf('#details .note')).toContain('even before a file with a higher score');
});

browserTest('both numbers of a pair count the same commits, and the rest are accounted for', async () => {
  await open('file=index.js');
  expect(await textOf('.basis')).toContain('Together in 6 of 7 commits');
  expect(await textOf('#details')).toContain('Of its 30 changes, 23 are left out');
});

browserTest('a record that the budget cut says so', async () => {
  await open('file=ci.yml');
  expect(await textOf('#details')).toContain('To keep the artifact small');
  expect(await textOf('#details')).not.toContain('None is recorded');
});

browserTest('evidence says that it is the newest three, and its whole output can be read', async () => {
  await open('file=lib/pay.js');
  expect(await textOf('#details')).toMatch(/Only the newest 3 of its 5.*reads the history lists them all/);
  const fits = (node) => node.scrollWidth <= node.clientWidth && node.textContent;
  expect(await page.locator('.proof span').first().evaluate(fits)).toContain(OUTPUT);
});

browserTest('an exact path comes first, however it is spelt', async () => {
  await open();
  const spellings = [
    ['index.js', 'index.js'],
    ['./index.js', 'index.js'],
    ['/home/me/shop/index.js', 'index.js'],
    ['C:\\shop\\examples\\auth\\index.js', 'examples/auth/index.js'],
  ];
  for (const [typed, path] of spellings) {
    await page.getByRole('searchbox').fill(typed);
    await page.keyboard.press('Enter');
    expect(await textOf('#details h2')).toBe(path);
  }
});

browserTest('a link to an unknown file says so, until a file is selected', async () => {
  await open('file=gone.js');
  expect(await page.getByRole('alert').textContent()).toContain('no file gone.js');
  await page.locator('#details .row').first().click();
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
});

browserTest('at 390 px "Start here" is on the first screen, no path is cut and every column shows', async () => {
  await open('', { viewport: { width: 390, height: 800 } });
  expect((await page.locator('#details h2').boundingBox()).y).toBeLessThan(300);
  const labels = await page.locator('tbody .path').allTextContents();
  expect(new Set(labels).size).toBe(19);
  expect(labels).toContain('apps/api/…/billing/ReceiptRenderingAutoConfiguration.java');
  const unreadable = (nodes) =>
    nodes.filter((node) => {
      const { width, right } = node.getBoundingClientRect();
      return width === 0 || right > 390 || node.scrollWidth > node.clientWidth;
    }).length;
  expect(await page.locator('.path, .name, th, td').evaluateAll(unreadable)).toBe(0);
});

browserTest('a cluster that crosses packages shows such a pair, with the package in each label', async () => {
  await open();
  await page.getByLabel('Only clusters that cross packages').check();
  expect(await page.locator('#clusters path.crosses').count()).toBe(1);
  expect(await page.locator('#clusters .arcs .path').allTextContents()).toEqual([inner[11], deep('main')]);
});

browserTest('the first Tab reaches a skip link', async () => {
  await open();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  expect(await focused()).toBe('Every file');
});

browserTest('Escape closes the panel from the search box too, and returns the focus', async () => {
  await open();
  await page.locator('#details .row').first().click();
  await page.getByRole('searchbox').fill('web');
  await page.keyboard.press('Escape');
  expect([await textOf('#details h2'), await page.getByRole('searchbox').inputValue()]).toEqual(['Start here', 'web']);
  expect(await focused()).toContain('lib/pay.js');
});

browserTest('Back goes up a folder of the treemap', async () => {
  await open();
  for (const name of ['Open apps/', 'Open web/']) await page.getByRole('button', { name }).click();
  await page.reload();
  expect(await textOf('.crumbs strong')).toBe('web/');
  await page.goBack();
  await expect.poll(() => textOf('.crumbs strong')).toBe('apps/');
});

browserTest('the theme is remembered', async () => {
  await open('', { colorScheme: 'light' });
  await page.getByRole('button', { name: 'Switch theme' }).click();
  await page.reload();
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});
