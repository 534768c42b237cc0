import { ruleCases } from './cases.js';

const python = {
  'pyproject.toml':
    '[project]\nname = "kiln"\nversion = "1.4.0"\nrequires-python = ">=3.9"\n\n[tool.other]\nversion = "2.0.0"\n',
};
const raised = { 'pyproject.toml': ['3.9', '3.10'] };
const node = { 'package.json': '{\n  "version": "1.4.0",\n  "engines": {\n    "node": ">=18.0.0"\n  }\n}\n' };
const WORKFLOW = '.github/workflows/ci.yml';
const classified = {
  'pyproject.toml': python['pyproject.toml'].replace(
    '\n\n',
    '\nclassifiers = ["Programming Language :: Python :: 3.9"]\n\n',
  ),
};

const limited = {
  'build.js': 'use({\n  sizeLimit: 500,\n});\n',
  'docs/options.md': '## sizeLimit\n\n- Default: `500`\n',
};

ruleCases('leftover-value', {
  flags: [
    [
      'a page with the least version',
      { ...python, 'README.md': '# Kiln\n\nIt runs on Python 3.9 or later.\n' },
      raised,
      'README.md:3',
    ],
    [
      'a workflow that tests it',
      { ...python, [WORKFLOW]: 'python-version: ["3.9", "3.12"]\n' },
      raised,
      `${WORKFLOW}:1`,
    ],
    ['a classifier in the same file', classified, { 'pyproject.toml': ['>=3.9', '>=3.10'] }, 'pyproject.toml:5'],
    [
      'a shorter spelling',
      { ...node, 'README.md': 'You need Node.js 18+.\n' },
      { 'package.json': ['18', '20'] },
      'README.md:1',
    ],
    [
      "the package's own version",
      { ...python, 'kiln/__init__.py': '__version__ = "1.4.0"\n' },
      { 'pyproject.toml': ['1.4.0', '1.5.0'] },
      'kiln/__init__.py:1',
    ],
    [
      'it in a second manifest',
      { ...node, 'jsr.json': '{\n  "version": "1.4.0"\n}\n' },
      { 'package.json': ['1.4.0', '1.5.0'] },
      'jsr.json:2',
    ],
    [
      'a dependency in a second list',
      { 'setup.cfg': 'yarl >= 1.17\n', 'requirements/run.in': 'yarl>=1.17\n' },
      { 'setup.cfg': ['17', '20'] },
      'requirements/run.in:1',
    ],
    ['a default on its page', limited, { 'build.js': ['500', '750'] }, 'docs/options.md:3'],
  ],
  passes: [
    [
      "another setting's default",
      { ...limited, 'docs/options.md': '## sizeLimit\n\n## timeLimit\nDefault: 500\n' },
      { 'build.js': ['500', '750'] },
    ],
    [
      'a module whose path starts like the tool',
      { 'go.mod': 'go 1.21\nrequire golang.org/x/net v1.21\n' },
      { 'go.mod': ['go 1.21', 'go 1.22'] },
    ],
    ['the number with another meaning', { ...python, 'README.md': 'It needs at least 3.9 MB.\n' }, raised],
    ['a marker for older versions', { ...python, 'README.md': 'It requires `x; python_version < "3.9"`.\n' }, raised],
    ['a longer number', { ...python, 'README.md': 'It needs Python 3.90+.\n' }, raised],
    ['a changelog', { ...python, 'CHANGELOG.md': 'Requires Python 3.9+.\n' }, raised],
    [
      'a version that is lowered',
      { ...python, 'README.md': 'Requires Python 3.9+.\n' },
      { 'pyproject.toml': ['3.9', '3.8'] },
    ],
    [
      "another table's version",
      { ...python, 'kiln/__init__.py': '__version__ = "2.0.0"\n' },
      { 'pyproject.toml': ['2.0.0', '2.1.0'] },
    ],
    [
      'another package at the same version',
      { ...node, 'tools/package.json': node['package.json'] },
      { 'package.json': ['1.4.0', '1.5.0'] },
    ],
  ],
});
