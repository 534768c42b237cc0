import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, shopHistory } from '../support/shop.js';

const ARTIFACT = '.agents/workspace.json';
const SETTINGS = '.agents/workspace-miner.json';
const CHECK = '.github/workflows/workspace-check.yml';
const REGENERATE = '.github/workflows/workspace-regenerate.yml';
const EVERYTHING = ['--ci', 'github', '--agent', 'claude', 'codex'];

function repoWith(files = {}) {
  const repo = Repo.create();
  repo.commit('Start', { 'a.txt': 'a\n', ...files });
  return repo;
}

function init(repo, ...flags) {
  const { status, stdout, stderr } = repo.cli(['init', ...flags]);
  expect(status, stderr).toBe(0);
  return stdout;
}

const statusOf = (repo) => repo.git('status', '--porcelain', '--untracked-files=all');

function addAsTold(repo, stdout) {
  const [, command] = /Commit the files: (.*)/.exec(stdout);
  expect(spawnSync('sh', ['-c', command], { cwd: repo.root }).status).toBe(0);
}

test('it arms the gate, and the command that it prints stages every file', () => {
  const repo = shopHistory();
  init(repo);
  const stdout = init(repo, ...EVERYTHING);
  expect(stdout).toMatch(/^Gate: [^%\n]+`workspace-miner backtest`[^%]+\n\nNext\n {2}1\. /m);
  expect(JSON.parse(repo.read(SETTINGS))).toEqual({ formatVersion: 1 });
  expect(stdout).not.toMatch(/git add.*(?:--force|settings\.local)/);
  addAsTold(repo, stdout);
  expect(statusOf(repo).match(/^A /gm)).toHaveLength(statusOf(repo).split('\n').length);
  expect(repo.read('.claude/settings.json')).toContain('hook claude');
  repo.commit('Adopt it');
  expect(repo.edit(CHECKOUT).cli(['check']).status).toBe(1);
});

test('a second run changes nothing, before a commit and after it', () => {
  const repo = repoWith({ '.prettierrc': '{}', 'biome.json': {}, 'deno.json': {} });
  init(repo, ...EVERYTHING);
  repo.git('add', '-A');
  expect(init(repo, ...EVERYTHING)).not.toMatch(/Created|Updated/);
  expect(repo.git('diff')).toBe('');
  repo.commit('Adopt it');
  expect(init(repo, ...EVERYTHING)).not.toContain('Commit the files');
  expect(statusOf(repo)).toBe('');
});

test('a dry run names the files of a real one, and writes none', () => {
  const repo = repoWith({ '.prettierignore': 'dist\n' });
  const planned = init(repo, '--dry-run', ...EVERYTHING).match(/(?<=Would (?:create|update) )\S+/g);
  expect(statusOf(repo)).toBe('');
  expect(planned).toHaveLength(12);
  expect(init(repo, ...EVERYTHING).match(/(?<=(?:Created|Updated) )\S+/g)).toEqual(planned);
});

test.each([[[]], [['--cache-dir', 'cache']]])('a dry run with %j writes no cache either', (flags) => {
  const repo = repoWith();
  const everything = () => readdirSync(repo.root, { recursive: true }).sort();
  const before = everything();
  init(repo, '--dry-run', ...EVERYTHING, ...flags);
  expect(everything()).toEqual(before);
});

describe('what is there stays', () => {
  test('settings keep their comments, mark and line ends, and the artifact its manual', () => {
    const repo = repoWith({
      [SETTINGS]: '\ufeff{\r\n  // ours\r\n  "maxCommitFiles": 9\r\n}\r\n',
      [ARTIFACT]: { manual: { note: 'mine' } },
      [CHECK]: 'name: mine\n',
    });
    init(repo, '--ci', 'github', '--action', 'us/miner@v1');
    expect(repo.read(SETTINGS)).toBe('\ufeff{\r\n  // ours\r\n  "maxCommitFiles": 9\r\n}\r\n');
    expect(JSON.parse(repo.read(ARTIFACT)).manual).toEqual({ note: 'mine' });
    expect(repo.read(CHECK)).toBe('name: mine\n');
  });

  test.each([
    ['a broken artifact', { [ARTIFACT]: '{' }, [], 'ARTIFACT_INVALID'],
    ['broken settings', { [SETTINGS]: { maxBytes: 'x' } }, [], 'BAD_SETTINGS'],
    ['a broken formatter file', { 'biome.json': '{' }, [], 'biome.json'],
    ['a broken hooks file', { '.mcp.json': '[' }, ['--agent', 'claude'], '.mcp.json'],
    ['a source that is not one', {}, ['--ci', 'github', '--action', 'a/b@c\nrun: x'], '--action'],
    ['a password', {}, ['--ci', 'gitlab', '--package', 'https://me:pw@example.com/a.tgz'], 'password'],
    ['a token as the user', {}, ['--ci', 'gitlab', '--package', 'git+https://t0ken@example.com/a.git'], 'token'],
    ['a token in the query', {}, ['--ci', 'gitlab', '--package', 'https://example.com/a?private_token=x'], 'token'],
    ['a source with no jobs', {}, ['--action', 'a/b@c'], '--ci'],
  ])('%s stops it before anything changes', (_, files, flags, cause) => {
    const repo = repoWith({ '.prettierrc': '{}', ...files });
    expect(repo.cli(['init', ...flags])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(statusOf(repo)).toBe('');
  });

  test('a shallow clone is refused, and left clean', () => {
    const clone = new Repo(temporaryFolder());
    clone.git('clone', '-q', '--depth=1', `file://${shopHistory().root}`, '.');
    expect(clone.cli(['init']).stderr).toContain('SHALLOW_CLONE');
    expect(clone.exists('.agents')).toBe(false);
  });

  test('a file that a sparse checkout hides is not taken for absent', () => {
    const repo = repoWith({ [SETTINGS]: { maxCommitFiles: 9 } });
    repo.git('sparse-checkout', 'set', 'src');
    expect(repo.cli(['init']).stderr).toContain('sparse checkout hides');
    expect(repo.exists(SETTINGS)).toBe(false);
  });
});

test('files that git ignores are still staged', () => {
  const repo = repoWith({ '.gitignore': '.agents/\n' });
  addAsTold(repo, init(repo));
  expect(statusOf(repo)).toContain(`A  ${ARTIFACT}`);
});

describe('formatters', () => {
  const ours = `# Written by workspace-miner\n${ARTIFACT}\n${SETTINGS}\n`;

  test.each([
    [{ 'package.json': { devDependencies: { prettier: '3' } } }, ours],
    [{ '.oxfmtrc.json': {} }, ours],
    [{ '.prettierignore': 'dist' }, `dist\n\n${ours}`],
    [{ '.prettierignore': 'dist\r\n' }, `dist\n\n${ours}`.replaceAll('\n', '\r\n')],
    [{ '.prettierignore': '/.agents/\n' }, '/.agents/\n'],
    [{ 'package.json': {} }, undefined],
  ])("Prettier's ignore file beside %j", (files, expected) => {
    const repo = repoWith(files);
    init(repo);
    expect(repo.exists('.prettierignore') ? repo.read('.prettierignore') : undefined).toBe(expected);
  });

  test.each([
    '{\n\t"linter": { "enabled": false }\n}\n',
    '{\n\t"files": {\n\t\t"includes": ["**", "!dist"]\n\t}\n}\n',
    '{\n\t"formatter": { "lineWidth": 120 },\n\t"files": {\n\t\t"includes": ["**"]\n\t}\n}\n',
  ])('Biome accepts the tree, its own edited file included: %j', (config) => {
    const repo = repoWith({ 'biome.json': config });
    const format = () => spawnSync(join(projectRoot, 'node_modules/.bin/biome'), ['format'], { cwd: repo.root }).status;
    repo.cli(['generate']);
    expect(format()).toBe(1);
    init(repo);
    expect(format()).toBe(0);
  });

  test('dprint, Deno and the first Biome have lists of their own', () => {
    const repo = repoWith({
      'dprint.json': { excludes: ['x'] },
      'deno.jsonc': '{}',
      'biome.json': { files: { ignore: [] } },
    });
    init(repo);
    const [dprint, deno, biome] = ['dprint.json', 'deno.jsonc', 'biome.json'].map((name) =>
      JSON.parse(repo.read(name)),
    );
    const both = [ARTIFACT, SETTINGS];
    expect([dprint.excludes, deno.fmt.exclude, biome.files.ignore]).toEqual([['x', ...both], both, both]);
  });

  test.each([
    '["vendor" /* why */]',
    '["vendor" /** why */]',
    '[/*"old/**",*/ "vendor"]',
    '["vendor" /*/ why */, /**/]',
    '["vendor" // why\n]',
  ])('the list %j keeps its comments', (list) => {
    const repo = repoWith({ 'dprint.jsonc': `{ "excludes": ${list} }\n` });
    init(repo);
    const text = repo.read('dprint.jsonc');
    expect(parseJsonc(text).excludes).toEqual(['vendor', ARTIFACT, SETTINGS]);
    for (const comment of list.match(/\/\*.*?\*\/|\/\/.*/g)) expect(text).toContain(comment);
  });

  test("pre-commit's rewriting hooks are kept off, or the person is told how", () => {
    const name = '.pre-commit-config.yaml';
    const hooks = 'repos:\n  - repo: local\n    hooks:\n      - id: codespell\n';
    const plain = repoWith({ [name]: hooks });
    init(plain);
    expect(ARTIFACT).toMatch(new RegExp(parse(plain.read(name)).exclude));
    const own = repoWith({ [name]: `exclude: ^vendor/\n${hooks}` });
    expect(init(own)).toContain(`to "exclude" in ${name}`);
    expect(own.git('diff')).toBe('');
  });
});

describe('CI jobs', () => {
  test.each([
    [['github', '--action', 'us/miner@v1'], 'Allow GitHub Actions to create and approve pull requests'],
    [['gitlab'], 'WORKSPACE_MINER_TOKEN'],
  ])('the next steps of --ci %j name what the scheduled job needs', (flags, need) => {
    expect(init(repoWith(), '--ci', ...flags)).toContain(need);
  });

  test('a placeholder is named, and a later run fills it in', () => {
    const repo = repoWith();
    expect(init(repo, '--ci', 'github')).toContain(`marked EDIT in ${CHECK}`);
    expect(init(repo, '--ci', 'github', '--action', 'us/miner@v1')).not.toContain('EDIT');
    expect(parse(repo.read(CHECK)).jobs.check.steps.at(-1).uses).toBe('us/miner@v1');
    expect(parse(repo.read(REGENERATE)).env.WORKSPACE_MINER_PACKAGE).toBe('git+https://github.com/us/miner.git#v1');
    expect(repo.read(CHECK) + repo.read(REGENERATE)).not.toMatch(/EDIT|Copy to|invalid/);
  });

  test.each([
    [{}, []],
    [{ '.gitlab-ci.yml': 'build:\n  script: !reference [.a, script]\n' }, []],
    [{ '.gitlab-ci.yml': 'include:\n  - local: a.yml\n' }, [{ local: 'a.yml' }]],
  ])("GitLab's main file includes the jobs: %j", (files, others) => {
    const repo = repoWith(files);
    init(repo, '--ci', 'gitlab', '--package', 'https://example.com/miner.tgz');
    const { include } = parse(repo.read('.gitlab-ci.yml'), { logLevel: 'error' });
    expect(include).toEqual([{ local: '.gitlab/workspace-miner.yml' }, ...others]);
    expect(repo.read(include[0].local)).toContain('WORKSPACE_MINER_PACKAGE: https://example.com/miner.tgz\n');
  });
});
