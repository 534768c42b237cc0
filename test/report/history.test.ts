// What the report reads from the history itself, on one repository that is long enough to replay.
import { expect, onTestFinished, test } from 'vitest';
import { scriptedRepo, times } from '../support/scripted.js';
import { browserTest, openPage } from './browser.js';

const DAY = 86_400;
const [LEFT, RIGHT, LOCK] = ['src/left.js', 'lib/right.js', 'package-lock.json'];
const SECRET = 'a line that no page may show';
const SUBJECT = 'Count <b>again</b>';
const code = (n) => `export const step = ${n}; // ${SECRET}\n`;
const note = (n) => ({ [`changelog.d/${n}.bugfix.md`]: `Note ${n}\n` });
const texts = (n, ...paths) => Object.fromEntries(paths.map((path, at) => [path, `${n}.${at}\n`]));

/** Two changes to the code lack their note, and one of them its partner too. */
const lately = (n) => ({
  message: n === 19 ? SUBJECT : `Count to ${n}`,
  files: { [LEFT]: code(n), ...texts(n, LOCK), ...(n !== 16 && texts(n, RIGHT)), ...(n !== 16 && n !== 19 && note(n)) },
});
/** A bot's changes are not replayed, which keeps the replay short. */
const filler = (n) => ({
  author: 'dependabot[bot] <bot@example.com>',
  files: texts(n, `past/${n < 130 ? n % 3 : 3}.txt`),
});
const commits = [
  ...times(8, (n) => ({ files: texts(n, 'old/terms.txt', 'old/grant.txt') })),
  ...times(8, (n) => ({ message: `hotfix: fault ${n}`, files: texts(n, 'pay.txt') })),
  ...times(14, (n) => ({ files: { [LEFT]: code(-n - 1), ...texts(-n - 1, RIGHT), ...note(100 + n) } })),
  ...times(150, filler),
  ...times(20, lately),
].map((commit, n) => ({ ...commit, time: Date.UTC(2025, 5, 30) / 1000 - (199 - n) * 2 * DAY }));
const repo = scriptedRepo(commits);
repo.cli(['generate']);

const report = (out, ...flags) => repo.cli(['report', '--out', out, ...flags]);
const runs = { unreplayed: report('unreplayed.html', '--no-replay'), short: report('short.html') };
const { rules, interrupted } = repo
  .cli(['backtest', '--json', '--list'], { env: { SOURCE_DATE_EPOCH: `${Date.UTC(2025, 6, 4) / 1000}` } })
  .json();
runs.kept = report('kept.html');

async function open(name = 'kept') {
  const { page, problems } = await openPage(repo.path(`${name}.html`));
  onTestFinished(() => expect(problems).toEqual([]));
  return page;
}
const select = (page, path) => page.keyboard.type(`/${path}\n`);
const shares = (...figures) => figures.map((share) => `${(100 * share).toFixed(1)}%`);

test('only a report that has no backtest replays, and it shows its progress', () => {
  expect(runs.short.stderr).toContain('Replayed 20 of 20 changes.');
  expect([runs.unreplayed, runs.kept]).toMatchObject(Array(2).fill({ status: 0, stderr: '' }));
  expect(repo.read('kept.html')).not.toContain(SECRET);
});

browserTest.for([
  ['kept', ['alarm', 'deny', 'caught'], 'run on 2025-07-04'],
  ['short', ['alarm', 'deny'], 'From a short replay'],
])('the card of a %s replay has the figures and warnings of `backtest`', async ([name, figures, origin]) => {
  const card = (await open(name)).getByLabel(`The gate, replayed on ${rules.gate.commits} landed changes`);
  expect(await card.locator('dd strong').allTextContents()).toEqual(shares(...figures.map((one) => rules.gate[one])));
  const warned = rules.byRule.filter(({ warned }) => warned > 0);
  expect(warned.map(({ code }) => code).sort()).toEqual(['missing-note', 'omitted-partner']);
  expect((await card.locator('.rules li').allTextContents()).filter((line) => line.includes('warned')).sort()).toEqual(
    warned.map(({ code, warned }) => `${code} warned of ${warned}`).sort(),
  );
  const words = await card.textContent();
  expect(words).toContain(origin);
  expect(words).toContain('from 2025-05-23 to 2025-06-30');
  expect(words).toMatch(new RegExp(`interrupted ${interrupted.length} of these 20 changes.*needlessly`));
  const said = await card.locator('.said li').allTextContents();
  const given = interrupted.flatMap(({ commit, findings }) =>
    findings.map(
      ({ code, path, partner }) => new RegExp(`^${commit.slice(0, 10)} .*warn \\[${code}] ${path}: Omits .*${partner}`),
    ),
  );
  expect([said.length, given.length]).toEqual([3, 3]);
  expect(said).toEqual(expect.arrayContaining(given.map((pattern) => expect.stringMatching(pattern))));
});

browserTest('with neither a backtest nor a replay, the card gives the command and no figure', async () => {
  const words = await (await open('unreplayed')).getByLabel('The gate has no backtest').textContent();
  expect(words).toContain('workspace-miner backtest');
  expect(words).not.toContain('%');
});

test('a backtest under other settings is not quoted', () => {
  expect(repo.read('kept.html')).toContain('2025-07-04');
  repo.write({ '.agents/workspace-miner.json': { rules: { 'missing-note': 'off' } } });
  expect(report('other.html', '--no-replay').status).toBe(0);
  repo.write({ '.agents/workspace-miner.json': null });
  expect(repo.read('other.html')).not.toContain('2025-07-04');
});

browserTest('a habit opens onto the commits that it counts', async () => {
  const page = await open();
  const habit = page.locator('#habits details').filter({ hasText: 'code under src/' });
  expect(await habit.locator('summary').textContent()).toBe(
    'A change to code under src/ has a release note in a new file under changelog.d/, 18 times in 20.',
  );
  await habit.locator('summary').click();
  const lines = await habit.locator('.commit').allInnerTexts();
  expect(lines[0]).toBe(`Without ${repo.oids[199].slice(0, 10)} 2025-06-30 ${SUBJECT}`);
  expect([lines.length, lines.filter((line) => line.startsWith('With ')).length]).toEqual([20, 18]);
});

browserTest('a hidden pair has its date, and one that is over is left out', async () => {
  const page = await open();
  expect((await page.locator('#hidden .path').allTextContents()).sort()).toEqual([RIGHT, LEFT]);
  expect(await page.locator('#hidden li').textContent()).toContain('last on 2025-06-30');
  expect(await page.locator('#hidden').textContent()).toContain(
    'Left out: 1 pair that last changed together before 2024-06-30.',
  );
});

browserTest("a trend names its last day, beside the whole repository's, as in `explain`", async () => {
  const page = await open();
  const [own, whole] = [
    'Cooling: 15 changes in the 170 days to 2025-06-30, and 29 in the 170 before. The whole repository is steady, with 85 and 85.',
    'Steady: 90 changes in the 180 days to 2025-06-30, and 90 in the 180 before.',
  ];
  expect(await page.locator('.overview').textContent()).toContain(whole);
  expect(await page.locator('.masthead').textContent()).toContain('History to 2025-06-30');
  await select(page, 'past/0.txt');
  const verdict = await page.locator('.verdict').textContent();
  expect(verdict).toBe(own);
  const { stdout } = repo.cli(['explain', 'past/0.txt']);
  expect(stdout.replace(/\s+/g, ' ')).toContain(verdict);
  expect(stdout).toMatch(/2025-Q2 .*\(to 2025-06-30\)/);
});

browserTest('sorting by trend keeps each label together', async () => {
  const page = await open();
  for (const name of ['Trend', 'Show more files']) await page.getByRole('button', { name, exact: true }).click();
  const labels = (await page.locator('tbody .trend').allTextContents()).map((text) => text.replace(/^\W+/, ''));
  expect(labels.filter((label, at) => label !== labels[at - 1])).toEqual(['heating', 'new', 'quiet', 'cooling']);
});

browserTest('a number that its definition does not explain has its reason beside it', async () => {
  const page = await open();
  await select(page, LOCK);
  expect(await page.locator('tbody td').first().textContent()).toBe('0 (lockfile)');
  expect((await page.locator('.facts dd').allTextContents()).slice(0, 2)).toEqual(['0.00', '20']);
  expect(await page.locator('.why').textContent()).toContain('A lockfile scores 0 however often it changes');
  for (const part of ['#details', '#packages', '#hidden'])
    expect(await page.locator(part).textContent()).toContain('with more commits can be the weaker');
  expect(repo.cli(['explain', LOCK]).stdout).toMatch(/Score 0\.00.*A lockfile scores 0.*can be the weaker/s);
});

browserTest('every incident of a file can be reached, also those that the artifact lacks', async () => {
  const page = await open();
  await select(page, 'pay.txt');
  const shown = await page.locator('#details .evidence, #details .events li').allTextContents();
  expect(shown.map((text) => /fault (\d)/.exec(text)[1]).join('')).toBe('76543210');
});
