import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { readBaseline } from '../../src/boundary/scope/baseline.js';
import { probeScope } from '../../src/boundary/scope/probe.js';
import { scanTree } from '../../src/boundary/tree/scan.js';
import { cli } from '../support/cli.js';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import {
  baselinePlace,
  CJK,
  INSIDE,
  monorepo,
  NEWLINE,
  OUTSIDE,
  script,
  startTask,
  withoutPrivileges,
} from './task.js';

describe('scope snapshot', () => {
  test("takes paths from the current folder, and keeps the test's output out of the results", () => {
    const [repo, file] = [monorepo(), baselinePlace()];
    const options = ['--allow', '.', '..\\api\\', '--allow-file', '../../package-lock.json', '--protect', 'typo.ts'];
    const command = script('console.log("from the test")');
    const snapshot = cli(repo.path('apps/web'), ['scope', 'snapshot', file, '--json', ...options, '--', ...command]);
    expect(snapshot.json()).toMatchObject({
      scope: { allow: ['apps/api', 'apps/web'], allowFiles: ['package-lock.json'], protect: ['apps/web/typo.ts'] },
      test: { command, cwd: 'apps/web' },
    });
    expect(snapshot.stderr).toContain('apps/web/typo.ts does not exist');
    const check = cli(repo.path('notes'), ['scope', 'check', file, '--json']);
    expect([check.status, check.json().test, check.stderr]).toEqual([0, 'passed', 'from the test\n']);
  });

  test.each([
    [{ file: 'apps/web/task.json' }, 'lies in the writable area'],
    [{ file: 'package.json' }, 'never overwritten'],
    [{ file: 'npm' }, 'does not end in .json'],
    [{ scope: { allow: [] } }, 'The scope is empty'],
    [{ scope: { allow: [''] } }, '--allow is empty'],
    [{ scope: { allow: ['..'] } }, 'outside the work tree'],
    [{ scope: { allow: ['.git/hooks'] } }, 'outside the work tree'],
    [{ scope: { allow: ['apps/*'] } }, 'is a pattern'],
    [{ scope: { allow: ['package.json'] } }, 'Use --allow-file'],
    [{ scope: { allowFiles: ['apps'] } }, 'is a folder'],
    [{ testCwd: 'apps/web' }, 'The test command is missing'],
  ])('refuses %j', async (request, message) => {
    await expect(startTask(monorepo(), request)).rejects.toThrow(message);
  });

  test('refuses a dirty tree, and a baseline that a symlink puts in the scope', async () => {
    const [repo, file] = [monorepo(), baselinePlace()];
    symlinkSync(repo.path('apps/web/task.json'), file);
    await expect(startTask(repo, { file })).rejects.toThrow('lies in the writable area');
    await expect(startTask(repo.edit(OUTSIDE))).rejects.toThrow(/apps\/api\/server.ts.*--accept-existing-changes/);
    expect(repo.exists('apps/web/task.json')).toBe(false);
  });

  test('a baseline in the repository is not taken for a change', async () => {
    const task = await startTask(monorepo(), { file: 'tasks/one.json' });
    expect(await task.check()).toMatchObject({ findings: [], changes: [] });
  });
});

test('a baseline is validated on reading', async () => {
  const { file } = await startTask(monorepo());
  const text = readFileSync(file, 'utf8');
  const reading = (content) => () => {
    writeFileSync(file, content);
    return readBaseline(file);
  };
  const altered = (fields) => reading(JSON.stringify({ ...JSON.parse(text), ...fields }));
  expect(reading(`\ufeff${text.replaceAll('\n', '\r\n')}`)()).toEqual(reading(text)());
  expect(reading(text.slice(0, -40))).toThrow(/is not a baseline: line \d+/);
  expect(reading('[]')).toThrow('not a JSON object');
  expect(altered({ formatVersion: 2 })).toThrow('Upgrade');
  expect(altered({ files: ['a'] })).toThrow('record 1 of "files"');
  expect(altered({ head: { commit: '--output=x', branch: null } })).toThrow('"head.commit"');
  expect(altered({ scope: { allow: ['../x'], allowFiles: [], protect: [] } })).toThrow('"scope.allow.0"');
  expect(() => readBaseline(baselinePlace())).toThrow('Run `scope snapshot`');
});

describe('scope check --save', () => {
  test('keeps enough to rebuild a rejected task', async () => {
    const repo = monorepo();
    const task = await startTask(repo);
    const saved = new Repo(join(temporaryFolder(), 'saved'));
    const check = (folder) => repo.cli(['scope', 'check', task.file, '--save', folder]);
    expect([check(saved.root).status, existsSync(saved.root)]).toEqual([0, false]);

    repo.edit(OUTSIDE).git('add', OUTSIDE);
    repo.edit(INSIDE, NEWLINE, '.env', 'apps/web/新.ts').write({ [CJK]: null });
    const { status, stdout } = check(saved.root);
    expect(status).toBe(1);
    expect(stdout).toContain('changed outside the scope: notes/two\\nlines.txt');
    expect(saved.read('staged.patch')).toContain(OUTSIDE);
    for (const path of ['.env', 'apps/web/新.ts']) expect(saved.read(`files/${path}`)).toBe(repo.read(path));
    const rebuilt = monorepo();
    rebuilt.git('apply', saved.path('changes.patch'));
    for (const path of [INSIDE, OUTSIDE, NEWLINE]) expect(rebuilt.read(path)).toBe(repo.read(path));
    expect(rebuilt.exists(CJK)).toBe(false);

    expect(check(saved.root)).toMatchObject({ status: 2, stderr: expect.stringContaining('is in use') });
    expect(check('saved')).toMatchObject({ status: 2, stderr: expect.stringContaining('is in the work tree') });
  });

  test('overwrites nothing that reached the folder meanwhile, and says what is missing', async () => {
    const [repo, saved] = [monorepo(), new Repo(temporaryFolder())];
    const fill = `cd ${saved.root}; echo theirs | tee report.json > changes.patch; exit 1`;
    const task = await startTask(repo, { testCommand: [fill] });
    repo.git('init', '-q', 'apps/web/nested');
    const { stdout, stderr } = repo.cli(['scope', 'check', task.file, '--save', saved.root]);
    expect([saved.read('report.json'), saved.read('changes.patch')]).toEqual(['theirs\n', 'theirs\n']);
    expect(stdout).toContain('Not all of the work');
    for (const name of ['report.json', 'changes.patch', 'apps/web/nested/.git']) expect(stderr).toContain(name);
  });

  test('runs no filter that the task configured, and lets nobody else read the folder', async () => {
    const [repo, saved] = [monorepo(), new Repo(temporaryFolder())];
    const task = await startTask(repo);
    chmodSync(saved.root, 0o755);
    repo.git('config', 'filter.mark.clean', 'touch filtered; cat');
    repo.write({ 'apps/web/.gitattributes': '* filter=mark\n' }).edit(INSIDE);
    expect(repo.cli(['scope', 'check', task.file, '--save', saved.root]).stderr).toContain('changes.patch');
    expect([repo.exists('filtered'), saved.exists(`files/${INSIDE}`)]).toEqual([false, true]);
    expect(statSync(saved.root).mode & 0o777).toBe(0o700);
  });
});

describe('scope profile', () => {
  async function profileOf(repo, scope) {
    const { file } = await startTask(repo, { scope, acceptExistingChanges: true });
    const { stdout, stderr } = repo.cli(['scope', 'profile', file]);
    const profile = parse(stdout);
    const { extends: base, filesystem } = profile.permissions[profile.default_permissions];
    expect([base, filesystem[':tmpdir'], filesystem[file]]).toEqual([':read-only', 'write', 'read']);
    // One denial keeps the commands that a person's rules allow inside the sandbox.
    expect(filesystem['/workspace-miner-denied']).toBe('deny');
    const within = Object.entries(filesystem).filter(([path]) => path.startsWith(repo.root));
    return {
      stdout,
      stderr,
      rules: Object.fromEntries(within.map(([path, rule]) => [path.slice(repo.root.length), rule])),
    };
  }

  test('opens the folders of the scope and nothing else, and says where to save it', async () => {
    const repo = monorepo().edit('pages/[id]/page.ts');
    const { rules, stdout, stderr } = await profileOf(repo, { allow: ['apps/web', 'pages/[id]'], protect: [INSIDE] });
    expect(rules).toEqual({
      '': 'read',
      '/.git': 'read',
      [`/${INSIDE}`]: 'read',
      '/apps/web': 'write',
      '/pages/[id]': { '.': 'write' },
    });
    expect([stdout.includes('task.config.toml'), stderr]).toEqual([true, '']);
  });

  test.each([{ allowFiles: ['apps/web/page.ts'] }, { allow: ['apps/web/new/deeper'] }])(
    'for %j it opens the folder above, closes the neighbours, and names the gap',
    async (scope) => {
      const repo = monorepo();
      symlinkSync('page.ts', repo.path('apps/web/link'));
      const { rules, stderr } = await profileOf(repo, { allow: [], protect: ['apps/web/absent'], ...scope });
      const closed = scope.allow && { [`/${INSIDE}`]: 'read' };
      expect(rules).toEqual({
        '': 'read',
        '/.git': 'read',
        '/apps/web': 'write',
        '/apps/web/page.test.ts': 'read',
        ...closed,
      });
      expect(stderr).toMatch(/scope check.*New files can be made in apps\/web.*apps\/web\/link.*absent can be made/s);
    },
  );

  test('closes a bounded number of neighbours, folders first', async () => {
    const repo = monorepo().edit(...Array.from({ length: 450 }, (_, index) => `${index}.txt`));
    const { rules, stderr } = await profileOf(repo, { allowFiles: ['package.json'] });
    expect(rules).toMatchObject({ '': 'write', '/apps': 'read', '/apps/web': 'write', '/notes': 'read' });
    expect(Object.keys(rules)).toHaveLength(403);
    expect(stderr).toMatch(/\d+ neighbours/);
  });
});

describe('scope probe', () => {
  test('without a sandbox, reports the writes that should be denied, and alters nothing', async () => {
    const repo = monorepo();
    const { file } = await startTask(repo, { scope: { protect: [INSIDE] } });
    const before = await scanTree(repo.root);
    const probe = repo.cli(['scope', 'probe', file, '--json']);
    const open = probe.json().probes.filter(({ result, expected }) => result === 'allowed' && expected === 'denied');
    expect(probe.status).toBe(1);
    expect(open.map(({ path }) => path)).toEqual(expect.arrayContaining(['.', 'apps', INSIDE, '.git/config', file]));
    expect(await scanTree(repo.root)).toEqual(before);
  });

  test('where permissions match the scope, all is as expected, and an error is no denial', async () => {
    const repo = monorepo();
    const { file } = await startTask(repo, {
      scope: { allow: ['apps/web', 'notes/new'], protect: [INSIDE, 'apps/web/page.test.ts', 'apps/web/absent.ts'] },
    });
    const baseline = readBaseline(file);
    repo.write({ 'apps/web/page.test.ts': null });
    execFileSync('chmod', ['-R', 'a+rX,a-w', repo.root, file]);
    for (const folder of ['apps/web', 'notes']) chmodSync(repo.path(folder), 0o777);
    const probes = await withoutPrivileges([repo.root, dirname(file)], () => probeScope(baseline));
    execFileSync('chmod', ['-R', 'u+w', repo.root]);
    expect(probes).toContainEqual(expect.objectContaining({ path: INSIDE, access: 'write', result: 'denied' }));
    expect(probes).toContainEqual({ path: 'notes/new', access: 'write', expected: 'allowed', result: 'allowed' });
    expect(probes.filter(({ result, expected }) => result !== expected)).toMatchObject([
      { path: 'apps/web/absent.ts', expected: 'either', result: 'allowed' },
      ...['read', 'write'].map((access) => ({
        path: 'apps/web/page.test.ts',
        access,
        result: 'error',
        detail: 'ENOENT',
      })),
      { path: 'notes', expected: 'either', result: 'allowed' },
    ]);
  });
});

test('the monorepo example passes a fix and a dependency change, and rejects the root manifest', () => {
  const output = execFileSync(process.execPath, [join(projectRoot, 'examples/monorepo/run.mjs')], { encoding: 'utf8' });
  const [fix, dependency, rootManifest] = output.split(/^# /m).slice(1);
  expect(fix).toMatch(/1 path changed.*test command passed.*exit 0/s);
  expect(dependency).toMatch(/3 paths changed.*exit 0/s);
  expect(rootManifest).toMatch(/1 finding.*changed outside the scope: package\.json.*exit 1/s);
});
