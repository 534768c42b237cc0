import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { planChange } from '../../src/index.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { addCommand, COOKIES, client, REGISTRY, RETRY, RETRY_TASK } from './client.js';

const shared = client();
const plan = (task, { root } = shared, options = {}) => planChange({ repo: root, task, ...options });
const pathsOf = (entries) => entries.map(({ path }) => path);
const reasonOf = (entry, kind) => entry.reasons.find((reason) => reason.kind === kind);

describe('the files', () => {
  test('come with their function and with reasons to check, and without tests', async () => {
    const { files, confident } = await plan(RETRY_TASK);
    expect([files[0].path, confident]).toEqual([RETRY, true]);
    expect(reasonOf(files[0], 'function')).toMatchObject({ name: 'retryRequest', line: 5 });
    expect(reasonOf(files[0], 'words').text).toBe('its text has "timeout"');
    const [commit] = reasonOf(files[0], 'similar-changes').commits;
    expect(shared.git('show', '--name-only', commit)).toContain(RETRY);
    expect(pathsOf(files).filter((path) => path.startsWith('test/'))).toEqual([]);
    expect(files.map(({ score }) => score)).toEqual(files.map(({ score }) => score).sort((a, b) => b - a));
  });

  test.each([
    ['a name', 'parseCookieJar drops the last pair', COOKIES, 'defines'],
    ['a name in words', 'parse the cookie jar lazily', COOKIES, 'function'],
    ['a Windows path', 'tidy up src\\ui\\spinner.js', 'src/ui/spinner.js', 'named'],
    ['a module', 'tools.report gives nothing', 'tools/report.py', 'named'],
    ['a message', 'It stops\n\nError: a negative budget makes no sense', RETRY, 'excerpt'],
    ['another alphabet', 'berechneGröße rundet falsch', 'src/größe.js', 'defines'],
    ['a trace of Node', 'It crashes\n    at Object.f (/home/me/app/src/net/cookies.js:2:9)', COOKIES, 'stack-frame'],
    ['a trace of Python', 'Boom\n  File "C:\\app\\tools\\report.py", line 2, in f', 'tools/report.py', 'stack-frame'],
    ['only words of past commits', 'the backoff cap is too low', RETRY, 'similar-changes'],
  ])('are found by %s', async (_, task, path, kind) => {
    const { files } = await plan(task);
    const found = files.slice(0, kind === 'similar-changes' ? 2 : 1).find((file) => file.path === path);
    expect(found.reasons.map((reason) => reason.kind)).toContain(kind);
  });

  test("do not include a namesake of another package's frame", async () => {
    const { files } = await plan('The banner crashes\n    at f (/app/node_modules/other/lib/cookies.js:2:9)');
    expect(files.filter((file) => reasonOf(file, 'stack-frame'))).toEqual([]);
  });

  test.each(['quantum zebras', 'fix the function of quantum zebras', '???'])('are none for "%s"', async (task) => {
    const { files, companions, precedents, confident } = await plan(task);
    expect({ files, companions, precedents, confident }).toEqual({
      files: [],
      companions: [],
      precedents: [],
      confident: false,
    });
  });

  test.each(['thanks', 'go on', 'run the tests', 'retry', 'spin the zebras around Jupiter moons'])(
    'are not confident for "%s"',
    async (task) => expect((await plan(task)).confident).toBe(false),
  );

  test('are at most ten, and leave out what the settings exclude', async () => {
    const repo = Repo.create();
    const names = Array.from({ length: 14 }, (_, at) => [`${at < 2 ? 'a' : 'b'}/widget${at}.js`, 'gadget widget\n']);
    repo.commit('Start', { ...Object.fromEntries(names), '.agents/workspace-miner.json': { exclude: ['a/**'] } });
    const paths = pathsOf((await plan('gadget widget', repo)).files);
    expect(paths.map((path) => path[0])).toEqual(Array(10).fill('b'));
  });
});

describe('the companions', () => {
  test('are the test, the note and the page that came with the first file', async () => {
    const { companions } = await plan('retryRequest ignores timeoutMs');
    expect(companions.map(({ path, reasons }) => [path, reasons[0].kind])).toEqual([
      ['test/retry.test.js', 'test'],
      ['CHANGELOG.md', 'note'],
      ['docs/networking.md', 'co-change'],
    ]);
    expect(companions[0].reasons[0].text).toMatch(/^6 of the last 6 changes to retry\.js came with a test \(/);
  });

  test('are the test of the same name where there is no habit, and nothing for a file that changes alone', async () => {
    expect(pathsOf((await plan('the spinner skips frames')).companions)).toEqual(['test/spinner.test.js']);
    expect((await plan('drawBanner has the wrong colour')).companions).toEqual([]);
  });

  test('are the registry of a new file, a folder of fragments, and a generated file with its command', async () => {
    const repo = client();
    for (const name of ['head', 'post', 'put', 'patch', 'options', 'trace']) addCommand(repo, name);
    const generators = [{ name: 'types', command: 'make types', outputs: ['types/jar.d.ts'] }];
    repo.commit('Register the generator', { '.agents/workspace-miner.json': { generators } });
    for (let at = 0; at < 6; at++) repo.commit(`Change ${at}`, [COOKIES, 'types/jar.d.ts', `.changeset/note-${at}.md`]);

    const adding = await plan('add a download command', repo);
    expect(pathsOf([adding.files[0], ...adding.companions])).toContain(REGISTRY);
    const { companions } = await plan('parseCookieJar splits the header wrongly', repo);
    expect(companions).toMatchObject([
      { path: '.changeset/', reasons: [{ kind: 'note' }] },
      { path: 'types/jar.d.ts', reasons: [{ kind: 'generated', command: 'make types' }] },
    ]);
    expect(repo.cli(['plan', 'parseCookieJar splits the header wrongly']).stdout).toMatch(
      /a new file in \.changeset\/: .*its generator is "make types"/s,
    );
  });
});

describe('a plan', () => {
  test('knows nothing after its revision, whatever the cache and the artifact hold', async () => {
    const repo = client();
    const [rev, before] = [repo.head(), await plan(RETRY_TASK, repo)];
    const later = repo.commit('Retries ignore the timeout', {
      [RETRY]: '// gone\n',
      'src/timeout.js': 'retries timeout',
    });
    repo.git('revert', '--no-edit', later);
    repo.cli(['generate']);
    const now = await plan(RETRY_TASK, repo);
    expect([now.precedents.map(({ commit }) => commit), reasonOf(now.files[0], 'fragile').text]).toEqual([
      expect.arrayContaining([later]),
      expect.stringContaining('1 revert'),
    ]);
    expect(await plan(RETRY_TASK, repo, { rev })).toEqual(before);
    repo.git('checkout', '-q', rev);
    expect(await plan(RETRY_TASK, repo)).toEqual(before);
    rmSync(repo.path('.git/workspace-miner'), { recursive: true });
    expect(await plan(RETRY_TASK, repo)).toEqual(before);
  });

  test('quotes no line of a file, stores no word of the task, and reads nothing that is not committed', async () => {
    const repo = client();
    const outside = new Repo(temporaryFolder()).write({ 'secret.js': 'function xylophoneKey() {}' });
    symlinkSync(outside.path('secret.js'), repo.path('src/link.js'));
    repo.commit('Link', { '.gitignore': 'private.js\n', 'private.js': 'function xylophoneKey() {}' });
    expect((await plan('xylophoneKey', repo)).files).toEqual([]);
    expect(JSON.stringify(await plan('the password in retryRequest, xylophone', repo))).not.toContain('hunter2');
    const cache = repo.path('.git/workspace-miner/cache');
    const stored = readdirSync(cache).map((name) => readFileSync(`${cache}/${name}`, 'latin1'));
    expect([stored.join().includes('Polish the banner'), stored.join().includes('xylophone')]).toEqual([true, false]);
  });

  test('says what it lacks: history, a first commit, the rest of a shallow clone, a sound artifact', async () => {
    const repo = Repo.create();
    expect(await plan('cookies', repo)).toMatchObject({ files: [], notes: [expect.stringContaining('no commit')] });
    repo.commit('Start', { 'cookies.js': 'jar', '.agents/workspace.json': '{' });
    expect(await plan('cookies', repo)).toMatchObject({
      files: [{ path: 'cookies.js' }],
      notes: [expect.stringContaining('rests mostly on the tree'), expect.stringContaining('fragile is unknown')],
    });
    const shallow = new Repo(temporaryFolder());
    shallow.git('clone', '-q', '--depth=2', `file://${shared.root}`, '.');
    const { files, notes } = await plan(RETRY_TASK, shallow);
    expect([files[0].path, notes.join()]).toEqual([RETRY, expect.stringContaining('shallow clone')]);
  });

  test('works in a bare repository, and ends when it is cancelled', async () => {
    const bare = new Repo(temporaryFolder());
    bare.git('clone', '-q', '--bare', shared.root, '.');
    expect((await plan(RETRY_TASK, bare)).files[0].path).toBe(RETRY);
    await expect(plan(RETRY_TASK, shared, { signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
  });

  test.each([
    ['', /is empty/],
    ['\ufeff \r\n', /is empty/],
    [undefined, /is empty/],
    ['é'.repeat(32 * 1024 + 1), /over 64 KB/],
  ])('refuses a task that is empty or too long (%#)', async (task, message) => {
    await expect(plan(task)).rejects.toMatchObject({ code: 'BAD_ARGUMENT', message: expect.stringMatching(message) });
  });
});
