import { expect, test } from 'vitest';
import { assessChange, generate } from '../../src/index.js';
import { validateText } from '../../src/workspace/validate-text.js';
import { denying, foreign } from '../support/artifacts.js';
import { scriptedRepo, times } from '../support/scripted.js';

function warningsOn(document) {
  const { valid, warnings } = validateText(Buffer.from(JSON.stringify(document)), 'file');
  expect(valid).toBe(true);
  return warnings.map(({ path, message }) => `${path} ${message}`);
}

test.each(['./src/a.ts', 'src\\a.ts', '.\\src\\a.ts'])('%s in "manual" matches, with a warning', (path) => {
  expect(assessChange(denying(path, 'b.ts'), ['src/a.ts']).action).toBe('deny');
  expect(warningsOn(denying(path, 'b.ts'))).toEqual([
    expect.stringMatching(/^\/manual\/fragileFiles\/0\/path .*write "src\/a.ts"/),
    expect.stringMatching(/^\/manual\/coChangePatterns\/0\/files\/0 .*write "src\/a.ts"/),
  ]);
});

test.each(['/src/a.ts', 'src//a.ts', 'src/a.ts/', 'x/../src/a.ts', 'src/./a.ts'])('%s matches nothing', (path) => {
  expect(assessChange(denying(path, 'b.ts'), ['src/a.ts', path.replace(/^\//, '')]).action).toBe('none');
  expect(assessChange(denying('b.ts', path), ['b.ts']).assessments[0].missingPartners).toEqual([]);
  expect(warningsOn(denying(path, 'b.ts'))[0]).toContain('no valid path');
});

test("nothing is forgiven in a producer's part", () => {
  const pair = { files: ['./a.ts', 'b.ts'], rate: 1, occurrences: 20, generated: false };
  const workspace = foreign({}, { fileIndex: { 'src\\c.ts': { fragility: 0.9 } }, coChange: [pair] });
  expect(assessChange(workspace, ['a.ts', 'b.ts', 'src/c.ts', 'src\\c.ts']).findings).toEqual([]);
  expect(assessChange(workspace, ['b.ts']).findings).toEqual([]);
  expect(warningsOn(workspace).map((line) => line.split(' ')[0])).toEqual([
    '/generated/fileIndex/src\\c.ts',
    '/generated/coChange/0/files/0',
  ]);
});

test('a file whose name the standard does not allow is left out, and named', async () => {
  const repo = scriptedRepo(times(4, () => ({ files: ['a.js', 'b.js', 'back\\slash.js'] })));
  const { workspace } = await generate({ repo: repo.root, write: false });
  expect(Object.keys(workspace.generated.fileIndex)).toEqual(['a.js', 'b.js']);
  expect(workspace.generated.warnings.join()).toContain('1 file is left out, such as back\\slash.js');
  expect(warningsOn(workspace)).toEqual([]);
});

test.each([
  ['migrations/*', 'is not an object'],
  [{ partners: ['a'] }, 'has no "glob"'],
  [{ glob: 'm/*', files: ['a'] }, 'has no "partners"'],
  [{ glob: 'm/*', partners: ['a', 7] }, 'has a partner that is not a path'],
  [{ glob: 'm/*', partners: ['a'], note: {} }, 'has a "note" that is not text'],
])('the rule %j in "manual" is named as malformed', (rule, fault) => {
  const newFileRules = [{ glob: 'm/*', partners: ['a'], note: 'Sound' }, rule];
  expect(warningsOn(foreign({ newFileRules }))).toEqual([expect.stringContaining(`/manual/newFileRules/1 ${fault}`)]);
});
