import { expect, test } from 'vitest';
import { parseIncidentExport } from '../../src/incidents/export.js';

const read = (content, name = 'incidents.csv', addresses = ['git@example.com:shop/shop.git']) =>
  parseIncidentExport(Buffer.from(content), name, undefined, addresses);
const withoutPlaces = (rows) => rows.map(({ place, ...row }) => row);

const EXPECTED = [
  { id: 'INC-1', day: '2026-03-02', title: 'Café closed', commits: ['1a2b3c4'], pulls: [12], paths: ['src/a.ts'] },
  { id: 'INC-2', day: '2026-03-25', title: 'Slow search', commits: [], pulls: [], paths: ['src/search'] },
];
const HEADER = 'id,date,title,commits,pulls,paths\n';
const CLEAN = `${HEADER}INC-1,2026-03-02,Café closed,1a2b3c4,12,src/a.ts\nINC-2,2026-03-25,Slow search,,,src/search\n`;
const ITEMS = EXPECTED.map(({ day, ...item }) => ({ ...item, date: day }));

test.each([
  ['clean', CLEAN],
  ['BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['carriage returns', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['Latin-1 with semicolons', Buffer.from(CLEAN.replaceAll(',', ';'), 'latin1')],
  ['a declared separator', `sep=:\n${CLEAN.replaceAll(',', ':')}`],
  ['padded, quoted cells', CLEAN.replace(/[^,\n]+/g, ' "$&" ')],
  ['a Markdown table', CLEAN.replace('\n', '\n--,--,--,--,--,--\n').replace(/.+/g, ',$&,').replaceAll(',', ' | ')],
  ['titles and footers', `Incidents, "Q1\n,,\n${CLEAN}\n,,,,,\nTotal,,,,12,\nExported by the tracker\n`],
  [
    'comments',
    `# columns: id,date,commits\n${CLEAN.replace('INC-2', '# INC-3,2026-01-01,Withdrawn,,1,\n// a, b\nINC-2')}`,
  ],
  ['a commented header', `# ${CLEAN}`],
  ['a repeated header', CLEAN.replace('INC-2', `${HEADER}INC-2`)],
  [
    'other names',
    CLEAN.replace(HEADER, 'Issue key,CREATED_AT (UTC),Summary,Custom field (Fix SHA),PR #,Affected Files\n'),
  ],
  ['day first', CLEAN.replace('2026-03-02', '02/03/2026').replace('2026-03-25', '25/03/2026')],
  ['placeholders', CLEAN.replace(',,,', ',N/A,-,')],
  ['spreadsheet guards', CLEAN.replace('1a2b3c4,12', '="1A2B3C4",12.0')],
  ['a JSON array', JSON.stringify(ITEMS)],
  ['a wrapped list', `// Export\n${JSON.stringify({ errors: [], tags: ['a'], data: { incidents: ITEMS } })}`],
  ['several lists', JSON.stringify({ open: [ITEMS[0]], closed: { new: [ITEMS[1]], pinned: [ITEMS[1]] } })],
  ['JSON Lines', ITEMS.map((item) => JSON.stringify(item)).join('\r\n')],
  [
    'nested fields and objects',
    JSON.stringify({
      issues: ITEMS.map(({ id, commits, pulls, ...fields }) => ({
        id: 10_001,
        key: id,
        fields: {
          ...fields,
          commits: commits.map((sha) => ({ sha })),
          pullRequests: pulls.map((number) => ({ id: 9, number })),
        },
      })),
    }),
  ],
])('an export reads the same with %s', (_, content) => {
  expect(withoutPlaces(read(content))).toEqual(EXPECTED);
});

test('a place is the line that a person sees, or the number of the item', () => {
  const text = `Title\r\n\r\n${HEADER}\n#1,2026-03-02,"Two\r\nlines",,1,\n\n# Note\n,2026-03-02,,,2,`;
  expect(read(text).map(({ place, id, title }) => [place, id, title])).toEqual([
    ['row 5', '#1', 'Two lines'],
    ['row 9', 'row 9', ''],
  ]);
  expect(read(JSON.stringify(ITEMS)).map(({ place }) => place)).toEqual(['item 1', 'item 2']);
});

test('cells hold lists, addresses and remarks, and a column may repeat', () => {
  const site = 'https://example.com/shop/shop';
  const cells = [
    `ABCDEF1 (the fix), ${site}/commit/1234567abc?w=1 and shop/shop@fedcba9; ${site}/pull/7`,
    'abcdef1',
    `#12 PR 13\n!14 | [the fix](${site}/-/merge_requests/15) shop/shop#16`,
    `./src/a.ts:12 src/b/; my docs\\read me.md\n/src/c.ts, ${site}/blob/main/src/d%20e.ts#L3`,
  ];
  expect(read(`date,commit,commit,prs,files\n2026-03-02,"${cells.join('","')}"`)[0]).toMatchObject({
    commits: ['abcdef1', '1234567abc', 'fedcba9'],
    pulls: [7, 12, 13, 14, 15, 16],
    paths: ['src/a.ts', 'src/b', 'my docs/read me.md', 'src/c.ts', 'src/d e.ts'],
  });
});

test.each([
  [
    'https://me:pw@github.com/Me/Shop.git',
    'https://github.com/me/shop/pull/8/files',
    'https://github.com/you/shop/pull/8',
  ],
  ['git@github.com:me/shop', 'github.com/me/shop/pull/8', 'https://gitlab.com/me/shop/-/merge_requests/8'],
  ['git@github.com-work:me/shop', 'https://api.github.com/repos/me/shop/pulls/8', 'https://github.com/me/shop2/pull/8'],
  ['work:me/shop.git', 'me/shop#8', 'you/shop#8'],
  ['me/shop', 'shop#8', 'billing#8'],
  [
    'ssh://git@gitlab.com:22/a/b/shop.git',
    'https://gitlab.com/a/b/shop/-/merge_requests/8',
    'https://gitlab.com/b/shop/-/merge_requests/8',
  ],
  [
    'git@ssh.dev.azure.com:v3/me/p/shop',
    'https://dev.azure.com/me/p/_git/shop/pullrequest/8',
    'https://dev.azure.com/me/q/_git/shop/pullrequest/8',
  ],
  [
    'https://git.example.com/scm/p/shop.git',
    'https://git.example.com/projects/P/repos/shop/pull-requests/8',
    'https://git.example.com/projects/P/repos/till/pull-requests/8',
  ],
  ['/srv/clone', 'PR#8', 'https://github.com/me/shop/pull/8'],
])('in %s, %s is ours and %s is not', (address, ours, theirs) => {
  const rows = read(`date,pulls\n2026-03-02,${ours}\n2026-03-02,${theirs}`, 'incidents.csv', [address]);
  expect(rows.map(({ pulls }) => pulls)).toEqual([[8], []]);
});

test('an entry of a JSON list is one path, whatever it contains', () => {
  expect(read('{"date": "2026-03-02", "paths": ["a, b.ts"]}')[0].paths).toEqual(['a, b.ts']);
});

test.each(['#payments down', '//cdn.example.com down', 'Total outage'])('%j is a title', (title) => {
  expect(read(`title,date,paths\n${title},2026-03-02,a.ts`)).toMatchObject([{ title, paths: ['a.ts'] }]);
});

function warningsOn(content) {
  const warnings = [];
  parseIncidentExport(Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)), 'export', (one) =>
    warnings.push(one),
  );
  return warnings;
}

test.each([
  ['row 4 is left out as a comment', `${CLEAN}# of errors,2026-03-02,,,,a.ts`],
  ['row 4 is left out as a total', `${CLEAN}Total outage,,,,,a.ts`],
  ['row 1 is left out: it is above the header', `A,2026-03-02,,,1,\n${CLEAN}`],
  ['2 incidents name no commit, pull request or path', `${CLEAN}A,2026-03-02,DNS,,,\nB,soon,Power,,,`],
  ['the list "closed" is left out: no item has a key named "date"', { open: ITEMS, closed: [{ on: 1, pr: 2 }] }],
  ['the tracker reports an error', { data: ITEMS, errors: [{ message: 'Timed out' }] }],
  ['export every page', { issues: ITEMS, total: 3 }],
  ['export every page', { incidents: ITEMS, more: true }],
])('warned of: %s', (warning, content) => {
  expect(warningsOn(content)).toEqual([expect.stringContaining(warning)]);
});

test('titles, notes, totals and a whole page raise no warning', () => {
  expect(warningsOn(`Incidents\n${CLEAN}# A note\nTotal,,,,12,\nExported by the tracker`)).toEqual([]);
  expect(warningsOn({ issues: ITEMS, total: 2, next: null, errors: [], users: [{ id: 1, name: 'A' }] })).toEqual([]);
});

test.each([HEADER, '[]', '{"incidents": []}', '{"issues": [], "errors": {}, "total": 0}'])(
  '%j holds no incidents',
  (text) => {
    expect(read(text)).toEqual([]);
  },
);

test.each(
  [
    [
      `${HEADER}A,03/04/2026,,,1,`,
      'row 2 has the date "03/04/2026", which could mean 2026-04-03 or 2026-03-04. Write it',
    ],
    [`${HEADER}A,last week,,,1,`, 'row 2 has the date "last week", which is not a date'],
    [`${HEADER}A,,,,1,`, 'row 2 has no date'],
    [`${HEADER}A,2026-03-02,,main,,`, 'row 2 has the commit "main"'],
    [`${HEADER}A,2026-03-02,,1.23E+45,,`, 'format the column as text'],
    [`${HEADER}A,2026-03-02,,,"1,234",`, 'could be one number or two'],
    [`${HEADER}A,2026-03-02,,,\u001b[2J,`, 'pull request "\\u{1b}"'],
    [`${HEADER}A,2026-03-02,,,,../a.ts`, 'row 2 has the path "../a.ts"'],
    [`${HEADER}A,2026-03-02,,,,C:\\shop\\a.ts`, 'Give it from the repository root'],
    [`${HEADER}A,2026-03-02,Down, again,,1,a.ts`, 'row 2 has 7 cells but the header has 6'],
    [`${HEADER}A;2026-03-02;Down;;1;a.ts`, 'is a single cell'],
    [`${CLEAN}\nA,2026-03-02,"Down,,1,\nB,2026-03-02,Up,,2,`, 'a quote opened in row 5 is never closed'],
    [`${HEADER}A,2026-03-02,"Down,,1,\nB,2026-03-02,"Up",,2,`, 'a quote opened in row 2 is never closed'],
    ['Incidents\nid,title,commits\nA,B,1a2b3c4', 'row 2, "id,title,commits", has no column named "date"'],
    ['id,date\nA,2026-03-02', 'has no column named "commits", "pulls" or "paths"'],
    ['A,2026-03-02,1a2b3c4', 'no header row was found'],
    ['[{"date": "2026-03-02", "pulls": [1]}, 7]', 'item 2, "7", is not an object'],
    ['[{"id": 1, "pulls": [1]}]', 'no item has a key named "date"'],
    ['{"error": "Rate limited"}', "it holds the tracker's error"],
    ['{"errorMessages": [], "errors": {"jql": "No such value"}}', 'No such value'],
    ['{"errors": [], "message": "Not found"}', 'no list of incidents was found'],
    ['{"A": {"date": "2026-03-02", "pulls": [], "path": "a.ts"}}', 'no list of incidents was found'],
    ['[{"id": 1}\n{"id": 2}]', 'line 2, column 1: comma expected'],
    [`[{"paths": ${'['.repeat(200)}`, 'nested over 100 levels'],
    ['\ufeff\n', 'it is empty'],
    ['PK\u0003\u0004\u0014\0', 'it is not a text file'],
    ['version https://git-lfs.github.com/spec/v1\n', 'Git LFS pointer'],
    [`date,paths\n2026-03-02,${'a'.repeat(100_001)}`, 'row 2 has a cell of over 100,000 characters'],
    [`date,pr\n${'1,2\n'.repeat(50_001)}`, 'over the limit of 50,000 rows'],
    [JSON.stringify(Array(50_001).fill({ day: 1, pr: 1 })), 'over the limit of 50,000 items'],
    [Buffer.alloc(20_000_001), 'over the limit of 20,000,000 bytes'],
  ].map(([content, message]) => [message, content]),
)('refused: %s', (message, content) => {
  expect(() => read(content)).toThrow(
    expect.objectContaining({ code: 'BAD_INCIDENT_EXPORT', message: expect.stringContaining(message) }),
  );
});
