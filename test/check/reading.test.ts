import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { cloneOf } from '../support/mining.js';
import { check, cliText, commandLineProject } from '../support/project.js';
import { times } from '../support/scripted.js';

const project = commandLineProject();
const { options, banner } = project.state;
const NEW_OPTION = { 'src/cli.js': cliText({ options: options + 1, banner }) };
const NEW_BANNER = { 'src/cli.js': cliText({ options, banner: banner + 1 }) };
const answerOf = ({ findings, related }) => ({ findings, related });

describe('history tells one edit of a file from another', () => {
  test('an edit like those that came with the manual is warned of, with the commits', async () => {
    const { level, findings } = await check(cloneOf(project).write(NEW_OPTION));
    expect([level, findings]).toMatchObject([
      'repository',
      [{ path: 'src/cli.js', line: options + 2, partner: 'docs/options.md', action: 'warn' }],
    ]);
    const { kind, count, of, commits } = findings[0].reasons.at(-1);
    expect([kind, count, commits[0]]).toEqual([
      'similar-edits',
      of,
      project.git('log', '-1', '--format=%H', 'docs/options.md'),
    ]);
  });

  test('an edit like those that came alone is not, and the manual is only related', async () => {
    const { action, related } = await check(cloneOf(project).write(NEW_BANNER));
    expect([action, related.every(({ reasons }) => reasons.length > 0)]).toEqual(['none', true]);
    expect(related.map(({ path }) => path)).toContain('docs/options.md');
  });

  test('the score warns only when `warnThreshold` asks it to', async () => {
    const repo = cloneOf(project);
    repo.commit('Settings', { '.agents/workspace-miner.json': { warnThreshold: 0 } });
    expect((await check(repo.write(NEW_BANNER))).findings.map(({ partner }) => partner)).toContain('docs/options.md');
  });

  test('names alone cannot', async () => {
    const { workspace } = await generate({ repo: project.root, write: false });
    expect(assessChange(workspace, ['src/cli.js']).action).toBe('none');
  });

  test.each([
    [{ rules: { 'omitted-partner': 'off', 'missing-entry': 'off' } }],
    [{ exclude: ['docs'] }],
    [{ silence: [['docs/options.md', 'src/cli.js']] }],
  ])('the settings %j lift the warning', async (settings) => {
    const repo = cloneOf(project);
    repo.commit('Settings', { '.agents/workspace-miner.json': settings });
    expect((await check(repo.write(NEW_OPTION))).action).toBe('none');
  });

  test('whatever comes after it, is on another branch, or was cached from there', async () => {
    const repo = cloneOf(project);
    const commit = repo.commit('Add an option', NEW_OPTION);
    const then = answerOf(await check(cloneOf(repo), { commit }));
    expect(then.findings).toHaveLength(1);
    repo.git('checkout', '-q', '-b', 'side', 'HEAD~3');
    for (const n of times(8, Number))
      repo.commit('Beside', {
        'src/cli.js': cliText({ options: options + 2 + n, banner }),
        'lib/part1.js': `parseArgs(${n});\n`,
      });
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '-X', 'theirs', 'side');
    repo.commit('Later', { 'docs/options.md': null, 'later.md': `flagNumber${options}\n` });
    await check(repo.write({ 'src/cli.js': 'gone();\n' }));
    expect(answerOf(await check(repo, { commit }))).toEqual(then);
  });
});

describe('the cache', () => {
  test('follows HEAD, and changes no answer when it is missing or damaged', async () => {
    const repo = cloneOf(project);
    await check(repo.write(NEW_BANNER));
    repo.commit('Use the banner', { 'main.js': "import { printBanner } from './src/cli.js';\n" });
    repo.write({ 'src/cli.js': cliText({ options: options + 1, banner }).replace('printBanner', 'greet') });
    const warm = answerOf(await check(repo));
    expect(warm.findings.map(({ partner }) => partner)).toContain('main.js');
    for (const name of ['tree', 'landed', 'edits', 'syntax'])
      writeFileSync(repo.path(`.git/workspace-miner/cache/workspace-miner-${name}`), 'damaged', { flag: 'r+' });
    expect(answerOf(await check(repo))).toEqual(warm);
    rmSync(repo.path('.git/workspace-miner'), { recursive: true });
    expect(answerOf(await check(repo))).toEqual(warm);
  });

  test('says what it is doing when it is first built, and only then', () => {
    const repo = cloneOf(project);
    repo.commit('Many files', Object.fromEntries(times(600, (n) => [`data/${n}.txt`, `${n}\n`])));
    const said = () => repo.write(NEW_BANNER).cli(['check', '--mine']).stderr;
    expect([said(), said()]).toEqual([expect.stringContaining('for the first time'), '']);
  });
});

describe('what is left unread is named', () => {
  const notesOn = async (repo, options) => (await check(repo, options)).warnings.join('\n');

  test('a shallow, a blobless and a treeless clone use what they have, and fetch nothing', async () => {
    const { workspace } = await generate({ repo: project.root, write: false });
    const expected = {
      '--depth=5': 'shallow',
      '--filter=blob:none': 'partial',
      '--filter=tree:0': 'Only the artifact',
    };
    for (const [flag, note] of Object.entries(expected)) {
      const clone = cloneOf(project, flag).write(NEW_OPTION);
      const objects = clone.git('count-objects', '-v');
      expect(await notesOn(clone, { mine: false, workspace })).toContain(note);
      expect(clone.git('count-objects', '-v')).toBe(objects);
    }
  });

  test('source in a working-tree-encoding that has no mark', async () => {
    const text = Buffer.from(NEW_OPTION['src/cli.js'], 'utf16le');
    expect(await notesOn(cloneOf(project).write({ 'src/cli.js': text }))).toMatch(/UTF-16.*src\/cli\.js/);
  });

  test('a large file, a minified line and a sweep', async () => {
    expect(await notesOn(cloneOf(project).write({ 'big.js': 'a line\n'.repeat(200_000) }))).toMatch(
      /over 1,000,000 bytes.*big\.js/,
    );
    expect(await notesOn(cloneOf(project).write({ 'app.js': 'f(a);'.repeat(5000) }))).toMatch(
      /over 1,000 characters in: app\.js/,
    );
    const sweep = cloneOf(project).write(Object.fromEntries(times(2001, (n) => [`new/${n}.js`, `${n};\n`])));
    expect(await notesOn(sweep)).toMatch(/So many files change that no leftover and no missing test/);
  });

  test('a wide change is read, and its largest edits are still compared with their past', async () => {
    const others = Object.fromEntries(times(100, (n) => [`data/row${n}.txt`, `${n}\n`]));
    const { findings, warnings } = await check(cloneOf(project).write({ ...others, ...NEW_OPTION }));
    expect(findings.map(({ partner }) => partner)).toEqual(['docs/options.md']);
    expect(warnings).toEqual([expect.stringContaining('Only the 60 largest edits')]);
  });
});
