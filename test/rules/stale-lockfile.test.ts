import { expect, test } from 'vitest';
import { edited, ruleCases } from './cases.js';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const manifest = {
  name: 'lamp',
  version: '1.0.0',
  scripts: { test: 'wick' },
  engines: { node: '>=18' },
  dependencies: { wick: '^1.0.0', flint: '^2.0.0' },
};
const [P, PACKAGE] = ['package.json', json(manifest)];
const withOil = json({ ...manifest, dependencies: { ...manifest.dependencies, oil: '^1.0.0' } });
const npmLock = (entry, member = '') => json({ lockfileVersion: 3, packages: { [member]: entry } });
const pnpmEntry =
  '      wick:\n        specifier: ^1.0.0\n        version: 1.0.0\n      flint:\n        specifier: ^2.0.0\n        version: 2.0.0\n';
const LOCKS = {
  'package-lock.json': npmLock(manifest),
  'pnpm-lock.yaml': `lockfileVersion: '9.0'\n\nimporters:\n\n  .:\n    dependencies:\n${pnpmEntry}\npackages:\n`,
  'yarn.lock': 'wick@^1.0.0:\n  version "1.0.0"\n\nflint@^2.0.0:\n  version "2.0.0"\n',
  'bun.lock': '{ "workspaces": { "": { "dependencies": { "wick": "^1.0.0", "flint": "^2.0.0", }, }, }, }\n',
};
const lockedBy = (name) => ({ [P]: PACKAGE, [name]: LOCKS[name] });
const cargo = {
  'Cargo.toml': '[package]\nname = "lamp"\nversion = "0.1.0"\nrust-version = "1.70"\n\n[dependencies]\nbytes = "1.2"\n',
  'Cargo.lock':
    '[[package]]\nname = "bytes"\nversion = "1.5.0"\nsource = "registry"\n\n[[package]]\nname = "lamp"\nversion = "0.1.0"\ndependencies = ["bytes"]\n',
};
const uv = {
  'pyproject.toml':
    '[project]\nname = "Sun_Dial"\nversion = "0.1.0"\ndescription = "Time"\nrequires-python = ">=3.10"\ndependencies = ["Base_Lib>=1.0"]\n',
  'uv.lock':
    'requires-python = ">=3.10"\n\n[[package]]\nname = "sun-dial"\nversion = "0.1.0"\n\n[package.metadata]\nrequires-dist = [{ name = "base-lib", specifier = ">=1.0" }]\n',
};
const poetry = {
  'pyproject.toml': '[tool.poetry]\nversion = "1.0"\n\n[tool.poetry.dependencies]\nrich = "^1"\n',
  'poetry.lock': '[metadata]\ncontent-hash = "aa"\n',
};
const go = {
  'go.mod': 'module a.org/a\n\ngo 1.21\n\nrequire (\n\ta.org/b v1.0.0\n)\n',
  'go.sum': 'a.org/b v1.0.0 h1:x\n',
};
const ruby = { Gemfile: "gem 'rack', '~> 2.0'\n", 'Gemfile.lock': 'DEPENDENCIES\n  rack (~> 2.0)\n' };
const php = { 'composer.json': json({ require: { 'a/b': '^1' } }), 'composer.lock': json({ 'content-hash': 'aa' }) };

ruleCases('stale-lockfile', {
  flags: [
    ...Object.keys(LOCKS).flatMap((name) => [
      [`a new dependency that ${name} lacks`, lockedBy(name), { [P]: withOil }, name],
      [`a new range that ${name} lacks`, lockedBy(name), { [P]: ['^2.0.0', '^3.0.0'] }, name],
    ]),
    [
      'a lockfile that changes in something else',
      lockedBy('package-lock.json'),
      { [P]: withOil, 'package-lock.json': ['lamp', 'lantern'] },
      'package-lock.json',
    ],
    [
      'a member of a workspace',
      { 'apps/a/package.json': PACKAGE, 'package-lock.json': npmLock(manifest, 'apps/a') },
      { 'apps/a/package.json': withOil },
      'package-lock.json',
    ],
    [
      'a lockfile too large to search',
      { [P]: PACKAGE, 'package-lock.json': npmLock({ ...manifest, filler: 'x'.repeat(1_100_000) }) },
      { [P]: withOil },
      'package-lock.json',
    ],
    [
      'the own version, which npm records',
      lockedBy('package-lock.json'),
      { [P]: ['"1.0.0"', '"2.0.0"'] },
      'package-lock.json',
    ],
    ['a crate that is new', cargo, { 'Cargo.toml': ['"1.2"', '"1.2"\nlibc = "0.2"'] }, 'Cargo.lock'],
    ['a crate that the locked version cannot satisfy', cargo, { 'Cargo.toml': ['"1.2"', '"1.6"'] }, 'Cargo.lock'],
    ['a crate that goes', cargo, { 'Cargo.toml': ['bytes = "1.2"', ''] }, 'Cargo.lock'],
    ['a crate’s own version', cargo, { 'Cargo.toml': ['0.1.0', '0.2.0'] }, 'Cargo.lock'],
    ...[
      ['>=1.0', '>=2.0'],
      ['0.1.0', '0.2.0'],
      ['3.10', '3.12'],
    ].map((edit) => [`${edit.join(' to ')} under uv`, uv, { 'pyproject.toml': edit }, 'uv.lock']),
    ['a dependency under Poetry', poetry, { 'pyproject.toml': ['^1', '^2'] }, 'poetry.lock'],
    ['a module of Go', go, { 'go.mod': ['v1.0.0', 'v1.1.0'] }, 'go.sum'],
    ['a gem', ruby, { Gemfile: ['2.0', '3.0'] }, 'Gemfile.lock'],
    ['a package of PHP', php, { 'composer.json': ['^1', '^2'] }, 'composer.lock'],
  ],
  passes: [
    [
      'a lockfile that follows',
      lockedBy('package-lock.json'),
      { [P]: withOil, 'package-lock.json': npmLock(JSON.parse(withOil)) },
    ],
    ['a script', lockedBy('package-lock.json'), { [P]: ['"test": "wick"', '"test": "flint"'] }],
    [
      'dependencies that are sorted',
      lockedBy('pnpm-lock.yaml'),
      { [P]: json({ ...manifest, dependencies: { flint: '^2.0.0', wick: '^1.0.0' } }) },
    ],
    ['the own version, which Yarn does not record', lockedBy('yarn.lock'), { [P]: ['"1.0.0"', '"2.0.0"'] }],
    [
      'a manifest outside the workspace',
      { ...lockedBy('package-lock.json'), 'examples/a/package.json': PACKAGE },
      { 'examples/a/package.json': withOil },
    ],
    ['a manifest that is being typed', lockedBy('package-lock.json'), { [P]: '{ "dependencies": ' }],
    ['a crate that the locked version satisfies', cargo, { 'Cargo.toml': ['"1.2"', '"1.4"'] }],
    ['the least version of Rust', cargo, { 'Cargo.toml': ['1.70', '1.75'] }],
    ['a description under uv', uv, { 'pyproject.toml': ['Time', 'Tells time'] }],
    ['another spelling under uv', uv, { 'pyproject.toml': ['Base_Lib>=1.0', 'base-lib >= 1.0'] }],
    ['a new hash under Poetry', poetry, { 'pyproject.toml': ['^1', '^2'], 'poetry.lock': ['aa', 'bb'] }],
    ['the version of Go', go, { 'go.mod': ['1.21', '1.22'] }],
    ['a gem that is locked', ruby, { Gemfile: ['2.0', '3.0'], 'Gemfile.lock': ['2.0', '3.0'] }],
  ],
});

test('the finding names the dependency and the command', () => {
  expect(edited(lockedBy('package-lock.json'), { [P]: withOil }).cli(['check', '--mine']).stdout).toContain(
    'Omits package-lock.json: package.json:13 changes oil, which the lockfile does not reflect. To fix it, run `npm install --package-lock-only`.',
  );
});
