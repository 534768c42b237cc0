import { expect, test } from 'vitest';
import { times } from '../support/scripted.js';
import { alarmsIn, edited, ruleCases } from './cases.js';

const [CODE, TEST] = ['src/price.js', 'test/price.test.js'];
const price = (count) =>
  `export function price(kind) {\n${times(count, (n) => `  if (kind === ${n}) return ${n};\n`).join('')}  return base(kind);\n}\n`;
const history = (isTested) =>
  times(9, (n) => ({ files: { [CODE]: price(n), ...(isTested(n) && { [TEST]: `check(${n});\n` }) } }));
const tested = history((n) => n % 4 !== 1);
const branch = { [CODE]: price(9) };

ruleCases('missing-test', {
  flags: [
    ['a new branch in code whose branches had tests', tested, branch, TEST],
    [
      'a new file, where new files had tests of their own',
      times(6, (n) => ({ files: { [`src/part${n}.js`]: price(n), [`test/part${n}.test.js`]: `check(${n});\n` } })),
      { 'src/last.js': price(2) },
      'test/',
    ],
    [
      'the branch, when the only test in the change is one that it deletes',
      [{ files: { 'test/old.test.js': 'check(0);\n' } }, ...tested],
      { ...branch, 'test/old.test.js': null },
      TEST,
    ],
    [
      'the branch among 300 other files',
      tested,
      { ...Object.fromEntries(times(300, (n) => [`data/row${n}.txt`, `${n}\n`])), ...branch },
      TEST,
    ],
    ['a condition that is mended', tested, { [CODE]: ['kind === 3', 'kind <= 3'] }, TEST],
  ],
  passes: [
    ['a name in a condition', tested, { [CODE]: ['kind === 3', 'sort === 3'] }],
    ['the branch with any test', tested, { ...branch, 'test/other.test.js': 'check(9);\n' }],
    ['an import for types', tested, { [CODE]: ['export', 'if TYPE_CHECKING: load;\nexport'] }],
    ['a renamed call', tested, { [CODE]: ['base(kind)', 'usual(kind)'] }],
    ['a removed branch', tested, { [CODE]: price(7) }],
    ['the word in a string', tested, { [CODE]: ['base(kind)', "base(kind, 'if any')"] }],
    ['code that seldom had tests', history((n) => n % 4 === 0), branch],
  ],
});

test('a test in an earlier commit of the branch counts, and one that has landed does not', async () => {
  const repo = edited(tested, {});
  repo.git('switch', '-qc', 'topic');
  repo.write({ [CODE]: price(9), [TEST]: 'check(9);\n' }).git('commit', '-qam', 'Add a kind');
  expect(await alarmsIn(repo.write({ [CODE]: price(10) }))).toEqual([]);
  repo.git('branch', '-f', 'main', 'topic');
  expect(await alarmsIn(repo)).toEqual([`missing-test ${TEST}`]);
});

test('it gives the record and a commit to imitate', () => {
  const repo = edited(tested, branch);
  expect(repo.cli(['check', '--mine']).stdout).toMatch(
    new RegExp(
      `Omits a test, such as in ${TEST}: 6 of the last 8 changes that added a branch to this code came with a test .*git show ${repo.oids[8].slice(0, 10)}`,
    ),
  );
});
