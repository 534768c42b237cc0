import { expect, test } from 'vitest';
import { markdownSummary } from '../../src/generate/summary-markdown.js';
import { fileRecord, sampleSections } from '../support/sections.js';

const workspace = (generated) => ({ manual: {}, ...sampleSections(generated) });
const pair = (...files) => ({ files, rate: 0.9, occurrences: 9, generated: false });
const fragile = (claim) => fileRecord({ revertCount: 1, evidence: [{ kind: 'revert', date: '2025-01-15', claim }] });

test('only what changed is listed', () => {
  const before = workspace({
    fileIndex: { old: fragile('x'), same: fragile('x') },
    coChange: [pair('a', 'b'), pair('c', 'd')],
  });
  const after = workspace({
    fileIndex: { new: fragile('2025-01-15 revert'), same: fragile('x') },
    coChange: [pair('b', 'a'), pair('e', 'f')],
  });
  expect(markdownSummary(before, after).trim().split('\n\n').slice(2)).toEqual([
    '### Newly fragile files (1)',
    '- `new`: 1 revert in 10 changes; `2025-01-15 revert`',
    '### No longer listed as fragile (1)',
    '- `old`',
    '### Pairs gained (1)',
    '- `e` and `f`: 9 shared commits',
    '### Pairs lost (1)',
    '- `c` and `d`: 9 shared commits',
  ]);
  expect(markdownSummary(after, after)).toContain('have not changed');
});

test('moved thresholds and rules for new files are listed', () => {
  const rule = (glob) => ({ glob, partner: 'index.ts', strength: 0.7, count: 9, of: 10, commits: [] });
  const before = workspace({ newFileRules: [rule('old/*'), rule('same/*')] });
  const history = { ...before.generated.history, gate: { warn: 0.45, deny: 0.6, calibrated: true } };
  const after = workspace({ history, newFileRules: [rule('same/*'), rule('new/*')] });
  expect(markdownSummary(before, after).trim().split('\n\n').slice(2)).toEqual([
    '### Thresholds and policy moved (1)',
    '- Warns from a strength of: `0.45`, where it was `0.4`',
    '### Rules for new files gained (1)',
    '- a new `new/*` calls for `index.ts`: 9 of 10 changes',
    '### Rules for new files lost (1)',
    '- a new `old/*` calls for `index.ts`: 9 of 10 changes',
  ]);
});

test('repository text stays inside code spans', () => {
  const text = '`@team\n\n# [x](https://example.com) <img> ``closes #1\\';
  const next = workspace({ fileIndex: { [text]: fragile(text) }, coChange: [pair(text, 'b')], warnings: [text] });
  const summary = markdownSummary(undefined, next);
  expect(summary.match(/@team/g)).toHaveLength(4);
  expect(summary.replace(/`[^`\n]+`/g, '')).not.toMatch(/[`@<[]|closes/);
});

test('the largest summary fits a pull request', () => {
  const large = (letter) => {
    const names = Array.from({ length: 500 }, (_, index) => `${index}${letter.repeat(1000)}`);
    const fileIndex = Object.fromEntries(names.map((name) => [name, fragile(name)]));
    const newFileRules = names.map((name) => ({ glob: name, partner: name, count: 1, of: 1 }));
    const coChange = names.map((name) => pair(name, `${name}2`));
    return workspace({ fileIndex, coChange, newFileRules, warnings: names });
  };
  const summary = markdownSummary(large('a'), large('b'));
  expect(summary).toContain('and 485 more');
  expect(summary.length).toBeLessThan(65_536);
});
