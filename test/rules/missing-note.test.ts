import { expect, test } from 'vitest';
import { times } from '../support/scripted.js';
import { alarmsIn, edited, ruleCases } from './cases.js';

const CODE = 'src/size.py';
const size = (count) =>
  `import os\n\n\n${times(count, (n) => `def size${n}(x):\n    if x:\n        return ${n}\n\n\n`).join('')}LIMIT = 1\n`;
const history = (noteOf) => times(8, (n) => ({ files: { [CODE]: size(n), ...noteOf(n) } }));
const fragments = history((n) => ({ [`news/${n}.bugfix.rst`]: 'Mended.\n' }));
const changelog = history((n) => ({ 'CHANGELOG.md': `Change ${n}\n` }));
const release = (n) => ({
  files: { [CODE]: `${size(7)}# ${n}\n`, [`news/${n}.bugfix.rst`]: null, 'NEWS.rst': `Release ${n}\n` },
});
const feature = { [CODE]: size(8) };

ruleCases('missing-note', {
  flags: [
    ['a feature with no fragment', fragments, feature, 'news/'],
    ['a feature with no entry', changelog, feature, 'CHANGELOG.md'],
    ['it after releases have used fragments up', [...fragments, ...times(7, release)], feature, 'news/'],
    [
      'a fragment, once the project has moved to those',
      [...changelog, ...times(8, (n) => ({ files: { 'src/other.py': size(n), [`.changeset/${n}.md`]: 'Added.\n' } }))],
      feature,
      '.changeset/',
    ],
  ],
  passes: [
    ['a feature with a fragment', fragments, { ...feature, 'news/9.feature.rst': 'Added.\n' }],
    ['a fragment that is named after a version', fragments, { ...feature, 'news/config.version-flag.rst': 'Added.\n' }],
    ['a renamed variable', changelog, { [CODE]: ['LIMIT', 'MOST'] }],
    [
      'a renamed function, though its test follows',
      changelog,
      { [CODE]: ['size3', 'third'], 'tests/test_size.py': 'third()\n' },
    ],
    ['an import', changelog, { [CODE]: ['import os', 'import os\nimport re'] }],
    ['a page', changelog, { 'README.md': 'Sizes\n' }],
    ['code that seldom had notes', history((n) => (n % 3 ? {} : { 'CHANGELOG.md': `Change ${n}\n` })), feature],
    ['code that only came with a version file', history((n) => ({ VERSION: `1.${n}\n` })), feature],
  ],
});

test('a folder is named in every format, and can be waived', async () => {
  const repo = edited(fragments, feature);
  const output = (format) => repo.cli(['check', '--mine', '--format', format]).stdout;
  const example = `git show ${repo.oids[7].slice(0, 10)}`;
  for (const format of ['text', 'github', 'sarif', 'gitlab'])
    expect(output(format)).toMatch(new RegExp(`a new file in news/.*came with a release note.*${example}`));
  expect(output('markdown')).toMatch(new RegExp(`a new file in \`news/\`.*came with a release note.*${example}`, 's'));
  expect(JSON.parse(output('sarif')).runs[0].results[0].relatedLocations).toEqual([]);
  repo.cli(['generate']);
  expect(repo.cli(['waive', 'news/', '--reason', 'internal']).stdout).toContain('Waived news');
  expect(await alarmsIn(repo)).toEqual([]);
});
