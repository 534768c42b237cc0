import { expect, test } from 'vitest';
import { withoutValues } from '../../src/gate/no-values.js';
import { edited } from '../rules/cases.js';
import { check, checkedOut } from '../support/project.js';
import { times } from '../support/scripted.js';

const [OLD, NEW] = ['OldPassw0rd9f8e7d6c', 'NewS3cretLive1a2b3c'];

test.each([
  ['env', `DB_HOST=db.internal\nDB_PASSWORD=${OLD}\n`],
  ['yml', `database:\n  password: ${OLD}\n`],
  ['js', `const stripe = connect("${OLD}");\n`],
  ['sh', `curl --user admin:${OLD} example.com\n`],
  ['md', `## Log in with ${OLD}\n\nIt is ${OLD} today.\n`],
])('no format shows a value that is replaced in two of three .%s files', (ending, text) => {
  const [a, b, c] = ['dev', 'staging', 'prod'].map((name) => `config/${name}.${ending}`);
  const repo = edited({ [a]: text, [b]: text, [c]: text }, { [a]: [OLD, NEW], [b]: [OLD, NEW] });
  for (const format of ending === 'env' ? ['text', 'json', 'markdown', 'github', 'gitlab', 'sarif'] : ['json']) {
    const { stdout, stderr } = repo.cli(['check', '--mine', '--related', '--format', format]);
    expect(stdout).toContain(c);
    expect(stdout + stderr).not.toMatch(/Passw0rd|S3cret/);
  }
});

test.each([
  ['a name in code', 'a.js', 'call(someName);\n', 'someName', true],
  ['a key', 'a.yml', 'some_key: 1\n', 'some_key', true],
  ['a version', 'a.txt', '', '1.2.3', true],
  ['its path', 'src/a.txt', '', 'src/', true],
  ['a variable of the environment', 'a.py', 'os.environ["SOME_HOST"]\n', 'SOME_HOST', true],
  ['a string', 'a.js', 'call("someName");\n', 'someName', false],
  ['a string of several lines', 'a.py', 'key = """\nsomeName\n"""\n', 'someName', false],
  ['a comment', 'a.js', '// someName\n', 'someName', false],
  ['a value', 'a.env', 'KEY=someName\n', 'someName', false],
  ['a line of a key that ends like an assignment', 'a.env', 'KEY="\nsomeName=\n"\n', 'someName', false],
  [
    'a token in a manifest',
    'package.json',
    '{\n  "token": "someName",\n  "list": [\n    "someName",\n  ]\n}\n',
    'someName',
    false,
  ],
  ['an address', 'a.txt', '', '10.0.0.1', false],
])('whatever a rule puts into a reason, %s is shown or not', (_, path, after, text, isShown) => {
  const shown = withoutValues({ files: [{ path, status: 'added', texts: { before: '', after } }] });
  const {
    kind,
    path: place,
    line,
    ...texts
  } = shown({ kind: 'any', path: 'b', line: 1, text, replacement: text, name: text }, path);
  expect([kind, place, line]).toEqual(['any', 'b', 1]);
  expect(Object.values(texts)).toEqual(times(isShown ? 3 : 0, () => text));
});

test('a declared name is shown, whatever quotes come before it', async () => {
  const repo = checkedOut([
    {
      files: {
        'utils.js': 'if (a) /`/.test(b);\nexport function tidyPath() {}\nconst c = `d`;\n',
        'main.js': "import { tidyPath } from './utils.js';\n",
      },
    },
  ]);
  const { findings } = await check(repo.write({ 'utils.js': repo.read('utils.js').replace('tidyPath', 'cleanPath') }));
  expect(findings[0].reasons[0]).toMatchObject({ text: 'tidyPath', replacement: 'cleanPath' });
});
