import { expect, test } from 'vitest';
import { mined } from '../support/mining.js';
import { Repo } from '../support/repo.js';
import { scriptedRepo } from '../support/scripted.js';

const SETTINGS = '.agents/workspace-miner.json';

function minedWith(settings) {
  const repo = scriptedRepo([
    { files: ['src/a.ts', 'old/b.ts', `${'a'.repeat(120)}.ts`] },
    { message: 'Update the checkout flow so that retries never double charge customers again!', files: ['src/a.ts'] },
    { files: { 'old/b.ts': null } },
  ]);
  return mined(repo.write({ [SETTINGS]: settings }));
}

const aboutSettings = ({ warnings }) => warnings.filter((warning) => warning.startsWith('"'));

test.each([
  [{ incidentPatterns: ['\bPAGE-[0-9]+\b'] }, /"incidentPatterns" holds "\\bPAGE.*backspace/],
  [{ incidentPatterns: ['/PAGE-[0-9]+/i'] }, /without slashes/],
  [{ incidentPatterns: ['PAGE-[[:digit:]]+'] }, /POSIX/],
  [{ incidentPatterns: ['PAGE-\\\\d+'] }, /not four/],
  [{ incidentPatterns: ['cost $5'] }, /ends of a line/],
  [{ revertPatterns: ['/^undone/i'] }, /"revertPatterns" holds.*without slashes/],
  [{ include: ['src', 'SRC/**'] }, /"include" holds "SRC\/\*\*", which matches no file.*letter case/],
  [{ exclude: ['^src/.*\\.ts$'] }, /regular expression/],
  [{ exclude: ['*.ts, *.js'] }, /an entry of its own/],
  [{ generated: ['../src/a.ts'] }, /from the repository root/],
  [{ generated: ['src', '!src/*.{js, ts}'] }, /space after the comma/],
  [{ generators: [{ name: 'a', command: 'b', outputs: ['dist/*.{js'] }] }, /"generators".*Close the brace/],
  [{ silence: [['src/a.ts', 'src/*.ts']] }, /"silence".*no globs/],
  [{ bots: ['deploy', '^release-.*$'] }, /^"bots\[1\]" looks like a regular expression/],
])('%j opens, with a warning', async (settings, warning) => {
  expect(aboutSettings(await minedWith(settings))).toEqual([expect.stringMatching(warning)]);
});

test('sound entries earn no warning, even when they match only the past or nothing yet', async () => {
  const result = await minedWith({
    incidentPatterns: ['\\bPAGE-\\d{1,5}\\b', '^paged: [^$]\\w+$', 'cost \\$5', '/incidents/\\d+'],
    include: ['src', '!src/*.{js,ts}', '**/*(a).ts', 'old'],
    generators: [{ name: 'a', command: 'b', outputs: ['dist/**'] }],
    bots: ['*@build.example.com', 'sync[bot]'],
  });
  expect(aboutSettings(result)).toEqual([]);
});

test.each([
  [{ revertPatterns: ['undone|'] }, /matches every message/],
  [{ incidentPatterns: ['paged', '^(\\w+\\s?)+ outage$'] }, /"incidentPatterns" holds .*outage.* did not finish/],
  [{ revertPatterns: ['flow (.*.*)*undone'] }, /"revertPatterns" holds .*undone.* did not finish/],
  [{ exclude: [`${'*a'.repeat(12)}*b`] }, /The glob "\*a.* did not finish/],
])('%j is refused', async (settings, message) => {
  await expect(minedWith(settings)).rejects.toMatchObject({
    code: 'BAD_SETTINGS',
    message: expect.stringMatching(message),
  });
});

test('the incident export is read outside the cone of a sparse checkout', async () => {
  const repo = Repo.create();
  repo.commit('Start', { 'src/a.ts': 'a', '.agents/incidents.csv': 'id,date,paths\nINC-1,2025-01-20,src/a.ts\n' });
  repo.git('sparse-checkout', 'set', 'src');
  expect(repo.exists('.agents/incidents.csv')).toBe(false);
  expect((await mined(repo)).fileIndex['src/a.ts'].incidentCount).toBe(1);
});
