// Nothing that a checkout says may make us read or show an ignored file, git's own files or anything outside.
import { rmSync, symlinkSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkWorkTree } from '../src/editor/outcome.js';
import { entryAt, readEntry, readInWorkTree } from '../src/git/work-tree.js';
import { denying } from './support/artifacts.js';
import { temporaryFolder } from './support/folders.js';
import { Repo } from './support/repo.js';

const [ARTIFACT, SETTINGS] = ['.agents/workspace.json', '.agents/workspace-miner.json'];
const SECRET = 'hunter2';
const BLOCK = `<!-- workspace-miner:begin a -->\n${SECRET}\n<!-- workspace-miner:end a -->\n`;

/** A repository with the same private text in an ignored file, in git's folder and outside. */
function withPrivate(text = SECRET) {
  const repo = Repo.create();
  repo.commit('Start', {
    '.gitignore': '.env\n',
    'a.js': 'a\n',
    'docs/note.md': 'A note',
    [ARTIFACT]: denying('a.js', 'b.js'),
  });
  const outside = new Repo(temporaryFolder()).write({ file: text });
  repo.write({ '.env': text, '.git/private': text });
  return { repo, outside, targets: ['.env', '.git/private', relative(repo.root, outside.path('file'))] };
}

function link(repo, path, target) {
  rmSync(repo.path(path), { recursive: true, force: true });
  symlinkSync(relative(dirname(repo.path(path)), repo.path(target)), repo.path(path));
}

function startSession(repo) {
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', source: 'startup', cwd: repo.root });
  return repo.cli(['hook', 'claude'], { input });
}

describe('the reader', () => {
  const read = (repo, path, namedBy) => readInWorkTree(repo.root, path, 100, 'BAD_FILE', namedBy)?.toString();

  test('refuses what is private, whether it is named or lies behind a link at any level', () => {
    const { repo, targets } = withPrivate();
    for (const [index, problem] of [/ignored by git/, /git's own files/, /outside the work tree/].entries()) {
      const target = targets[index];
      link(repo, 'file', target);
      link(repo, 'chain', 'file');
      link(repo, 'folder', dirname(target) === '.' ? 'docs' : dirname(target));
      repo.write({ 'docs/.env': SECRET });
      expect(() => read(repo, target, SETTINGS)).toThrow(problem);
      for (const path of ['file', 'chain', `folder/${target.split('/').at(-1)}`]) {
        expect(() => read(repo, path)).toThrow(problem);
      }
    }
  });

  test('reads what git shows, in a submodule too, and an ignored file under a fixed name', () => {
    const [{ repo }, shared] = [withPrivate(), Repo.create()];
    shared.commit('Start', { 'note.md': 'Shared' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', shared.root, 'shared');
    link(repo, 'linked', 'docs');
    repo.commit('Link', { [SETTINGS]: {} });
    expect(read(repo, 'linked/note.md')).toBe('A note');
    expect(read(repo, 'shared/note.md', SETTINGS)).toBe('Shared');
    expect(read(repo, 'absent', SETTINGS)).toBeUndefined();
    expect(read(repo, '.env')).toBe(SECRET);
  });

  test('a branch gains nothing by taking a file out of .gitignore', () => {
    const { repo } = withPrivate();
    link(repo, 'file', '.env');
    repo.write({ [SETTINGS]: {}, '.gitignore': '' });
    expect([read(repo, 'file'), read(repo, '.env', SETTINGS)]).toEqual([SECRET, SECRET]);
    repo.git('add', 'file', SETTINGS);
    expect(() => read(repo, 'file')).toThrow(/not tracked.*git add/);
    expect(() => read(repo, '.env', SETTINGS)).toThrow(/not tracked/);
  });

  test('a name is no pattern, and a loop of links is refused', () => {
    const { repo } = withPrivate();
    repo.write({ '.git/info/exclude': '\\*.js\n', '*.js': SECRET });
    expect(() => read(repo, '*.js', SETTINGS)).toThrow(/ignored/);
    symlinkSync('loop', repo.path('loop'));
    expect(() => read(repo, 'loop')).toThrow(/loop of symbolic links/);
  });

  test('a changed path is read as git would store it', () => {
    const { repo, targets } = withPrivate();
    link(repo, 'file', '.env');
    link(repo, 'linked', 'docs');
    expect(readEntry(repo.root, 'file', 100).toString()).toBe('.env');
    expect(readEntry(repo.root, 'docs/note.md', 2)).toBe('too large');
    for (const path of ['linked/note.md', ...targets.slice(1)]) expect(entryAt(repo.root, path)).toBeUndefined();
  });
});

test.each([
  ['the frame', '.agents/frame.md', { frame: true }, startSession],
  ['the settings', SETTINGS, {}, (repo) => repo.cli(['check'])],
  ['the incident export', '.agents/incidents.csv', {}, (repo) => repo.cli(['generate'])],
  ["a client's configuration", '.mcp.json', {}, (repo) => repo.cli(['install', 'claude', '--dry-run'])],
  ...['check', 'validate', 'generate --force', 'explain a.js', 'promote --all', 'graph', 'init', 'doctor'].map(
    (command) => [`the artifact, for ${command}`, ARTIFACT, {}, (repo) => repo.cli(command.split(' '))],
  ),
])('a link does not make a private file %s', (_, path, settings, run) => {
  const text = JSON.stringify({ [SECRET]: SECRET });
  const { repo } = withPrivate(text);
  link(repo.write({ [SETTINGS]: settings }), path, '.env');
  repo.commit('Link');
  const { stdout, stderr } = run(repo);
  expect(stdout + stderr).toContain('leads to .env, which is ignored by git');
  expect(stdout + stderr).not.toContain(SECRET);
  expect(repo.read('.env')).toBe(text);
});

test.each([
  ['frame', SECRET, { frame: '.env' }, startSession],
  [
    'incidentsFile',
    `id,date,paths\n${SECRET},2025-01-07,a.js\n`,
    { incidentsFile: '.env' },
    (repo) => repo.cli(['generate', '--dry-run']),
  ],
  ['sync', BLOCK, { sync: [{ block: 'a', source: '.env', targets: ['docs/note.md'] }] }, (repo) => repo.cli(['sync'])],
])('"%s" cannot name an ignored file', (_, text, settings, run) => {
  const { repo } = withPrivate(text);
  repo.commit('Name it', { [SETTINGS]: settings });
  const { stdout, stderr } = run(repo);
  expect(stdout + stderr).toContain('.env is ignored by git');
  expect(stdout + stderr + repo.read('docs/note.md')).not.toContain(SECRET);
});

test('sync leaves a private target alone until the user allows it', () => {
  const { repo, outside, targets } = withPrivate(BLOCK);
  const sync = [{ block: 'a', source: 'AGENTS.md', targets }];
  repo.commit('Sync', { [SETTINGS]: { sync }, 'AGENTS.md': BLOCK.replace(SECRET, 'Ours') });
  const statuses = (...flags) =>
    repo
      .cli(['sync', '--json', '--force', ...flags])
      .json()
      .targets.map(({ status }) => status);
  expect(statuses()).toEqual(['unchecked', 'unchecked', 'unchecked']);
  expect([repo.read('.env'), repo.read('.git/private'), outside.read('file')]).toEqual([BLOCK, BLOCK, BLOCK]);
  expect(statuses('--allow', '.env', outside.root)).toEqual(['updated', 'unchecked', 'updated']);
});

test('a generator does not run in a linked folder outside', () => {
  const { repo, outside } = withPrivate();
  symlinkSync(outside.root, repo.path('out'));
  repo.write({ [SETTINGS]: { generators: [{ name: 'a', command: 'rm file', cwd: 'out', outputs: ['a.js'] }] } });
  expect(repo.cli(['drift']).stderr).toContain('runs outside the work tree');
  expect(outside.exists('file')).toBe(true);
});

test('the files of a folder that has become a link are deleted, and neither check nor verify reads through it', () => {
  const repo = Repo.create();
  const defining = (name) => `export function ${name}(argv) {\n  return argv.slice(2);\n}\n`;
  repo.commit('Start', {
    'lib/args.js': defining('parseArgs'),
    'main.js': "import { parseArgs } from './lib/args.js';\nparseArgs([]);\n",
  });
  repo.cli(['generate']);
  const evidence = [SECRET, 'parseArgs'].map((output) => ({
    claim: 'a',
    command: 'git grep -e function -- :(top)lib',
    output,
  }));
  repo.commit('Mine', {
    [ARTIFACT]: {
      ...JSON.parse(repo.read(ARTIFACT)),
      manual: { fragileFiles: [{ path: 'main.js', reason: 'a', evidence }] },
    },
  });
  const outside = new Repo(temporaryFolder()).write({ 'args.js': defining(SECRET) });
  link(repo, 'lib', relative(repo.root, outside.root));
  const result = repo.cli(['check', '--json']);
  expect(result.json().assessments).toContainEqual(expect.objectContaining({ path: 'lib/args.js' }));
  expect(result.stdout).not.toContain(SECRET);
  expect(repo.cli(['verify', 'main.js']).stdout).toContain('1 reproduced, 1 not reproduced');
});

test('the editor does not measure the lines of a private file that the artifact names', async () => {
  const { repo } = withPrivate();
  const widthOf = async (partner) => {
    repo.commit('Pair', { [ARTIFACT]: denying('a.js', partner) });
    const { shown } = await checkWorkTree(repo.edit('a.js'));
    return shown.find(({ finding }) => finding.partner === partner).partner.end;
  };
  expect([await widthOf('docs/note.md'), await widthOf('.env')]).toEqual([6, 0]);
});

test('.mailmap and .gitattributes are not read through a link', () => {
  const { repo } = withPrivate(`${SECRET} <author@example.com>\n`);
  repo.write({ '.git/private': '*.js linguist-generated\n' });
  link(repo, '.mailmap', '.env');
  link(repo, '.gitattributes', '.git/private');
  repo.commit('Link', ['a.js']);
  const { mined, people } = repo.cli(['explain', 'a.js', '--json']).json();
  expect([mined.role, people.authors[0].name]).toEqual(['production', 'Test Author']);
});
