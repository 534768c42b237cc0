import { expect, test } from 'vitest';
import { check } from '../support/project.js';
import { edited, ruleCases } from './cases.js';

const SETTINGS = '.agents/workspace-miner.json';
const history = (settings) => [
  { files: { 'pay.js': 'pay(1);\n', 'other.js': 'other(1);\n', [SETTINGS]: JSON.stringify(settings) } },
  { files: { 'pay.js': 'pay(2);\n' }, message: 'hotfix: stop the double charge' },
];
const [loud, change] = [history({ warnOnFragile: true }), { 'pay.js': 'pay(3);\n' }];

ruleCases('fragile-file', {
  flags: [
    ['a file with an incident, under warnOnFragile', loud, change, 'null'],
    ['it under its own severity', history({ rules: { 'fragile-file': 'warn' } }), change, 'null'],
  ],
  passes: [
    ['another file', loud, { 'other.js': 'other(2);\n' }],
    ['a comment', loud, { 'pay.js': '// Charges.\npay(2);\n' }],
  ],
});

test('by default it is a note', async () => {
  expect((await check(edited(history({}), change))).findings).toMatchObject([
    { code: 'fragile-file', action: 'annotate' },
  ]);
});
