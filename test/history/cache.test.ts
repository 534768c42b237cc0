import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { cloneOf, mined } from '../support/mining.js';
import { buildHistory, randomSteps } from '../support/random-history.js';
import { Repo } from '../support/repo.js';
import { contentOf, scriptedRepo } from '../support/scripted.js';
import { shopHistory } from '../support/shop.js';

const CACHE = '.git/workspace-miner/cache';
const SETTINGS = [
  {},
  { incidentPatterns: ['fault'] },
  { exclude: ['lib'] },
  { maxCommitFiles: 2 },
  { bots: ['Test Author'] },
];

/** Mines with the cache and without, expects the same bytes, and returns how many commits the cached run read. */
async function readWithCache(repo, options = {}) {
  let read = 0;
  const onProgress = (progress) => {
    read = progress.read;
  };
  const cached = await mined(repo, { cache: undefined, onProgress, ...options });
  expect(JSON.stringify(cached)).toBe(JSON.stringify(await mined(repo, { ...options, cache: false })));
  return read;
}

test('cached and uncached runs give the same bytes through random commits, merges, renames, reverts, rewrites and settings', async () => {
  const move = fc.record({
    to: fc.nat(999),
    kind: fc.constantFrom('switch', 'switch', 'commit', 'rename', 'revert', 'amend', 'prune', 'rev', 'settings'),
    engine: fc.constantFrom('git', 'git', 'embedded'),
  });
  let spared = 0;
  const property = fc.asyncProperty(
    randomSteps,
    fc.array(move, { minLength: 6, maxLength: 6 }),
    async (steps, moves) => {
      const repo = scriptedRepo(buildHistory(steps).commits);
      for (const [index, oid] of repo.oids.entries()) repo.write({ [`.git/refs/keep/${index}`]: `${oid}\n` });
      for (const { to, kind, engine } of moves) {
        const oid = repo.oids[to % repo.oids.length];
        if (kind === 'switch' || kind === 'prune') repo.git('update-ref', 'HEAD', oid);
        if (kind === 'prune') repo.git('-c', 'gc.reflogExpireUnreachable=now', 'gc', '-q', '--prune=now');
        if (/commit|rename|revert|amend/.test(kind)) repo.git('reset', '-q', '--hard');
        if (kind === 'commit') repo.commit('hotfix: more', ['a.js', 'new.js']);
        if (kind === 'rename' || kind === 'revert')
          repo.commit('Begin', { [`first${to}.js`]: contentOf(`file ${to}`) + repo.time });
        if (kind === 'rename') repo.git('mv', '-f', `first${to}.js`, `second${to}.js`);
        if (kind === 'rename') repo.commit('Move it');
        if (kind === 'revert') repo.git('revert', '--no-edit', 'HEAD');
        if (kind === 'amend') repo.git('commit', '-q', '--amend', '--allow-empty', '-m', 'Revert "Change"');
        if (kind === 'settings') repo.write({ '.agents/workspace-miner.json': SETTINGS[to % SETTINGS.length] });
        const rev = kind === 'rev' ? oid : 'HEAD';
        spared += Number(repo.git('rev-list', '--count', rev)) - (await readWithCache(repo, { rev, engine }));
      }
    },
  );
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 10) });
  expect(spared).toBeGreaterThan(200);
});

test('only new commits are read, also after a rewrite whose old commits are gone', async () => {
  const repo = shopHistory();
  expect(await readWithCache(repo)).toBe(15);
  expect(await readWithCache(repo)).toBe(0);
  repo.commit('One more', ['a.js']);
  expect(await readWithCache(repo)).toBe(1);
  expect(await readWithCache(repo, { rev: 'HEAD~4' })).toBe(0);
  repo.git('reset', '-q', '--hard', 'HEAD~3');
  repo.commit('Instead', ['b.js']);
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
  expect(await readWithCache(repo)).toBe(1);
});

test('a changed incident export is seen though no commit is new', async () => {
  const repo = shopHistory();
  await readWithCache(repo);
  repo.write({ '.agents/incidents.csv': `id,date,title,commit\nINC-1,2025-01-20,Empty list,${repo.head()}\n` });
  expect(await readWithCache(repo)).toBe(0);
  expect((await mined(repo, { cache: undefined })).fileIndex['src/catalog.ts'].incidentCount).toBe(1);
});

test('deepening a clone, and refusing a shallow one, stay right', async () => {
  const clone = cloneOf(shopHistory(), '--depth=3');
  await readWithCache(clone, { allowShallow: true });
  await expect(mined(clone, { cache: undefined })).rejects.toMatchObject({ code: 'SHALLOW_CLONE' });
  clone.git('fetch', '-q', '--deepen=4');
  expect(await readWithCache(clone, { allowShallow: true })).toBe(7);
  clone.git('fetch', '-q', '--unshallow');
  expect(await readWithCache(clone)).toBe(15);
});

test('blobs that arrive later are used', async () => {
  const repo = scriptedRepo([{ files: { a: contentOf('a') } }, { files: { a: null, b: `${contentOf('a')}more\n` } }]);
  const clone = cloneOf(repo, '--filter=blob:none');
  await readWithCache(clone);
  expect(await readWithCache(clone)).toBe(0);
  clone.git('show', 'HEAD~1:a');
  await readWithCache(clone);
  expect((await mined(clone, { cache: undefined })).fileIndex.b.changeCount).toBe(2);
});

test.each([
  [
    'a flipped byte',
    (file) =>
      writeFileSync(
        file,
        readFileSync(file).map((byte, at, all) => (at === all.length >> 1 ? ~byte : byte)),
      ),
  ],
  ['a cut', (file) => truncateSync(file, statSync(file).size >> 1)],
  ['nothing', (file) => truncateSync(file)],
])('a cache with %s in it is read past and mended', async (_, damage) => {
  const repo = shopHistory();
  await readWithCache(repo);
  for (const name of readdirSync(repo.path(CACHE))) damage(join(repo.path(CACHE), name));
  expect(await readWithCache(repo)).toBe(15);
  expect(await readWithCache(repo)).toBe(0);
});

test('--cache-dir moves it, --no-cache skips it, and one that cannot be written only earns a note', () => {
  const repo = shopHistory();
  const folder = temporaryFolder();
  const run = (...flags) => repo.cli(['generate', '--json', ...flags]).json();
  expect([run('--no-cache').read, run('--cache-dir', folder).read, run('--cache-dir', folder).read]).toEqual([
    15, 15, 0,
  ]);
  expect(repo.exists(CACHE)).toBe(false);
  expect(run('--cache-dir', repo.path('README.md/cache'))).toMatchObject({
    state: 'current',
    notes: [expect.stringContaining('cache')],
  });
});

test("--cache-dir overwrites nothing in a folder of the user's, and an empty one means the default", () => {
  const repo = shopHistory().write({ 'build/result': 'mine', 'build/commits': 'mine' });
  expect(repo.cli(['generate', '--cache-dir', 'build']).status).toBe(0);
  expect([repo.read('build/result'), repo.read('build/commits')]).toEqual(['mine', 'mine']);
  expect(repo.cli(['generate', '--cache-dir', '']).status).toBe(0);
  expect(repo.git('status', '--porcelain')).toBe('?? .agents/\n?? build/');
  expect(repo.exists(CACHE)).toBe(true);
});

test('worktrees that share it at the same moment each get their own result', async () => {
  const repo = shopHistory();
  const trees = [1, 2, 3].map((back) => {
    const tree = new Repo(join(temporaryFolder(), 'tree'));
    repo.git('worktree', 'add', '-q', '--detach', tree.root, `HEAD~${back}`);
    return tree;
  });
  const runs = await Promise.all(trees.map(({ root }) => startCli(root, ['generate', '--json']).done));
  expect(runs.map((run) => run.json().history.commits.total)).toEqual([14, 13, 12]);
  for (const tree of trees) expect(tree.cli(['generate', '--check', '--no-cache']).status).toBe(0);
  await readWithCache(repo);
});
