import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { reasonsMarkdown, sentence } from '../../src/editor/markdown.js';
import { webPageOf } from '../../src/model/web-page.js';
import { denying } from '../support/artifacts.js';
import { projectRoot } from '../support/folders.js';
import { Repo } from '../support/repo.js';
import { CHECKOUT, editArtifact, minedShop, WEBHOOK } from '../support/shop.js';

const ARTIFACT = '.agents/workspace.json';
const SARIF_SCHEMA = join(projectRoot, 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const NO_CI = { GITHUB_SERVER_URL: '', CI_PROJECT_URL: '' };
const NEW_LINE = 'const orderId = 1;';

/** A branch whose only edit is line 4 of the checkout. */
function halfChanged(repo = minedShop()) {
  repo.git('remote', 'add', 'origin', 'https://me:secret@example.com/team/shop.git');
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit('Rename a field', { [CHECKOUT]: repo.read(CHECKOUT).split('\n').with(3, NEW_LINE).join('\n') });
  return repo;
}

const check = (repo, format, ...flags) =>
  repo.cli(['check', '--base', 'main', '--format', format, ...flags], { env: NO_CI });

function expectValidSarif(log) {
  // The schema is written in draft 4, but uses nothing whose meaning has changed since.
  const { $schema, id, ...schema } = JSON.parse(readFileSync(SARIF_SCHEMA, 'utf8'));
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  expect(validate(log) || validate.errors).toBe(true);
  expect(validate({ ...log, version: '2' })).toBe(false);
}

/** So many changed files, each of which is denied for a partner of its own. */
function manyDenials(count, claim = 'it broke') {
  const names = Array.from({ length: count }, (_, index) => [`src/file-${index}.ts`, `src/partner-${index}.ts`]);
  const manuals = names.map(([file, partner]) => denying(file, partner, [claim]).manual);
  const all = (key) => manuals.flatMap((manual) => manual[key]);
  const manual = { fragileFiles: all('fragileFiles'), coChangePatterns: all('coChangePatterns') };
  const repo = Repo.create().write({ [ARTIFACT]: { ...denying('a', 'b'), manual } });
  repo.commit('Start', names.flat());
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit(
    'Change',
    names.map(([file]) => file),
  );
  return repo;
}

test('annotations, SARIF and Code Quality point at the changed line', () => {
  const repo = halfChanged();
  expect(check(repo, 'github').stdout).toMatch(new RegExp(`^::error file=${CHECKOUT},line=4,`));
  expect(check(repo, 'gitlab').json()).toEqual([
    {
      description: expect.stringContaining(WEBHOOK),
      check_name: 'omitted-partner',
      fingerprint: expect.stringMatching(/^[\da-f]{32}$/),
      severity: 'blocker',
      location: { path: CHECKOUT, lines: { begin: 4 } },
    },
  ]);
  const log = check(repo, 'sarif').json();
  expectValidSarif(log);
  const [{ tool, results }] = log.runs;
  for (const { fullDescription, help } of tool.driver.rules) expect(fullDescription.text && help.text).toBeTruthy();
  expect(results).toHaveLength(1);
  const region = { startLine: 4, startColumn: 1, endLine: 4, endColumn: NEW_LINE.length + 1 };
  expect(results[0].locations[0].physicalLocation.region).toEqual(region);
  expect(results[0].relatedLocations[0].physicalLocation.artifactLocation.uri).toBe(WEBHOOK);

  repo.commit('Move it down', { [CHECKOUT]: `const first = 0;\n${repo.read(CHECKOUT)}` });
  expect(check(repo, 'sarif').json().runs[0].results[0].partialFingerprints).toEqual(results[0].partialFingerprints);
});

test('a renamed file is shown under its new name', () => {
  const repo = halfChanged();
  repo.git('mv', CHECKOUT, 'src/routes/pay.ts');
  repo.commit('Move it');
  expect(check(repo, 'github').stdout).toMatch(/^::error file=src\/routes\/pay.ts,line=4,/);
});

test('a waived finding leaves Code Quality, and stays valid SARIF', () => {
  const repo = halfChanged();
  repo.commit(`Waive\n\nWorkspace-Waiver: ${WEBHOOK} -- it reads both names`);
  expect(check(repo, 'gitlab').json()).toEqual([]);
  expectValidSarif(check(repo, 'sarif').json());
  expect(check(repo, 'markdown').stdout).toMatch(/no finding\n\n#### Waived\n\n.*`it reads both names`/);
});

test("nothing is over GitHub's limits, and what is cut is counted", () => {
  const repo = manyDenials(150, 'long '.repeat(100));
  const errors = check(repo, 'github').stdout.match(/^::error .*/gm);
  expect(errors).toHaveLength(10);
  expect(errors[9]).toContain('::141 more');
  expect(check(repo, 'sarif').json().runs[0].results).toHaveLength(150);
  const page = check(repo, 'markdown').stdout;
  expect(page.length).toBeLessThan(65_000);
  expect(page).toMatch(/150 files may have been forgotten.*\d+ more did not fit.*How to waive/s);

  const wordy = Repo.create().write({ [ARTIFACT]: denying('a', 'b', Array(30).fill('long '.repeat(100))) });
  const [line] = wordy.edit('a', 'b').cli(['check', 'a', '--format', 'github']).stdout.split('\n');
  expect(decodeURIComponent(line.split('::')[2])).toHaveLength(4096);
});

describe('markdown', () => {
  test('links the line and the commits, names the tests, and its waiver works', () => {
    const shop = editArtifact(minedShop(), ({ manual }) => {
      manual.coChangePatterns = [{ files: [WEBHOOK, 'test/payment.test.ts'] }];
    });
    shop.commit('Add a test', ['test/payment.test.ts']);
    const repo = halfChanged(shop);
    const { status, stdout } = check(repo, 'markdown');
    const page = 'https://example.com/team/shop';
    expect(status).toBe(1);
    expect(stdout).toContain(`[\`${CHECKOUT}:4\`](${page}/blob/${repo.head()}/${CHECKOUT}#L4)`);
    expect(stdout).toContain(`${page}/commit/${repo.git('rev-parse', ':/hotfix')})`);
    expect(stdout).toMatch(/Tests that usually change.*\n\n- \[`test\/payment.test.ts`\]/);
    expect(stdout).not.toContain('secret');
    repo.commit(`Waive\n\n${/^Workspace-Waiver.*/m.exec(stdout)[0].replace('<why>', 'only a log line')}`);
    expect(check(repo, 'markdown').status).toBe(0);
  });

  test('repository text stands only in code spans', () => {
    const hostile = '@team #1 `x` <img src=x> [a](https://example.com)\n# b \ue0000\ue001 www.example.com';
    const repo = Repo.create().write({ [ARTIFACT]: denying('a`@b', '<i>', [hostile]) });
    const { stdout } = repo.edit('a`@b', '<i>').cli(['check', 'a`@b', '--format', 'markdown'], { env: NO_CI });
    const links = { file: () => undefined, commit: () => undefined };
    const reasons = [
      { kind: 'removed-name', path: hostile, line: 3, text: hostile, replacement: hostile },
      { kind: 'similar-edits', path: 'a', place: hostile, count: 2, of: 3, commits: [hostile] },
      { kind: 'fragility', path: 'a', source: 'manual', text: hostile, evidence: [] },
    ];
    for (const text of [stdout, sentence(hostile), reasonsMarkdown({ reasons }, links)]) {
      expect(text).toContain('@team');
      expect(text.replace(/^```.*?^```/ms, '').replace(/`[^`\n]+`/g, '')).not.toMatch(/[@`[]|#1|<i|www|^# /m);
    }
  });

  test.each([
    ['git@example.com:a/b.git', 'https://example.com/a/b'],
    ['ssh://git@example.com:2222/a/b/c.git', 'https://example.com/a/b/c'],
    ['http://token@example.com:8080/a/b/', 'http://example.com:8080/a/b'],
    ['../shop', undefined],
    ['C:\\shop', undefined],
    ['file:///srv/shop.git', undefined],
  ])('the page of %s', (remote, page) => expect(webPageOf(remote)).toBe(page));
});

test('the text lists related files only when asked', () => {
  const repo = halfChanged();
  const { stdout } = check(repo, 'text', '--related');
  expect(stdout).toMatch(new RegExp(`Worth a look\n  ${WEBHOOK}\n    .*changed together`));
  expect(check(repo, 'text').stdout).not.toContain('Worth a look');
});
