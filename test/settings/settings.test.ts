import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, settingsFrom } from '../../src/settings/settings.js';
import { loadSettings } from '../../src/workspace/checked-out.js';
import { Repo } from '../support/repo.js';

const read = (text) => settingsFrom(Buffer.from(text), 'settings');
const CLEAN = '{\n  "exclude": ["café", "a//b", "\\"x\\":"],\n  "maxCommitFiles": 40\n}\n';

test.each([
  ['clean', CLEAN],
  ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['in Latin-1', Buffer.from(CLEAN, 'latin1')],
  ['with comments and a trailing comma', `// "exclude": []\n${CLEAN.replace('40', '40, /* "a": 1 */')}`],
  ['with a comment before a colon', CLEAN.replace('Files"', 'Files" /* cap */')],
])('settings are read %s', async (_, content) => {
  expect(await read(content)).toEqual({ ...DEFAULT_SETTINGS, exclude: ['café', 'a//b', '"x":'], maxCommitFiles: 40 });
});

test.each(['', '\ufeff\r\n', '// Nothing yet\n/* at all */'])('%j gives the defaults', async (text) => {
  expect(await read(text)).toEqual(DEFAULT_SETTINGS);
});

test('dates and paths get one spelling', async () => {
  const written = { since: '2 March 2026', incidentsFile: '.\\ops\\incidents.csv', frame: './docs/../frame.md' };
  const expected = { since: '2026-03-02', incidentsFile: 'ops/incidents.csv', frame: 'frame.md' };
  expect(await read(JSON.stringify(written))).toMatchObject(expected);
});

test.each([
  ['{\n"exlude": []}', 'settings, line 2, column 1: "exlude" is not a setting. Did you mean "exclude"?'],
  ['{"MAX_COMMIT_FILES": 5}', 'Did you mean "maxCommitFiles"?'],
  ['{"ignore": []}', 'Did you mean "exclude"?'],
  ['{"excludePaths": []}', 'Did you mean "exclude"?'],
  ['{"colour": 1}', 'The keys here are $schema, formatVersion, include,'],
  ['{"__proto__": {"since": 1}}', '"__proto__" is not a setting'],
  ['{/**/"__proto__": {"maxBytes": 1}}', '"__proto__" is not a setting'],
  [
    '{"generators": [{"name": "a", "command": "b", "Output": ["c"]}]}',
    '"generators[0].Output" is not a setting. Did you mean "outputs"?',
  ],
  ['{"sync": [{"block": "a", "targets": ["b"]}]}', '"sync[0].source" is missing. Add a string'],
  ['{\n\n"exclude": "dist"}', 'line 3, column 12: "exclude" is "dist", which is not a list of at most 1000 strings.'],
  ['{"bots": ["a", 7]}', '"bots[1]" is 7, which is not a string'],
  ['{"denyBudget": 5}', 'is not a number from 0 to 1'],
  ['{"maxCommitFiles": 2.5}', 'is not a whole number from 2 to 1000'],
  ['{"silence": [["a"]]}', '"silence[0]" is ["a"], which is not a list of 2 strings'],
  ['{"frame": 1}', 'is not true or false, or a string'],
  ['{"generators": [{"name": "a", "command": [""], "outputs": ["c"]}]}', '"generators[0].command[0]" is ""'],
  ['{"formatVersion": 0}', '"formatVersion" is 0, which is not 1'],
  ['[]', 'the content is [], which is not an object'],
  ['null', 'the content is null, which is not an object'],
  ['{"bots": [],\n"bots": ["a"]}', 'line 2, column 1: "bots" is given twice'],
  ['{"sync": [{"block": "a", "block": "b", "source": "c", "targets": ["d"]}]}', '"block" is given twice'],
  ['{"since": "03/04/2026"}', 'could mean 2026-04-03 or 2026-03-04. Write it as YYYY-MM-DD.'],
  ['{"since": "1 year ago"}', 'is not a date'],
  ['{"incidentPatterns": ["ok", "(oops"]}', '"incidentPatterns[1]" is "(oops", which is not a regular expression'],
  ['{"incidentPatterns": ["sev1|"]}', 'matches every message'],
  ['{"incidentsFile": "a/../../b.csv"}', 'is not a file inside the repository'],
  ['{"incidentsFile": "C:\\\\b.csv"}', 'is not a file inside the repository'],
  ['{"frame": "/frame.md"}', 'is not a file inside the repository'],
  ['{"frame": ".git/config"}', 'is not a file inside the repository'],
  ['{"bots": []\n"since": 1}', 'line 2, column 1: comma expected'],
  ['{"\\u001b[2J": 1}', '"\\u{1b}[2J" is not a setting'],
  [`{"bots": ${'['.repeat(200)}${']'.repeat(200)}}`, 'nested over 100 levels'],
  [JSON.stringify({ bots: Array(9).fill(1) }), 'More faults follow these.'],
])('fault %# is named', async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({ code: 'BAD_SETTINGS', message: expect.stringContaining(message) });
});

test('a newer format asks for an upgrade, whatever keys it has', async () => {
  await expect(read('{"formatVersion": 2, "novel": 1}')).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
});

test('a missing file gives the defaults, and a huge one is refused', async () => {
  const repo = Repo.create();
  expect(await loadSettings(repo.root)).toEqual(DEFAULT_SETTINGS);
  repo.write({ '.agents/workspace-miner.json': ' '.repeat(1_000_001) });
  await expect(loadSettings(repo.root)).rejects.toThrow('over the limit of 1,000,000 bytes');
});
