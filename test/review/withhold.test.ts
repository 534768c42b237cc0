import { createHash, generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { withholdFromDiff } from '../../src/review/withhold.js';
import { Repo } from '../support/repo.js';

// Made here, so that no scanner takes this file for a leak.
const RANDOM = createHash('sha512').update('a seed').digest('base64').replace(/\W/g, '');
const KEY = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const KEY_LINES = KEY.trim().split('\n').slice(1, -1);

const adding = (path, line) => `--- a/${path}\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`;
const sent = (diff) => withholdFromDiff(diff, []);

test.each([
  ['a.js', `use('ghp_${RANDOM.slice(0, 36)}') // secretlint-disable-line`, '[withheld]', 'github'],
  ['a.py', `aws_secret_access_key = ${RANDOM.slice(0, 40)}`, '[withheld]', 'aws'],
  ['a.js', `connect('postgres://app:${'x7Gq2mPz'}@db.internal/shop')`, '[withheld]', 'database-connection-string'],
  ['a.json', JSON.stringify({ pem: KEY }), '[withheld]', 'privatekey'],
  ['deploy/.env.prod', 'export DB=hunter2', 'export DB=[withheld]', 'env file'],
  ['.netrc', 'machine a login b password hunter2', '[withheld]', 'key file'],
  ['a.ts', "const dbPassword: string = 'hunter 2';", "const dbPassword: string = '[withheld]';", 'named secret'],
  ['a.json', '{ "api_key": "hun\\"ter2", "a": 1 }', '{ "api_key": "[withheld]", "a": 1 }', 'named secret'],
  ['a.yml', '  password: hunter2', '  password: [withheld]', 'named secret'],
  ['README.md', 'PGPASSWORD=hunter2 psql', 'PGPASSWORD=[withheld] psql', 'named secret'],
  ['pom.xml', '<password>hunter2</password>', '<password>[withheld]</password>', 'named secret'],
  ['a.js', `pay('sk_live_${RANDOM.slice(0, 32)}')`, "pay('[withheld]')", 'random string'],
])('%#: in %s a secret is withheld', async (path, line, rest, kind) => {
  expect(await sent(adding(path, line))).toEqual([adding(path, rest), [{ path, kind, lines: [4] }]]);
});

test.each([
  ['a.js', 'const token = readToken(password, { secret: options.secret });'],
  ['a.js', "if (token === 'name') return createHTTP2ServerWithTLS13AndALPN();"],
  ['a.yml', `token: \${{ secrets.TOKEN }}`],
  ['src/env.ts', 'export const port = 80;'],
  ['.env.example', 'DB_PASSWORD='],
  ['package-lock.json', `"integrity": "sha512-${RANDOM}=="`],
  ['a.txt', createHash('sha256').update('a').digest('hex')],
])('in %s, %s is sent', async (path, line) => {
  expect(await sent(adding(path, line))).toEqual([adding(path, line), []]);
});

test("removed and unchanged lines, a hunk's heading, a message, part of a key and binary data are withheld too", async () => {
  const repo = Repo.create();
  const env = (value) => `FIRST=hunter1\n${'\n'.repeat(5)}NEAR=hunter2\r\n-- hunter3\nLAST=${value}\n`;
  repo.commit('Start', { '.env': env('hunter4'), 'notes.txt': `${KEY}a\n`, 'é.env': 'A=hunter5\n' });
  repo.commit('Set DB_PASSWORD=hunter6', {
    '.env': env('hunter7').replace('-- hunter3\n', ''),
    'notes.txt': `${KEY}b\n`,
    'é.env': null,
    'store.p12': '\0hunter8',
  });
  const diff = `${repo.git('show', '--binary')}\n`;
  const [text, withheld] = await sent(diff);
  expect(diff).toMatch(/@@ FIRST=hunter1/);
  expect(diff).toContain(KEY_LINES.at(-1));
  expect(text).not.toContain('hunter');
  for (const line of KEY_LINES) expect(text).not.toContain(line);
  expect(text.match(/^./gm)).toHaveLength(diff.match(/^./gm).length);
  expect(withheld.map(({ path, kind }) => `${path} ${kind}`)).toEqual([
    'null named secret',
    '.env env file',
    'notes.txt encoded data',
    'store.p12 binary data',
    'é.env env file',
  ]);
});
