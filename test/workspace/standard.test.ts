import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { platform } from 'node:process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partnersOf } from '../../src/facts/lookup.js';
import { isStoredPath } from '../../src/model/path.js';
import { validateWorkspace } from '../../src/workspace/validate.js';
import { foreign } from '../support/artifacts.js';
import { sampleSections } from '../support/sections.js';
import { standardFolder, standardValidator } from '../support/standard.js';

const read = (name) => JSON.parse(readFileSync(join(standardFolder, name), 'utf8'));
const namesIn = (folder) => readdirSync(join(standardFolder, folder)).filter((name) => name.endsWith('.json'));
const examples = () => namesIn('examples').map((name) => read(`examples/${name}`));

const CAUSES = {
  'abbreviated-basis-revision': '/generated/basisRevision must be a full commit id',
  'both-forms-zero-occurrences': '/generated/coChange/0 has both "rate" and "support"',
  'both-representations': '/generated/coChange/0 has both "rate" and "support"',
  'legacy-missing-generated': '/generated/coChange/0 has "rate", so it needs "generated"',
  'missing-basis-revision': '/generated needs "basisRevision"',
  'mixed-forms-disguised': '/generated/coChange mixes the legacy form',
  'mixed-forms': '/generated/coChange mixes the legacy form',
  'negative-support': '/generated/coChange/0/support must be >= 0',
  'neither-representation': '/generated/coChange/0 has neither "rate" nor "support"',
  'non-integer-occurrences': '/generated/coChange/0/occurrences must be integer',
  'support-exceeds-occurrences': '/generated/coChange/0/support must not exceed "occurrences"',
  'zero-denominator': '/generated/coChange/0/occurrences must be at least 1',
};

const VALUES = [
  undefined,
  null,
  true,
  -1,
  0,
  0.5,
  2,
  1.5,
  '',
  '0.4',
  'OBSERVING',
  '2026-01-31T00:00:00Z',
  '2026-02-30T00:00:00Z',
  [],
  ['a'],
  ['a', 'b'],
  [{}],
  {},
];

function containersOf(value) {
  return typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containersOf)] : [];
}

/** Every field name in the schema, so that mutations also reach the fields that no example uses. */
function fieldNames() {
  return [...new Set(containersOf(read('schema-v1.json')).flatMap((node) => Object.keys(node.properties ?? {})))];
}

function mutationsOf(documents) {
  const names = [...fieldNames(), 'unknown'];
  const parts = [fc.constantFrom(...documents), fc.nat(), fc.nat(), fc.boolean(), fc.constantFrom(...VALUES)];
  return fc.noBias(fc.tuple(...parts)).map(([original, where, which, isOwnKey, value]) => {
    const document = structuredClone(original);
    const containers = containersOf(document);
    const container = containers[where % containers.length];
    const keys = isOwnKey ? Object.keys(container) : names;
    container[keys[which % keys.length] ?? 0] = value;
    return JSON.parse(JSON.stringify(document));
  });
}

test("our model and the standard's schema accept the standard's examples", (context) => {
  const theirs = standardValidator(context);
  expect(examples().length).toBeGreaterThan(0);
  for (const example of examples()) expect([validateWorkspace(example).errors, theirs(example)]).toEqual([[], true]);
});

test("each of the standard's invalid examples fails, with its cause", (context) => {
  standardValidator(context);
  expect(namesIn('examples/invalid')).toHaveLength(Object.keys(CAUSES).length);
  for (const [name, cause] of Object.entries(CAUSES)) {
    const { errors } = validateWorkspace(read(`examples/invalid/cochange-${name}.json`));
    expect(errors.map(({ path, message }) => `${path} ${message}`).join('\n')).toContain(cause);
  }
});

test("stored paths are judged and matched as in the standard's cases", (context) => {
  standardValidator(context);
  const { cases } = read('path-identity.json');
  for (const { id, input, expect: verdict } of cases.filter(({ kind }) => kind === 'storedKey')) {
    expect([id, isStoredPath(input)]).toEqual([id, verdict === 'valid']);
  }
  const matching = cases.filter(
    ({ kind, id }) => kind === 'matching' && !(id.includes('nfc') && platform === 'darwin'),
  );
  expect(matching.length).toBeGreaterThan(0);
  for (const { id, storedKey, query, expect: verdict } of matching) {
    const pair = { files: [storedKey, 'other'], rate: 1, occurrences: 9, generated: false };
    for (const workspace of [foreign({}, { coChange: [pair] }), foreign({ coChangePatterns: [pair] })]) {
      expect([id, partnersOf(workspace, query, { root: '/repo' }).length > 0]).toEqual([id, verdict === 'match']);
    }
  }
});

test('they agree on mutations of the examples', (context) => {
  const theirs = standardValidator(context);
  const verdicts = new Set();
  const agree = (document) => {
    verdicts.add(theirs(document));
    // No schema can say that `support` is at most `occurrences`.
    const errors = validateWorkspace(document).errors.filter(({ message }) => !message.startsWith('must not exceed'));
    return (errors.length === 0) === theirs(document);
  };
  fc.assert(fc.property(mutationsOf(examples()), agree), { seed: 2, numRuns: 10_000 });
  expect(verdicts.size).toBe(2);
});

test('whatever we accept as our own, the standard accepts too', (context) => {
  const theirs = standardValidator(context);
  const ours = { manual: {}, ...sampleSections() };
  expect(validateWorkspace(ours).valid).toBe(true);
  const implies = (document) => !validateWorkspace(document).valid || theirs(document);
  fc.assert(fc.property(mutationsOf([ours]), implies), { seed: 3, numRuns: 5000 });
});
