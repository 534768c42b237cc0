// The page at each width, and the ways on from a list, on one large artifact.
import { expect, test } from 'vitest';
import { fileAt, searchFiles } from '../../src/report/browser/paths.js';
import { times } from '../support/scripted.js';
import { clique, minedArtifact, partner, repoWith } from './artifacts.js';
import { browserTest, openPage } from './browser.js';

const HUB = 'core/lib/connection_adapters/abstract/schema_statements.rb';
const LONG = 'core/src/autoconfigure/InvoiceRenderingAutoConfigurationIntegrationTests.java';
const followers = times(40, (n) => [`web/part${n}.rb`, { partners: [partner(HUB)] }]);
const files = [
  [HUB, { fragility: 0.9 }],
  [LONG, { fragility: 0.8 }],
  ...followers,
  ...clique(['jobs/queue.rb', 'mail/sender.rb']),
  ...clique(['docs/guide.md', 'mail/body.rb']),
];
const repo = repoWith(minedArtifact(files));
repo.commit('Start', { ...Object.fromEntries(files.map(([path]) => [path, '\n'])), 'docs/guide.md': 'See body.rb\n' });
repo.cli(['report', '--out', 'report.html']);

let page = null;
async function open(width = 1400) {
  ({ page } = await openPage(repo.path('report.html'), { viewport: { width, height: 700 } }));
}
const isOnScreen = (node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

/** In the page. A path is drawn word by word, so a word on two lines was broken in its middle. */
function measure() {
  const range = document.createRange();
  const words = [...document.querySelectorAll('.path > *')].flatMap((part) => [...part.childNodes]);
  const broken = words.filter((word) => {
    range.selectNodeContents(word);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
  });
  return {
    width: innerWidth,
    broken: broken.map((word) => word.textContent),
    overflow: document.documentElement.scrollWidth - innerWidth,
    hasRoom: document.querySelector('tbody th').offsetWidth >= 260,
  };
}

browserTest('at every width the paths have room and break only between words', async () => {
  await open();
  for (const selected of [false, true]) {
    if (selected) await page.keyboard.type('/Invoice\n');
    for (const width of [320, 390, 740, 768, 999, 1000, 1070, 1140, 1180, 1280, 1380, 1400, 1920]) {
      await page.setViewportSize({ width, height: 700 });
      // The map is drawn again a moment after the window changes.
      await expect
        .poll(() => page.evaluate(measure), { timeout: 10_000 })
        .toEqual({ width, broken: [], overflow: 0, hasRoom: true });
    }
  }
});

browserTest('a list of pairs or of partners goes on to its end', async () => {
  await open();
  await page.keyboard.type('/schema\n');
  for (const [part, name, all] of [
    ['#details', 'Show more files', '40 of 40 files'],
    ['.behind', 'Show more pairs', '40 of 40 pairs'],
    ['#hidden', 'Show more pairs', '41 of 41 pairs'],
  ]) {
    const more = page.locator(part).getByRole('button', { name });
    for (const _ of [1, 2]) await more.click();
    expect([await page.locator(part).getByRole('status').textContent(), await more.count()]).toEqual([all, 0]);
    expect(await page.locator(`${part} li :focus`).evaluate(isOnScreen)).toBe(true);
  }
});

browserTest('"Only hidden pairs" keeps the chosen packages, also where none of their pairs is hidden', async () => {
  await open();
  for (const [title, hidden] of [
    ['jobs and mail', 1],
    ['docs and mail', 0],
  ]) {
    await page
      .getByRole('button', { name: `${title}: 1 pair` })
      .first()
      .click();
    const shown = async () => [
      await page.locator('.behind h3').textContent(),
      await page.locator('.behind li').count(),
    ];
    await page.getByLabel('Only hidden pairs').check();
    expect(await shown()).toEqual([title, hidden]);
    await page.getByLabel('Only hidden pairs').uncheck();
    expect(await shown()).toEqual([title, 1]);
  }
});

browserTest("on a phone the sheet's close button stays in view", async () => {
  await open(390);
  await page.keyboard.type('/schema\n');
  const scrolled = await page.locator('#details').evaluate((sheet) => {
    sheet.scrollTo(0, sheet.scrollHeight);
    return sheet.scrollTop;
  });
  expect(scrolled).toBeGreaterThan(300);
  expect(await page.getByRole('button', { name: 'Close' }).evaluate(isOnScreen)).toBe(true);
});

browserTest('Escape leaves the focus on the screen, wherever the page was scrolled to', async () => {
  await open();
  for (const width of [1400, 390])
    for (const [row, away] of [
      ['tbody .row', 0],
      ['#details .row', 100_000],
    ]) {
      await page.setViewportSize({ width, height: 700 });
      await page.locator(row).last().click();
      await page.evaluate((top) => scrollTo(0, top), away);
      await page.keyboard.press('Escape');
      expect(await page.locator(`${row}:focus`).evaluate(isOnScreen)).toBe(true);
    }
});

browserTest('the search takes a path with its line, in quotes or from a diff', async () => {
  await open();
  for (const typed of [`${HUB}:42`, `"${HUB}"`, `a/${HUB}`]) {
    await page.getByRole('searchbox').fill(typed);
    expect(await page.locator('tbody .name').allTextContents()).toEqual(['schema_statements.rb']);
  }
});

const known = ['lib/pay.js', 'a/lib/odd.js', 'lib/odd.js', 'lib/café.js', 'app/[id]', 'log:1'].map((path) => ({
  path,
}));

test.each([
  ['lib/pay.js:42:7: error', 'lib/pay.js'],
  ['lib/pay.js#L4-L9', 'lib/pay.js'],
  ['`lib/pay.js:42`,', 'lib/pay.js'],
  ['+++ b/lib/pay.js', 'lib/pay.js'],
  ['lib\\pay.js(4,2): error', 'lib/pay.js'],
  ['File "/srv/shop/lib/pay.js", line 4, in charge', 'lib/pay.js'],
  ['"a/lib/caf\\303\\251.js"', 'lib/café.js'],
  ['a/lib/odd.js', 'a/lib/odd.js'],
  ['app/[id]', 'app/[id]'],
  ['log:1', 'log:1'],
  ['lib/none.js:42', undefined],
])('%s means %s', (typed, path) => {
  expect([fileAt(known, typed)?.path, searchFiles(known, typed)[0]?.path]).toEqual([path, path]);
});
