import { expect, test } from 'vitest';
import { CHECKOUT, editArtifact, minedShop } from '../support/shop.js';

const withManual = (manual) => editArtifact(minedShop(), (workspace) => Object.assign(workspace, { manual }));
const fragile = (...paths) => paths.map((path) => ({ path, reason: 'money' }));

test.each(['validate', 'generate', 'check'])('%s names each entry of "manual" that can match no file', (command) => {
  const repo = withManual({
    fragileFiles: fragile('src/routes/*.ts', CHECKOUT, 'src/routes', 'pages/[id].tsx', '/src/a.ts'),
    coChangePatterns: [{ files: [CHECKOUT, 'docs/{api,cli}.md'] }],
  });
  const { status, stderr } = repo.cli([command]);
  expect(status).toBe(0);
  expect(stderr.match(/\/manual\/.*/g)).toEqual([
    expect.stringMatching(/fragileFiles\/0\/path is the glob "src\/routes\/\*\.ts".*list each file/),
    expect.stringContaining('fragileFiles/2/path is the folder "src/routes"'),
    expect.stringContaining('fragileFiles/4/path is absolute'),
    expect.stringContaining('coChangePatterns/0/files/1 is the glob'),
  ]);
});

test('a check names five, and counts the rest', () => {
  const repo = withManual({ fragileFiles: fragile(...[...'abcdefg'].map((name) => `${name}/**`)) });
  const { warnings } = repo.cli(['check', '--json']).json();
  expect(warnings.slice(4)).toEqual([expect.stringContaining('"e/**"'), expect.stringContaining('2 more faults')]);
});

test('a file that has a star in its name is no glob', () => {
  const repo = withManual({ fragileFiles: fragile('a*b.txt') });
  repo.commit('Add an odd name', ['a*b.txt']);
  expect(repo.cli(['generate']).stderr).not.toContain('/manual/');
});
