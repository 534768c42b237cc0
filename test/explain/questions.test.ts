import { expect, test } from 'vitest';
import { trendOf } from '../../src/explain/trend.js';
import { explain } from '../../src/index.js';
import { Repo } from '../support/repo.js';
import { CART, PRICES, storeHistory, VIEW } from './store.js';

const repo = storeHistory();
const ask = (path, more = {}) => explain({ repo: repo.root, path, ...more });

test('a file has a trend by quarter, and the library gives what the command prints', async () => {
  const explanation = await ask(CART);
  expect(explanation.trend).toMatchObject({ direction: 'cooling', recent: 1, earlier: 11 });
  expect(explanation.trend.quarters.map(({ quarter, changes }) => `${quarter} ${changes}`)).toEqual([
    '2025-Q1 11',
    '2025-Q2 0',
    '2025-Q3 1',
  ]);
  expect(repo.cli(['explain', CART, '--json']).json()).toEqual(explanation);
});

test.each(['git', 'embedded'])('with %s, each function has its own changes and partners', async (engine) => {
  expect((await ask(CART, { engine })).functions.busiest).toEqual([
    { name: 'total', path: CART, changes: 6, partners: [{ path: PRICES, count: 5 }] },
    { name: 'label', path: CART, changes: 3, partners: [{ path: VIEW, count: 3 }] },
  ]);
});

test("both numbers of a pair count the same commits, which are not the bots'", async () => {
  const { mined } = await ask(CART);
  expect(mined.changeCount).toBe(12);
  expect(mined.partners[0]).toMatchObject({ path: PRICES, count: 6, of: 10 });
});

test('people are merged by .mailmap, bots are not among them, and the artifact names nobody', async () => {
  expect((await ask(CART)).people).toMatchObject({
    commits: 10,
    byAgents: 3,
    authors: [
      { name: 'First Author', commits: 5 },
      { name: 'Second Author', commits: 3 },
      { name: 'Test Author', commits: 2 },
    ],
  });
  expect(repo.cli(['generate', '--dry-run']).stdout).not.toContain('First Author');
});

test('a package is found by its name or its folder, and a folder has its busiest files', async () => {
  const byName = await ask('@store/api');
  expect(byName).toEqual(await explain({ repo: repo.path('packages'), path: './api/' }));
  expect(byName).toMatchObject({ kind: 'package', path: 'packages/api', mined: null, files: { count: 2 } });
  expect(byName.packages.partners).toEqual([{ path: 'packages/web', count: 9, through: { path: PRICES, count: 6 } }]);
  const { stdout } = repo.cli(['explain', 'packages']);
  expect(stdout).toMatch(/A folder of 5 files\.\n\nBusiest files.*\n +12 {2}packages\/api\/cart\.js {2}\(cooling\)/);
  expect(stdout).toContain(`total  in ${CART}`);
  expect((await ask('.')).path).toBe('.');
});

test('functions are followed through a rename, and a binary file says that it was not read', async () => {
  const other = Repo.create();
  const source = (step) => `function run() {\n  prepare();\n  check();\n  finish();\n  return ${step};\n}\n`;
  for (const step of [1, 2]) other.commit('Edit', { 'a.js': source(step), 'a.png': Buffer.from([0, step]) });
  other.commit('Move', { 'a.js': null, 'b.js': source(3) });
  const functions = async (path) => (await explain({ repo: other.root, path })).functions;
  expect((await functions('b.js')).busiest).toMatchObject([{ name: 'run', changes: 2 }]);
  expect(await functions('a.png')).toMatchObject({ unread: 1, busiest: [] });
});

test.each([[undefined], ['@store/none']])('the library refuses %s', async (path) => {
  await expect(ask(path)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
});

test.each([
  ['heating', [400, 300, 50, 40, 30, 20, 10, 5]],
  ['cooling', [400, 300, 290, 280, 270, 260, 250, 5]],
  ['steady', [400, 300, 290, 280, 30, 20, 10, 5]],
  ['quiet', [900, 800, 700, 600, 5]],
  ['new', [30, 20, 10, 9, 8, 7]],
  ['steady', [199, 170, 140, 110, 80, 50, 20, 0]],
])('a trend is %s for changes %j days ago', (direction, ages) => {
  const newest = Date.UTC(2025, 5) / 1000;
  const time = Float64Array.from(ages, (age) => newest - age * 86_400);
  const touched = { start: [...ages.keys(), ages.length] };
  expect(trendOf({ time, newest, touched }, [...ages.keys()]).direction).toBe(direction);
});
