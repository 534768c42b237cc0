import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { promote } from '../../src/check/promotable.js';
import { Lookup } from '../../src/facts/lookup.js';
import { renderWorkspace } from '../../src/workspace/render.js';
import { saveWorkspace } from '../../src/workspace/store.js';
import { cli } from '../support/cli.js';
import { Repo } from '../support/repo.js';
import { fileRecord, sampleSections } from '../support/sections.js';
import { CHECKOUT, minedShop, WEBHOOK } from '../support/shop.js';
import { standardValidator } from '../support/standard.js';
import { ARTIFACT, storeWith } from '../support/stored.js';

const PROOF = { claim: 'reverted on 2025-01-15', command: 'git log', output: 'abc' };
const FINGERPRINT = expect.stringMatching(/^[0-9a-f]{8}$/);
const partner = (path, strength, fields) => ({ path, strength, count: 9, ...fields });
const fragile = (...partners) =>
  fileRecord({ revertCount: 1, partners, evidence: [{ kind: 'revert', date: '2025-01-15', ...PROOF }] });
const fileIndex = {
  'src/pay.ts': fragile(
    partner('src/hook.ts', 0.8),
    partner('lock', 0.9, { tooling: true }),
    partner('gone.ts', 0.9),
    partner('calm.ts', 0.5),
  ),
  'src/hook.ts': fragile(partner('src/pay.ts', 0.8)),
  'calm.ts': fileRecord({ partners: [partner('src/pay.ts', 0.9)] }),
  lock: fileRecord(),
};

function repoWith(manual = '{}') {
  const repo = Repo.create().edit(...Object.keys(fileIndex));
  return repo.write({ [ARTIFACT]: renderWorkspace(sampleSections({ fileIndex }), manual) });
}

const manualOf = (repo) => JSON.parse(repo.read(ARTIFACT)).manual;

test('the evidence and only the deny-grade partners are copied, once', () => {
  const repo = repoWith();
  const { status, stdout } = cli(repo.path('src'), ['promote', 'pay.ts']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('symmetric')]);
  expect(manualOf(repo)).toEqual({
    fragileFiles: [
      {
        path: 'src/pay.ts',
        reason: expect.stringContaining('1 revert'),
        score: 0.2,
        evidence: [{ kind: 'revert', date: '2025-01-15', ...PROOF }],
        promoted: [FINGERPRINT, FINGERPRINT],
      },
    ],
    coChangePatterns: [
      { files: ['src/pay.ts', 'src/hook.ts'], note: expect.stringContaining('9 commits'), promoted: [FINGERPRINT] },
    ],
  });
  const once = repo.read(ARTIFACT);
  expect(repo.cli(['promote', 'src/pay.ts', '--json']).json()).toMatchObject({ written: false, fragileFiles: [] });
  expect(repo.read(ARTIFACT)).toBe(once);
});

test.each([
  ['marked', true],
  ['unmarked, as version 0.1.0 wrote it', false],
])('a promoted entry, %s, is shown as mined and denies, and what a person adds is theirs', async (_, isMarked) => {
  const repo = minedShop();
  await promote(repo.root, [CHECKOUT], true);
  const { status, stdout } = repo.cli(['check', CHECKOUT]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('changes; mined from history and promoted.')]);
  expect(stdout + repo.cli(['explain', CHECKOUT]).stdout).not.toContain('written by a person');

  const { manual, ...rest } = JSON.parse(repo.read(ARTIFACT));
  const [entry] = manual.fragileFiles;
  if (!isMarked) for (const item of [entry, ...manual.coChangePatterns]) delete item.promoted;
  const sources = () => {
    const lookup = new Lookup({ ...rest, manual, generated: { specVersion: '0.4' } });
    const fragility = lookup.fragility(CHECKOUT);
    return [fragility, fragility.evidence[0], fragility.evidence.at(-1), lookup.partners(WEBHOOK)[0]].map(
      ({ source }) => source,
    );
  };
  expect(sources()).toEqual(['promoted', 'promoted', 'promoted', 'promoted']);
  entry.evidence.unshift({ claim: '2026-01-01 unannounced revert of 0123456789' });
  entry.evidence.push({ claim: '2026-04-01 outage' });
  manual.coChangePatterns.unshift([WEBHOOK, CHECKOUT]);
  expect(sources()).toEqual(['promoted', isMarked ? 'manual' : 'promoted', 'manual', 'manual']);
  entry.reason = `Mind the rounding; ${entry.reason}`;
  expect(sources()[0]).toBe('manual');
});

test('the mark decides whose an entry is, whatever its words look like', async () => {
  const { fragileFiles, coChangePatterns } = await promote(repoWith().root, ['src/pay.ts'], false);
  const lookup = () => new Lookup({ manual: { fragileFiles, coChangePatterns }, generated: { specVersion: '0.4' } });
  expect(lookup().evidence('src/pay.ts')).toEqual([
    { source: 'promoted', kind: 'revert', date: '2025-01-15', ...PROOF },
  ]);
  fragileFiles[0].reason = fragileFiles[0].reason.replace('1 revert', '2 reverts');
  coChangePatterns[0].note = coChangePatterns[0].note.replace('9', '90');
  expect([lookup().fragility('src/pay.ts').source, lookup().partners('src/pay.ts')[0].source]).toEqual([
    'manual',
    'manual',
  ]);
});

test('a dry run writes nothing, and paths or --all are required', () => {
  const repo = repoWith();
  expect(repo.cli(['promote', '--all', '--dry-run']).stdout).toContain('Would add 2 fragile files and 1 pair');
  expect([repo.cli(['promote']).status, repo.cli(['promote', '--all', 'lock']).status]).toEqual([2, 2]);
  expect(manualOf(repo)).toEqual({});
});

test("the result passes the standard's schema", async (context) => {
  const isValid = standardValidator(context);
  const repo = repoWith();
  await promote(repo.root, 'all', true);
  expect(isValid(JSON.parse(repo.read(ARTIFACT)))).toBe(true);
});

test('a folder stands for its fragile files, and a calm file gives nothing', async () => {
  const { fragileFiles, coChangePatterns, skipped } = await promote(repoWith().root, ['src/', 'calm.ts'], false);
  expect([fragileFiles.map(({ path }) => path), coChangePatterns.length]).toEqual([['src/hook.ts', 'src/pay.ts'], 1]);
  expect(skipped).toEqual([{ path: 'calm.ts', reason: 'no-evidence' }]);
});

test('a silenced pair is not promoted', async () => {
  const repo = repoWith().write({ '.agents/workspace-miner.json': { silence: [['src/hook.ts', 'src/pay.ts']] } });
  expect((await promote(repo.root, 'all', true)).coChangePatterns).toEqual([]);
});

test("a person's entries are neither changed nor repeated", async () => {
  const entry = '{"path" : "./src/pay.ts","reason":"mine"}';
  const groups = '"coChangePatterns":[{"files":["src/hook.ts","lock","src/pay.ts"]}]';
  const repo = repoWith(`{"fragileFiles":[${entry}], ${groups}}`);
  const result = await promote(repo.root, 'all', true);
  expect(result.skipped).toEqual([{ path: 'src/pay.ts', reason: 'listed-without-evidence' }]);
  expect(repo.read(ARTIFACT)).toContain(
    `{"fragileFiles":[${entry}, ${JSON.stringify(result.fragileFiles[0])}], ${groups}}`,
  );
});

test.each([
  ['a misspelt path', '{}', ['src/pay.ts', 'src/pya.ts'], 'src/pya.ts is not in this repository'],
  ['a path outside', '{}', ['../x'], 'is not in this repository'],
  ['patterns kept as a map', '{"coChangePatterns": {"a": ["b"]}}', 'all', 'line 2, column 34'],
  ['a repeated list', '{"fragileFiles": [], "fragileFiles": []}', 'all', 'a second "fragileFiles"'],
  ['a broken file', '{,}', 'all', 'line 2, column 14'],
])('%s is refused, and nothing is written', async (_, manual, paths, problem) => {
  const repo = repoWith(manual);
  const before = repo.read(ARTIFACT);
  await expect(promote(repo.root, paths, true)).rejects.toThrow(problem);
  expect(repo.read(ARTIFACT)).toBe(before);
});

test('a missing artifact, and one linked outside, are refused', async () => {
  const repo = Repo.create();
  await expect(promote(repo.root, 'all', true)).rejects.toMatchObject({ code: 'ARTIFACT_MISSING' });
  mkdirSync(repo.path('.agents'));
  symlinkSync(storeWith({ file: repoWith().read(ARTIFACT) }).path('file'), repo.path(ARTIFACT));
  await expect(promote(repo.root, 'all', true)).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
});

test('promoting while another run saves loses neither', async () => {
  const repo = repoWith();
  const sections = sampleSections({ fileIndex, warnings: ['new'] });
  await Promise.all([
    promote(repo.root, ['src/pay.ts'], true),
    saveWorkspace(sections, { root: repo.root, force: false }, true),
    promote(repo.root, ['src/hook.ts'], true),
  ]);
  const { manual, generated } = JSON.parse(repo.read(ARTIFACT));
  expect([manual.fragileFiles.length, manual.coChangePatterns.length, generated.warnings]).toEqual([2, 1, ['new']]);
});
