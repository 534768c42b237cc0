import { ruleCases } from './cases.js';

const sums = 'export function total(values) {\n  return values;\n}\n';
const report = "import { total } from './sums.js';\n\nexport const report = (values) => total(values);\n";
const withSums = (text, more) => ({ 'src/sums.js': text, 'src/report.js': report, ...more });
const wantsMedian = { 'src/report.js': ['{ total }', '{ median, total }'] };
const python = {
  'app/__init__.py': '',
  'app/sums.py': 'def total():\n    median = 1\n',
  'app/report.py': 'from app.sums import total\n',
};
const pythonWants = { 'app/report.py': ['import total', 'import median, total'] };
const go = {
  'go.mod': 'module a.org/shop\n',
  'sums/sums.go': 'package sums\n\nfunc Total() {}\n',
  'main.go': 'import "a.org/shop/sums"\n\nfunc main() {\n\tsums.Total()\n}\n',
};

ruleCases('missing-export', {
  flags: [
    [
      'a name that the module lacks',
      withSums(sums, { 'docs/a.md': 'The median is missing.\n' }),
      wantsMedian,
      'src/sums.js',
    ],
    ['a name that it has and does not export', withSums(`${sums}const median = 1;\n`), wantsMedian, 'src/sums.js'],
    ['a name that only its comment has', withSums(`${sums}// median\n`), wantsMedian, 'src/sums.js'],
    [
      'a name that a barrel cannot pass on',
      withSums("export * from './all.js';\n", { 'src/all.js': sums }),
      wantsMedian,
      'src/sums.js',
    ],
    ['a name that CommonJS lacks', withSums('module.exports = { total };\n'), wantsMedian, 'src/sums.js'],
    [
      'a member of the whole module',
      withSums(sums),
      { 'src/a.js': "import * as sums from './sums.js';\nsums.median([]);\n" },
      'src/sums.js',
    ],
    ['a name of Python that is only local', python, pythonWants, 'app/sums.py'],
    [
      'a name of Rust',
      { 'src/sums.rs': 'pub fn total() {}\n', 'src/main.rs': 'mod sums;\n' },
      { 'src/main.rs': 'mod sums;\nuse crate::sums::median;\n' },
      'src/sums.rs',
    ],
    ['a function of Go', go, { 'main.go': ['Total', 'Median'] }, 'sums/sums.go'],
  ],
  passes: [
    [
      'when the change adds the export',
      withSums(sums),
      { ...wantsMedian, 'src/sums.js': `${sums}export const median = 1;\n` },
    ],
    [
      'a method of the language',
      withSums(sums),
      { 'src/report.js': ['total(values)', 'total(values.reduceRight(f))'] },
    ],
    ['a library', withSums(sums), { 'src/a.js': "import { median } from 'sums';\n" }],
    [
      'an import inside a string',
      withSums(sums),
      { 'src/a.js': "const code = `\nimport { median } from './sums.js';\n`;\n" },
    ],
    ...[
      'const a = 1;\nexport { a as median };',
      'export const { median } = stats;',
      'export const a = 1, median = 2;',
      "export * as median from 'x';",
      "export * from 'statistics';",
      '/** @typedef {number} median */',
    ].map((text) => [`what a module gives by ${text}`, withSums(`${sums}${text}\n`), wantsMedian]),
    ['CommonJS that is open-ended', withSums('module.exports = { total, ...stats };\n'), wantsMedian],
    [
      'a type in the declarations beside it',
      withSums(sums, { 'src/sums.d.ts': 'export type median = 1;\n' }),
      wantsMedian,
    ],
    [
      'a name that Python passes on',
      { ...python, 'app/sums.py': 'from statistics import median, total\n' },
      pythonWants,
    ],
    ['a module of a Python package', python, { 'app/report.py': 'from app import sums\n' }],
    [
      'an import that Python only tries',
      python,
      { 'app/report.py': 'try:\n    from app.sums import median\nexcept ImportError:\n    pass\n' },
    ],
    ['a variable of Go that hides its package', go, { 'main.go': ['sums.Total()', 'sums := f()\n\tsums.Median()'] }],
  ],
});
