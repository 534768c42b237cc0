import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changeCounts, minedByBoth, streamed } from '../support/mining.js';
import { Repo } from '../support/repo.js';
import { contentOf, scriptedRepo, times } from '../support/scripted.js';

const [A, B] = [contentOf('a'), contentOf('b')];
const history = (...commits) => scriptedRepo(commits.map((files) => ({ files })));
const many = (count, entry) => Object.fromEntries(times(count, entry));

async function renamesOf(repo) {
  const [commits, embedded] = [await streamed(repo), await streamed(repo, { engine: 'embedded' })];
  expect(embedded).toEqual(commits);
  return commits.flatMap(({ changes }) =>
    changes.filter(({ from }) => from).map(({ from, path }) => `${from} > ${path}`),
  );
}

describe('names', () => {
  test('odd ones are kept exactly', async () => {
    const names = [
      'é.js',
      'e\u0301.js',
      '文件.js',
      'a b.js',
      'a\tb',
      'a\nb',
      '[x].js',
      '-rf',
      '__proto__',
      'constructor',
      ':x',
      '7',
    ];
    const counts = await changeCounts(history(names, names));
    expect(Object.keys(counts).sort()).toEqual(names.toSorted());
    expect(Object.values(counts)).toEqual(names.map(() => 2));
  });

  test('those that are not UTF-8 are left out with a warning, and never merged', async ({ skip }) => {
    skip(process.platform !== 'linux', 'only Linux can make such names');
    const repo = Repo.create();
    for (const byte of [0xfe, 0xff])
      writeFileSync(Buffer.concat([Buffer.from(repo.path('x')), Buffer.of(byte)]), `${byte}`);
    repo.commit('Odd names', ['x\ufffd']);
    expect(await changeCounts(repo)).toEqual({ 'x\ufffd': 1 });
    expect((await minedByBoth(repo)).warnings.join()).toContain('not UTF-8');
  });

  test('a change of mode or of type is a change, and a file may become a folder', async () => {
    const repo = Repo.create();
    repo.commit('Start', ['run', 'link', 'thing']);
    chmodSync(repo.path('run'), 0o755);
    repo.write({ link: null, thing: null }).write({ 'thing/inner': A, 'thing.js': B });
    symlinkSync('run', repo.path('link'));
    repo.commit('Modes');
    expect(await changeCounts(repo)).toEqual({ link: 2, run: 2, 'thing.js': 1, 'thing/inner': 1 });
  });
});

describe('history follows to the name of today', () => {
  test.each([
    ['a plain rename', [{ a: A }, { a: null, b: A }], { b: 2 }],
    ['a rename with edits', [{ a: A }, { a: null, b: `${A}more\n` }], { b: 2 }],
    ['a rename to other line endings', [{ a: A }, { a: null, b: A.replaceAll('\n', '\r\n') }], { b: 2 }],
    ['a case-only rename', [{ readme: A }, { readme: null, README: A }], { README: 2 }],
    ['there and back', [{ a: A }, { a: null, b: A }, { b: null, a: A }], { a: 3 }],
    [
      'a moved folder',
      [
        { 'x/a': A, 'x/b': B, 'x/.keep': '' },
        { x: null, 'y/a': A, 'y/b': B, 'y/.keep': '' },
      ],
      { 'y/.keep': 2, 'y/a': 2, 'y/b': 2 },
    ],
    ['a new file under the old name', [{ a: A }, { a: null, b: A }, { a: B }], { a: 1, b: 2 }],
    ['an unrelated file after a deletion', [{ b: A }, { b: `${A}more\n` }, { b: null }, { b: B }], { b: 1 }],
    ['a deletion and an unrelated addition', [{ a: A }, { a: null, b: B }], { b: 1 }],
    ['a file put back as it was', [{ a: A }, { a: null }, { a: A }], { a: 3 }],
  ])('%s', async (_, commits, counts) => {
    expect(await changeCounts(history(...commits))).toEqual(counts);
  });

  test('a file restored by a revert keeps its history', async () => {
    const repo = Repo.create();
    repo.commit('Start', ['a.js', 'b.js']);
    repo.commit('Remove a', { 'a.js': null });
    repo.git('revert', '--no-commit', 'HEAD');
    repo.commit('Revert "Remove a"', ['a.js']);
    expect(await changeCounts(repo)).toEqual({ 'a.js': 3, 'b.js': 1 });
  });

  test('a deleted file appears nowhere', async () => {
    const repo = scriptedRepo([...times(9, () => ({ files: ['gone.js', 'kept.js'] })), { files: { 'gone.js': null } }]);
    expect(JSON.stringify(await minedByBoth(repo))).not.toContain('gone.js');
  });
});

describe('branches', () => {
  test.each([
    ['main', 'side'],
    ['side', 'main'],
  ])('a rename on %s and an edit on %s give one file', async (renamer, editor) => {
    const repo = Repo.create();
    repo.commit('Start', { 'old.js': A });
    repo.git('branch', 'side');
    repo.git('checkout', '-q', renamer);
    repo.commit('Rename', { 'old.js': null, 'new.js': A });
    repo.git('checkout', '-q', editor);
    repo.commit('Edit', ['old.js']);
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-edit', 'side');
    repo.commit('A newcomer', { 'old.js': B });
    expect(await changeCounts(repo)).toEqual({ 'new.js': 3, 'old.js': 1 });
  });

  test('a branch that edits a name sees the file that it knew, not a newer one', async () => {
    const repo = scriptedRepo([
      { files: { a: A } },
      { files: { a: null, b: A } },
      { files: { a: B } },
      { files: { a: `${A}more\n` }, parents: [0] },
      { files: { b: `${A}more\n` }, parents: [2, 3] },
    ]);
    expect(await changeCounts(repo)).toEqual({ a: 1, b: 3 });
  });

  test('an octopus and several roots count each change once', async () => {
    const repo = scriptedRepo([
      { files: { a: A } },
      { files: { b: B }, parents: [0] },
      { files: { c: 'c\n' }, parents: [0] },
      { files: { d: 'd\n' }, parents: [] },
      { files: { b: B, c: 'c\n', d: 'd\n' }, parents: [0, 1, 2, 3] },
    ]);
    expect(await changeCounts(repo)).toEqual({ a: 1, b: 1, c: 1, d: 1 });
    expect((await minedByBoth(repo)).history.commits).toMatchObject({ total: 5, used: 4, leftOut: { merges: 1 } });
  });

  test('a project merged into a folder keeps its history, and leaves its namesakes alone', async () => {
    const repo = scriptedRepo([
      { files: { Makefile: A } },
      { files: { Makefile: B }, parents: [] },
      { files: { Makefile: `${B}more\n` } },
      { files: { 'tool/Makefile': `${B}more\n` }, parents: [0, 2] },
      { files: { Makefile: `${A}more\n` } },
      { files: { Makefile: `${B}most\n` }, parents: [2] },
      { files: { 'tool/Makefile': `${B}most\n` }, parents: [4, 5] },
    ]);
    expect(await changeCounts(repo)).toEqual({ Makefile: 2, 'tool/Makefile': 3 });
  });

  test('a merge that keeps a file under both its names gives each its own changes', async () => {
    const repo = scriptedRepo([
      { files: { a: A } },
      { files: { a: null, b: A } },
      { files: { a: `${A}more\n` }, parents: [0] },
      { files: { a: `${A}more\n` }, parents: [1, 2] },
    ]);
    expect(await changeCounts(repo)).toEqual({ a: 2, b: 1 });
  });
});

describe('no rename is invented', () => {
  test.each([
    ['empty', ''],
    ['identical', A],
  ])('among %s files with unrelated names', async (_, content) => {
    const repo = history(
      many(50, (n) => [`old/a${n}`, content]),
      { old: null, ...many(50, (n) => [`new/b${n}`, content]) },
    );
    expect(await renamesOf(repo)).toEqual([]);
  });

  test('from one empty file to another', async () => {
    expect(await renamesOf(history({ 'a/.keep': '' }, { a: null, 'b/__init__.py': '' }))).toEqual([]);
  });

  test('but identical files follow their folders', async () => {
    const at = (top) => ({ [`${top}/__init__.py`]: '', [`${top}/x/__init__.py`]: '', [`${top}/y/__init__.py`]: '' });
    expect(await renamesOf(history(at('old'), { old: null, ...at('new') }))).toEqual([
      'old/__init__.py > new/__init__.py',
      'old/x/__init__.py > new/x/__init__.py',
      'old/y/__init__.py > new/y/__init__.py',
    ]);
  });

  test('thousands of additions and deletions are capped, which is disclosed, and namesakes are still compared', async () => {
    const repo = history(
      { ...many(1100, (n) => [`old/a${n}`, `old ${n}\n`]), 'old/kept.js': A },
      { old: null, ...many(1100, (n) => [`new/b${n}`, `new ${n}\n`]), 'new/kept.js': `${A}more\n` },
    );
    expect(await renamesOf(repo)).toEqual(['old/kept.js > new/kept.js']);
    expect((await minedByBoth(repo)).warnings.join()).toContain('renames may be missed');
  });
});

test('the embedded engine refuses folders nested past its limit, and asks for git', async () => {
  const repo = history([`${'d/'.repeat(2050)}f`]);
  await expect(streamed(repo, { engine: 'embedded' })).rejects.toMatchObject({ code: 'GIT_NEEDED' });
});
