import { chmodSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { openVerifier } from '../../src/check/verify/verify.js';
import { locateWorkTree } from '../../src/git/locate.js';
import { touchCommand } from '../../src/workspace/evidence-command.js';
import { denying } from '../support/artifacts.js';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

const ODD_NAMES = ['a b.ts', '[id].ts', '-dash', "it's;$(x).ts", 'café\u00a0.ts'];

function history() {
  const repo = Repo.create();
  const first = repo.commit('Add checkout', ['src/checkout.ts', 'src/webhook.ts', ...ODD_NAMES]);
  repo.commit('Record evidence', {
    '.agents/workspace.json': denying('a', 'b', [{ claim: 'c', output: 'self-proof' }]),
  });
  const revert = repo.commit('revert the rounding', ['src/checkout.ts']);
  return { repo, first, revert };
}

async function outcome(repo, command, output, limits) {
  const verifier = await openVerifier(locateWorkTree(repo.root), '.agents', limits);
  const [{ verification }] = await verifier([{ source: 'manual', claim: 'a claim', command, output }]);
  return verification;
}

const { repo, first, revert } = history();

describe('reproduces', () => {
  test.each(['src/checkout.ts', ...ODD_NAMES])('the mined spelling for %s', async (path) => {
    expect(await outcome(repo, touchCommand(first, path), first)).toEqual({ status: 'reproduced' });
  });

  test.each([
    ['git log --oneline --grep revert -- ../src/checkout.ts', 'revert the rounding'],
    ['  git  log -1 --format=%an%x20<%ae> :/rounding ', 'Test Author <author@example.com>\r\n'],
    ['git log -n 5 -i --grep=REVERT --since 2020-01-01 --date=short --pretty=format:%ad:%s', '2025-01-09:revert'],
    ['git log -Sline --follow --name-status -- :/src/webhook.ts', 'A\tsrc/webhook.ts'],
    ['git show --stat HEAD', 'src/checkout.ts'],
    ['git show HEAD:src/webhook.ts', 'line 2 of'],
    ['git diff --name-only HEAD~1 HEAD', 'src/checkout.ts'],
    ['git diff HEAD^..main -- :(top)src', '+line 8 of src/checkout.ts'],
    ['git rev-list --count HEAD', '3'],
    ['git rev-parse --is-inside-work-tree', 'true'],
    ['git grep -n -e webhook HEAD -- ../src', 'line 2 of'],
  ])('%s', async (command, output) => {
    expect(await outcome(repo, command, output)).toEqual({ status: 'reproduced' });
  });
});

describe('does not reproduce', () => {
  test('a commit that did not touch the file, or that is not here', async () => {
    expect(await outcome(repo, touchCommand(revert, 'src/webhook.ts'), revert)).toEqual({
      status: 'not-reproduced',
      detail: 'it printed nothing',
    });
    const absent = '1'.repeat(40);
    expect((await outcome(repo, touchCommand(absent, 'a'), absent)).detail).toContain('bad object');
  });

  test('a command written for a shell at the root, and says why', async () => {
    const { status, detail } = await outcome(repo, "git log --oneline --grep 'revert' -- src/checkout.ts", revert);
    expect(status).toBe('not-reproduced');
    expect(detail).toMatch(/quotes.*:\(top\)/);
  });

  test.each([
    ['git grep self-proof', 'self-proof'],
    ['git show HEAD:./workspace.json', 'self-proof'],
    ['git log', 'e'],
  ])('%s with the output %s, which it would find whatever happened', async (command, output) => {
    expect((await outcome(repo, command, output)).status).toBe('not-reproduced');
  });

  test('past the limits of output and time', async () => {
    expect((await outcome(repo, 'git log', 'Add checkout', { seconds: 60, bytes: 50 })).detail).toContain('50 bytes');
    expect((await outcome(repo, 'git log', 'Add checkout', { seconds: 0, bytes: 5000 })).detail).toContain('0 seconds');
  });
});

describe('refuses', () => {
  const COMMANDS = {
    writes: [
      'git log --output=written',
      'git log --output written',
      'git show --outp=written',
      'git diff HEAD~1 HEAD --output=written',
      'git log -- --output=written',
      'git status',
      'git checkout HEAD~1',
      'git config user.name x',
      'git log > written',
    ],
    'runs a program': [
      'touch written',
      './git log',
      'git',
      'git constructor',
      'git -c core.pager=false log',
      'git --exec-path=. log',
      'git log; touch written',
      'git log | tee written',
      'git log $(touch written)',
      'git log -p --ext-diff',
      'git show --textconv HEAD:src/checkout.ts',
      'git log --show-signature',
      'git log --format=%G?',
      'git log --format=%H%GG',
      'git log --pretty=myalias',
      'git log --remerge-diff',
      'git log --help',
      'git grep -Otouch line',
      'git grep -nOtouch line',
      'git grep --open-files-in-pager=touch line',
      'git diff',
      'git diff HEAD',
      'git diff HEAD^{/a..b}',
      'git diff HEAD -- ../src',
      'git log HEAD\0',
    ],
    'reads outside the repository': [
      'git diff ../../outside workspace.json',
      'git diff /outside workspace.json',
      'git diff --no-index a b',
      'git grep --no-index line',
      'git grep -f ../../outside',
      'git grep line -- ..\\..\\outside',
      'git log -O../../outside',
      'git log -- C:\\outside',
      'git -C .. log',
      'git --git-dir=../../outside log',
      'git blame --contents ../../outside a',
    ],
    'prints its own words': [
      'git log --format=proof',
      'git log --format=tformat:proof',
      'git log --pretty=format:%Hproof',
      'git log --format=%x70%x72%x6f%x6f%x66',
      'git log --date=format:proof',
      'git log --line-prefix=proof',
      'git rev-parse --sq-quote proof',
      'git rev-parse -- proof',
    ],
    'is too long': [`git log ${'HEAD '.repeat(1000)}`],
  };

  test.each(Object.entries(COMMANDS))('a command that %s', async (_, commands) => {
    for (const command of commands) {
      expect([command, (await outcome(repo, command, 'proof')).status]).toEqual([command, 'refused']);
    }
    expect(readdirSync(repo.path('.agents'))).toEqual(['workspace.json']);
  });

  test.each([undefined, '', ' \n', '--'])('the output %j', async (output) => {
    expect(await outcome(repo, 'git log', output)).toEqual({
      status: 'refused',
      detail: 'blank output proves nothing',
    });
  });

  test('an id that rev-parse would print back though it names nothing', async () => {
    const absent = 'ab'.repeat(20);
    expect(repo.git('rev-parse', '--verify', absent)).toBe(absent);
    expect((await outcome(repo, `git rev-parse --verify ${absent}`, absent)).status).toBe('refused');
    expect((await outcome(repo, 'git rev-parse HEAD', revert)).status).toBe('reproduced');
  });

  test('to let a value become an option', async () => {
    await outcome(repo, 'git log --grep --output=written', 'proof');
    await outcome(repo, 'git log -S --output=written', 'proof');
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

describe('configuration', () => {
  function tripwire() {
    const folder = temporaryFolder();
    const program = join(folder, 'program');
    writeFileSync(program, `#!/bin/sh\ntouch '${folder}/ran'\n`);
    chmodSync(program, 0o755);
    return { program, ran: () => existsSync(join(folder, 'ran')) };
  }

  function signHead(signed) {
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n AAAA\n -----END PGP SIGNATURE-----';
    const input = signed.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`);
    signed.git('update-ref', 'HEAD', signed.run(['hash-object', '-w', '-t', 'commit', '--stdin'], { input }));
  }

  test.each([
    ['log.showSignature', 'true', 'git log -1'],
    ['format.pretty', '%G?%s', 'git log -1'],
    ['diff.mine.textconv', undefined, 'git show HEAD'],
    ['diff.mine.command', undefined, 'git diff HEAD~1 HEAD'],
    ['diff.external', undefined, 'git diff HEAD~1 HEAD'],
  ])('%s starts no program', async (key, value, command) => {
    const { repo: configured } = history();
    const { program, ran } = tripwire();
    signHead(configured);
    configured.write({ '.gitattributes': '* diff=mine\n' });
    for (const name of ['gpg.program', 'core.pager', 'pager.log']) configured.git('config', name, program);
    configured.git('config', key, value ?? program);
    const output = command.includes('log') ? 'the rounding' : '+line 8';
    expect((await outcome(configured, command, output)).status).toBe('reproduced');
    expect(ran()).toBe(false);
    configured.git(...command.split(' ').slice(1));
    expect(ran()).toBe(true);
  });

  test('a repository committed inside .agents/ is not the one that answers', async () => {
    const { repo: nested } = history();
    nested.git('init', '-q', '--bare', '.agents');
    expect((await outcome(nested, 'git log --oneline', 'Add checkout')).status).toBe('reproduced');
  });
});

describe('the command', () => {
  const mixed = history().repo;
  beforeAll(() => {
    const evidence = [
      { claim: 'true', command: touchCommand(revert, 'src/checkout.ts'), output: revert },
      { claim: 'false', command: touchCommand(revert, 'src/webhook.ts'), output: revert },
      { claim: 'harmful', command: 'rm -r ../src', output: 'gone' },
      'an outage',
    ];
    const artifact = denying('src/checkout.ts', 'src/webhook.ts', evidence);
    artifact.manual.fragileFiles.push({ path: 'a b.ts', evidence: evidence.slice(1, 2) });
    mixed.write({ '.agents/workspace.json': artifact });
  });

  test('reports each record, and exits 1 when one fails', () => {
    const result = mixed.cli(['verify', 'src', '--json']);
    expect(result.status).toBe(1);
    expect(result.json()).toMatchObject({ reproduced: 1, notReproduced: 1, refused: 1, withoutCommand: 1 });
    expect(mixed.cli(['verify']).stdout).toContain('src/checkout.ts: refused (only git is run)');
  });

  test('says when there is nothing to re-run, and refuses a misspelt path', () => {
    expect(mixed.cli(['verify', 'src/webhook.ts'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No evi/),
    });
    expect(mixed.cli(['verify', 'src/webhok.ts']).status).toBe(2);
  });

  test('damaged waivers stop check, but not verify, which has no use for them', () => {
    const waivers = '.git/workspace-miner/waivers.json';
    mixed.write({ [waivers]: '[' });
    const statuses = ['check', 'verify'].map((command) => mixed.cli([command, 'src/webhook.ts']).status);
    mixed.write({ [waivers]: null });
    expect(statuses).toEqual([2, 0]);
  });

  test('check --verify raises the tier only with a reproduced record', () => {
    const { assessments } = mixed.cli(['check', '--verify', '--json', 'src/checkout.ts', 'a b.ts']).json();
    expect(assessments).toMatchObject([
      { action: 'deny', tier: 'VERIFIED' },
      { action: 'warn', tier: 'OBSERVED' },
    ]);
  });

  test('check does not offer a refused command for pasting', () => {
    const { stdout } = mixed.cli(['check', 'src/checkout.ts']);
    expect(stdout).toContain('harmful');
    expect(stdout).not.toContain('rm -r');
  });
});
