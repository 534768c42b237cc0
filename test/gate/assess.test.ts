import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assessChange, partnersOf, validateWorkspace } from '../../src/gate/index.js';
import { denying, foreign, fragileFile, mined, minedFile, REVERT } from '../support/artifacts.js';
import { projectRoot } from '../support/folders.js';

const strong = (path, more = {}) => ({ path, strength: 0.95, count: 12, ...more });
const weak = (path) => ({ path, strength: 0.05, count: 2 });
const first = (workspace, paths, options) => assessChange(workspace, paths, options).assessments[0];

describe('mined evidence', () => {
  const index = { a: fragileFile([strong('b'), weak('c')]), b: minedFile(), c: minedFile({ partners: [strong('b')] }) };
  const workspace = mined(index);

  test('the fixture is a valid artifact', () => {
    expect(validateWorkspace(workspace).errors).toEqual([]);
  });

  test('a fragile file without its strong partner is denied, and weak partners are not named', () => {
    expect(first(workspace, ['a'])).toMatchObject({ action: 'deny', tier: 'OBSERVED', missingPartners: ['b'] });
    expect(first(workspace, ['a']).message).toContain('12 of its 12 commits');
  });

  test('with the partner it is only noted', () => {
    expect(first(workspace, ['a', 'b'])).toMatchObject({ action: 'annotate', missingPartners: [] });
  });

  test('a file that is not fragile is never denied', () => {
    expect(first(workspace, ['c'])).toMatchObject({ action: 'warn', tier: null, missingPartners: ['b'] });
  });

  test('co-change is directed, and no finding is not approval', () => {
    expect(first(workspace, ['b'])).toMatchObject({ action: 'none', message: expect.stringContaining('not approval') });
  });

  test('a tooling pair never denies', () => {
    expect(first(mined({ ...index, a: fragileFile([strong('b', { tooling: true })]) }), ['a']).action).toBe('warn');
  });

  test('a partner that no longer exists is never demanded', () => {
    expect(first(workspace, ['a'], { exists: () => false }).missingPartners).toEqual([]);
    expect(first(mined({ a: index.a }), ['a']).missingPartners).toEqual([]);
    expect(first(mined({ a: index.a }, { history: { allFilesIndexed: false } }), ['a']).action).toBe('deny');
  });

  test('old evidence does not keep a file fragile, whatever its score', () => {
    const later = mined(index, { history: { fragileSince: '2025-03-03' } });
    expect(first(later, ['a'])).toMatchObject({ action: 'warn', fragile: false });
  });

  test('evidence is dated, also when its claim is not', () => {
    const undated = mined({ a: minedFile({ revertCount: 1, evidence: [{ ...REVERT, claim: 'reverted' }, REVERT] }) });
    expect(first(undated, ['a']).evidence.map(({ claim }) => claim)).toEqual([REVERT.claim, REVERT.claim]);
  });

  test('a silenced pair raises nothing, in either order', () => {
    expect(first(workspace, ['a'], { silence: [['./b', 'a']] }).missingPartners).toEqual([]);
    expect(first(mined(index, { history: { settings: { silence: [['a', 'b']] } } }), ['a']).action).toBe('annotate');
    expect(first(workspace, ['a'], { silence: [['a', 'c']] }).action).toBe('deny');
  });

  test.each(['a', 'b'])('a waiver of %s keeps the finding in view', (path) => {
    const assessment = first(workspace, ['a'], { waivers: [{ path, reason: 'a comment' }] });
    expect(assessment).toMatchObject({ action: 'annotate', waived: 'a comment', missingPartners: ['b'] });
  });

  test('waiving one partner leaves the others demanded', () => {
    const two = mined({ ...index, a: fragileFile([strong('b'), strong('c')]) });
    expect(first(two, ['a'], { waivers: [{ path: 'b', reason: 'a comment' }] }).action).toBe('deny');
  });

  test('partners come strongest first, and a pair in manual before all', () => {
    expect(partnersOf(workspace, './a').map(({ path }) => path)).toEqual(['b', 'c']);
    const pinned = mined(index, { manual: { coChangePatterns: [['a', 'c']] } });
    expect(partnersOf(pinned, 'a')).toMatchObject([{ path: 'c', source: 'manual', count: 2 }, { path: 'b' }]);
    expect(partnersOf(workspace, '../a')).toEqual([]);
  });

  test('a file of the same name elsewhere is another file', () => {
    expect(assessChange(workspace, ['node_modules/x/a']).action).toBe('none');
    expect(assessChange(workspace, ['a', 'vendor/b']).action).toBe('deny');
  });

  test('paths outside the repository are reported, and stand in for nothing', () => {
    const result = assessChange(workspace, ['/repo/a', '/other/b', '../../b'], { root: '/repo', cwd: '/repo/src' });
    expect(result).toMatchObject({ action: 'deny', outside: ['/other/b', '../../b'] });
  });

  test('names of object properties are ordinary paths', () => {
    expect(assessChange(workspace, ['__proto__', 'constructor', 'toString']).action).toBe('none');
    expect(first(mined({ ['__proto__']: index.a, b: index.b }), ['__proto__']).action).toBe('deny');
  });

  test('a string in place of a list is refused', () => {
    expect(() => assessChange(workspace, 'a')).toThrow(/not an array/);
  });
});

describe('manual', () => {
  const fragileFiles = [{ path: 'a', evidence: ['an outage'] }];

  test.each([
    ['objects', [{ files: ['a', 'b'], note: 'together' }]],
    ['arrays', [['a', 'b']]],
    ['a map', { a: ['b'] }],
    ['a map from the partner', { b: ['a'] }],
    ['a list of maps', [{ a: ['b'] }]],
    ['other spellings', [['./a', '.\\b']]],
  ])('patterns as %s are symmetric', (_, coChangePatterns) => {
    const workspace = foreign({ fragileFiles, coChangePatterns });
    expect(first(workspace, ['a'])).toMatchObject({ action: 'deny', missingPartners: ['b'] });
    expect(first(workspace, ['b'])).toMatchObject({ action: 'warn', missingPartners: ['a'] });
  });

  test('partners in a map are not partners of each other', () => {
    expect(first(foreign({ coChangePatterns: { a: ['b', 'c'] } }), ['b']).missingPartners).toEqual(['a']);
  });

  test.each([
    ['a', 'ASSERTED', 'annotate'],
    [{ path: 'a', reason: 'hard', score: 9 }, 'ASSERTED', 'annotate'],
    [{ path: 'a', tier: 'VERIFIED', confidence: 1 }, 'ASSERTED', 'annotate'],
    [{ path: 'a', evidence: ['', ' ', {}, null] }, 'ASSERTED', 'annotate'],
    [{ path: 'a', evidence: 'an outage' }, 'OBSERVED', 'warn'],
    [
      { path: '.\\a', evidence: [{ claim: 'c', command: 'git log', output: 'o', tier: 'VERIFIED' }] },
      'OBSERVED',
      'warn',
    ],
  ])('the entry %j is %s', (entry, tier, action) => {
    expect(first(foreign({ fragileFiles: [entry] }), ['a'])).toMatchObject({ tier, action });
  });

  test('a stored verification is not believed', () => {
    const workspace = denying('a', 'b', [{ claim: 'c', verification: { status: 'reproduced' } }]);
    expect(first(workspace, ['a']).evidence).toEqual([{ source: 'manual', claim: 'c' }]);
  });

  test('an assertion alone does not deny', () => {
    expect(first(denying('a', 'b', []), ['a'])).toMatchObject({ action: 'warn', tier: 'ASSERTED' });
  });

  test('a pair in manual denies with mined evidence, and a copied record appears once', () => {
    const { claim, command, output } = REVERT;
    const manual = {
      fragileFiles: [{ path: 'a', evidence: [{ claim, command, output }] }],
      coChangePatterns: [['a', 'b']],
    };
    const assessment = first(mined({ a: fragileFile(), b: minedFile() }, { manual }), ['a']);
    expect(assessment).toMatchObject({ action: 'deny', evidence: [{ source: 'mined' }] });
  });

  test('control characters do not reach the message', () => {
    const { message } = first(foreign({ fragileFiles: [{ path: 'a', reason: 'x\n\x1b[2J' }] }), ['a']);
    expect(message).toContain('x\\n\\u{1b}[2J');
  });
});

describe('other producers', () => {
  const pair = (files, rate, occurrences) => ({ files, rate, occurrences, generated: false });
  const record = { changeCount: 30, revertCount: 9, revertRate: 0.3, fragilityScore: 0.9, excluded: false };
  const workspace = foreign(
    {},
    {
      specVersion: '0.4',
      fileIndex: { scored: { fragility: 0.9 }, calm: { fragility: 0.69 } },
      coChange: [pair(['a', 'b'], 1, 40), pair(['a', 'once'], 1, 1), pair(['a', 'never'], 0, 0)],
      fragility: [
        { ...record, file: 'a' },
        { ...record, file: 'lock', excluded: true },
      ],
    },
  );

  test('a score is only an assertion', () => {
    const actions = assessChange(workspace, ['scored', 'calm', 'lock']).assessments.map(({ action }) => action);
    expect(actions).toEqual(['annotate', 'none', 'none']);
  });

  test('their pairs warn in both directions', () => {
    expect(first(workspace, ['a'])).toMatchObject({ action: 'warn', missingPartners: ['b'] });
    expect(first(workspace, ['b'])).toMatchObject({ action: 'warn', missingPartners: ['a'] });
  });

  const sample = join(projectRoot, '../shared/standard-0.5/examples/populated-v0.4.json');
  test.skipIf(!existsSync(sample))("the standard's sample (skipped without ../shared/standard-0.5)", () => {
    const populated = JSON.parse(readFileSync(sample, 'utf8'));
    expect(first(populated, ['apps/cli/src/commands/check.ts']).missingPartners).toEqual([
      'apps/cli/src/commands/interactive.ts',
    ]);
    expect(first(populated, ['apps/api/src/auth.ts']).tier).toBe('ASSERTED');
  });
});

describe('properties', () => {
  const NAMES = ['a', 'b', 'src/c', 'src/d e', 'é/f'];
  const name = fc.constantFrom(...NAMES);
  const partner = fc.record({
    path: name,
    strength: fc.integer({ min: 0, max: 100 }).map((n) => n / 100),
    count: fc.integer({ min: 1, max: 12 }),
  });
  const file = fc
    .tuple(fc.boolean(), fc.uniqueArray(partner, { selector: ({ path }) => path }))
    .map(([fragile, partners]) => (fragile ? fragileFile(partners) : minedFile({ partners })));
  const workspaces = fc
    .tuple(
      fc.record(Object.fromEntries(NAMES.map((path) => [path, file]))),
      fc.subarray(NAMES),
      fc.array(fc.subarray(NAMES), { maxLength: 2 }),
    )
    .map(([index, fragileFiles, coChangePatterns]) => mined(index, { manual: { fragileFiles, coChangePatterns } }));
  const changes = fc.shuffledSubarray(NAMES, { minLength: 1 });
  const holds = (check) => fc.assert(fc.property(workspaces, changes, check), { seed: 3, numRuns: 300 });
  const sorted = ({ assessments }) => assessments.toSorted((a, b) => (a.path < b.path ? -1 : 1));

  test('order, repetition and spelling of the paths do not matter, and the artifact is not altered', () => {
    holds((workspace, paths) => {
      const before = JSON.stringify(workspace);
      const respelt = [...paths.toReversed().map((path) => `x\\..\\${path}`), ...paths.map((path) => `/repo/${path}`)];
      expect(sorted(assessChange(workspace, respelt, { root: '/repo' }))).toEqual(
        sorted(assessChange(workspace, paths)),
      );
      expect(JSON.stringify(workspace)).toBe(before);
    });
  });

  test('a denial has evidence and names a partner that the change omits', () => {
    let denials = 0;
    holds((workspace, paths) => {
      for (const { action, path, evidence, missingPartners, message } of assessChange(workspace, paths).assessments) {
        expect(message).not.toMatch(/safe/i);
        expect(missingPartners.filter((missing) => paths.includes(missing))).toEqual([]);
        if (action !== 'deny') continue;
        denials++;
        expect(evidence).not.toEqual([]);
        expect(message).toContain(missingPartners[0]);
        expect(partnersOf(workspace, path).map((other) => other.path)).toEqual(expect.arrayContaining(missingPartners));
      }
    });
    expect(denials).toBeGreaterThan(0);
  });

  test('a change to every file, or one that is wholly waived, is never denied', () => {
    holds((workspace, paths) => {
      const waivers = paths.map((path) => ({ path, reason: 'agreed' }));
      expect(assessChange(workspace, NAMES).action).not.toBe('deny');
      expect(['annotate', 'none']).toContain(assessChange(workspace, paths, { waivers }).action);
    });
  });

  test('any JSON in manual is read without a crash', () => {
    const value = fc.oneof(
      fc.jsonValue(),
      fc.array(fc.record({ path: name, files: fc.jsonValue(), evidence: fc.jsonValue() })),
    );
    const property = fc.property(value, value, (fragileFiles, coChangePatterns) => {
      expect(assessChange(foreign({ fragileFiles, coChangePatterns }), NAMES).assessments).toHaveLength(NAMES.length);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});
