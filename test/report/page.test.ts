import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { CHECKOUT, shopHistory, WEBHOOK } from '../support/shop.js';
import { clique, foreignArtifact, minedArtifact, partner, repoWith } from './artifacts.js';
import { browserTest, openPage } from './browser.js';

function openReport(repo, options) {
  expect(repo.cli(['report', '--out', 'report.html']).stderr).toBe('');
  return openPage(repo.path('report.html'), options);
}

const rowsOf = (page) => page.locator('tbody th').allTextContents();
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const selected = (page) => page.locator('#details h2').textContent();

const monorepo = () =>
  repoWith(
    minedArtifact(
      [
        ['apps/api/server.ts', { fragility: 0.9, changeCount: 40, partners: [partner('apps/web/client.ts')] }],
        ['apps/web/client.ts', { fragility: 0.5, changeCount: 70 }],
        ...clique(['apps/web/__proto__', 'apps/web/ui/constructor']),
      ],
      {
        packages: ['apps/api', 'apps/web'].map((path) => ({ path, ecosystem: 'npm' })),
        warnings: ['The clone is <b>shallow</b>.'],
      },
    ),
  );

browserTest('a mined file is found and shows its evidence, with markup as text and no request or error', async () => {
  const path = `src/<img src=x onerror=alert(1)>/it's </script><!-- "$HOME".ts`;
  const subject = 'hotfix: close </script><img src=x onerror=alert(2)> &amp; <b>more</b>';
  const repo = shopHistory();
  for (let step = 1; step <= 4; step++) repo.commit(`Extend the form, step ${step}`, [path, CHECKOUT, WEBHOOK]);
  const hotfix = repo.commit(subject, [path, CHECKOUT]);
  expect(repo.cli(['generate']).status).toBe(0);
  const { page, problems } = await openReport(repo);

  await page.getByRole('searchbox').fill('<IMG');
  expect(await rowsOf(page)).toEqual([path]);
  await page.locator('tbody .row').click();
  expect(await selected(page)).toBe(path);
  expect(await page.locator('#details li .row').first().textContent()).toContain(CHECKOUT);
  expect(await page.locator('.evidence').textContent()).toContain(subject);

  expect(await page.locator('.caution').count()).toBe(0);
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(execFileSync('sh', ['-c', command], { cwd: repo.root, encoding: 'utf8' }).trim()).toBe(hotfix);

  expect(await page.locator('img, b').count()).toBe(0);
  expect(problems).toEqual([]);
});

browserTest('it shows the warnings and the pairs that cross packages, and sorts', async () => {
  const { page, problems } = await openReport(monorepo());
  expect(await page.getByLabel('Warnings').textContent()).toBe('The clone is <b>shallow</b>.');

  expect([await page.locator('.arcs path').count(), await page.locator('.arcs path.crosses').count()]).toEqual([2, 1]);
  await page.getByLabel('Only clusters that cross packages').check();
  expect(await page.locator('.arcs .row').allTextContents()).toEqual(['apps/api/server.ts', 'apps/web/client.ts']);

  expect((await rowsOf(page))[0]).toBe('apps/api/server.ts');
  await page.getByRole('button', { name: 'Changes', exact: true }).click();
  expect((await rowsOf(page))[0]).toBe('apps/web/client.ts');
  await page.getByRole('button', { name: 'Changes', exact: true }).click();
  expect((await rowsOf(page)).at(-1)).toBe('apps/web/client.ts');

  await page.getByRole('searchbox').fill('nothing like it');
  expect(await page.getByText('No file matches').isVisible()).toBe(true);
  expect(problems).toEqual([]);
});

browserTest('the keyboard alone searches, selects, comes back and walks the treemap', async () => {
  const { page, problems } = await openReport(monorepo());
  await page.keyboard.type('/WEB');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  expect([await selected(page), await focused(page)]).toEqual(['apps/web/__proto__', 'apps/web/__proto__']);
  await page.keyboard.press('Escape');
  expect([await selected(page), await focused(page)]).toEqual(['Start here', 'apps/web/__proto__']);

  await page.locator('#map-title').focus();
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  expect(await page.locator('.crumbs strong').textContent()).toBe('web/');
  await page.keyboard.press('Enter');
  expect(await selected(page)).toBe('apps/web/client.ts');
  for (const key of ['Escape', 'Backspace']) await page.keyboard.press(key);
  expect(await page.locator('.crumbs strong').textContent()).toBe('apps/');
  expect(problems).toEqual([]);
});

browserTest('the address keeps the selected file', async () => {
  const { page } = await openReport(monorepo());
  await page.locator('tbody tr').first().click();
  await page.reload();
  expect(await selected(page)).toBe('apps/api/server.ts');
  await page.locator('#details li .row').first().click();
  expect(await selected(page)).toBe('apps/web/client.ts');
  await page.goBack();
  await expect.poll(() => selected(page)).toBe('apps/api/server.ts');
});

browserTest('a narrow, dark window needs no sideways scrolling and shows the selection', async () => {
  const { page } = await openReport(monorepo(), { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  await page.locator('.tile').first().click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await page.locator('#details h2').boundingBox()).y).toBeLessThan(650);

  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(60);
  await page.getByRole('button', { name: 'Switch theme' }).click();
  expect(await brightness()).toBeGreaterThan(200);
});

browserTest('among thousands of files of one size, the treemap opens down to the last', async () => {
  const files = Array.from({ length: 3000 }, (_, at) => [`f${String(at).padStart(4, '0')}`]);
  const { page, problems } = await openReport(repoWith(minedArtifact(files)));
  await page.locator('.tile.closed').click();
  for (let step = 0; step < 5 && (await page.locator('.tile.closed').count()); step++)
    await page.locator('.tile.closed').click();
  await page.locator('.tile').last().click();
  expect(await selected(page)).toBe('f2999');
  expect(problems).toEqual([]);
});

browserTest('every cluster, and every file of one, can be reached', async () => {
  const leaves = Array.from({ length: 14 }, (_, at) => [`leaf${at}`, { partners: [partner('hub')] }]);
  const hub = ['hub', { fragility: 0.9, partners: [partner('lock', 0.9, { tooling: true })] }];
  const couples = Array.from({ length: 8 }, (_, at) => clique([`a${at}`, `b${at}`])).flat();
  const { page } = await openReport(repoWith(minedArtifact([hub, ['lock'], ...leaves, ...couples])));
  const first = page.locator('.cluster').first();
  expect([await page.locator('.cluster').count(), await first.locator('.row').count()]).toEqual([6, 9]);
  await first.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: 'Show more clusters' }).click();
  expect([await page.locator('.cluster').count(), await first.locator('.row').count()]).toEqual([9, 16]);
  expect([await first.locator('.guest').textContent(), await first.locator('path.tooling').count()]).toEqual([
    'lock',
    1,
  ]);
});

browserTest("another producer's artifact is shown, and what it lacks is not made up", async () => {
  const generated = {
    fileIndex: { 'lib/a.js': { fragility: 0.8 }, 'lib/b.js': {} },
    coChange: [{ files: ['lib/a.js', 'test/a.js'], rate: 0.9, occurrences: 18, generated: false }],
    topology: { packages: 3 },
  };
  const evidence = { claim: 'It broke in May', command: 'npm run billing' };
  const manual = { fragileFiles: [{ path: 'lib/b.js', reason: 'Billing', evidence }] };
  const { page, problems } = await openReport(repoWith(foreignArtifact(generated, manual)));
  expect(await page.getByLabel('The gate has no backtest').textContent()).toContain('another-producer');
  expect(await page.locator('.cluster footer').textContent()).toBe('1 pair across folders');
  await page.locator('tbody').getByText('b.js').click();
  expect(await page.locator('.facts dd').allTextContents()).toEqual(['–', '–', '–', '–']);
  expect(await page.locator('.evidence p').allTextContents()).toEqual([
    'Written by a person: It broke in May',
    expect.stringContaining('only git is run'),
  ]);
  expect(problems).toEqual([]);
});

browserTest('without files or pairs, the page says what to do', async () => {
  const empty = await openReport(repoWith(minedArtifact([])));
  expect(await empty.page.locator('.empty').textContent()).toContain('workspace-miner generate');
  const young = await openReport(repoWith(minedArtifact([['README.md']])));
  expect(await young.page.locator('#clusters .empty').textContent()).toContain('manual.coChangePatterns');
  expect([...empty.problems, ...young.problems]).toEqual([]);
});

browserTest('the security policy refuses images and added markup', async () => {
  const { page } = await openReport(monorepo());
  const refusal = await page.evaluate(async () => {
    const violation = new Promise((resolve) => document.addEventListener('securitypolicyviolation', resolve));
    new Image().src = 'missing.png';
    return (await violation).effectiveDirective;
  });
  expect(refusal).toBe('img-src');
  await expect(page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<b>'))).rejects.toThrow(
    'TrustedHTML',
  );
});

browserTest("a name in a short folder is not cut, and a search leaves the side panel's title in view", async () => {
  const paths = ['lib/response.js', 't/basic.sh', 'examples/auth.js'];
  const evidence = Array.from({ length: 30 }, (_, step) => ({ claim: `Claim ${step}` }));
  const artifact = { ...minedArtifact(clique(paths)), manual: { fragileFiles: [{ path: paths[0], evidence }] } };
  const { page } = await openReport(repoWith(artifact), { viewport: { width: 1400, height: 1000 } });
  const cut = (names) => names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent);
  expect(await page.locator('tbody .name').evaluateAll(cut)).toEqual([]);

  await page.keyboard.type('/response\n');
  expect(await selected(page)).toBe(paths[0]);
  expect((await page.locator('#details h2').boundingBox()).y).toBeGreaterThan(0);
});
