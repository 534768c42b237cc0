import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { namesOf } from '../../src/change/change-set.js';
import { filesInPatch } from '../../src/change/patch.js';
import { Repo } from '../support/repo.js';

const pathsInDiff = (diff) => filesInPatch(diff).flatMap(namesOf);

describe("git's diffs", () => {
  const repo = Repo.create();
  const edited = ['a b/c b/d.ts', 'café "é".ts', 'b/plain.ts', 'tab\there'];
  repo.edit(...edited, 'script.sh', 'gone.ts', 'old/moved.ts');
  repo.commit('Start', { 'trap.sql': '-- a/partner.ts\nkept\n', 'logo.png': '\0one' });
  repo.edit(...edited).git('mv', 'old', 'new');
  chmodSync(repo.path('script.sh'), 0o755);
  repo.commit('Change\n\nrename to message.ts\n--- a/message.ts\n+++ b/message.ts\n', {
    'trap.sql': '++ b/partner.ts\ndiff --git a/partner.ts b/partner.ts\nx\rdiff --git a/cr.ts b/cr.ts\nkept',
    'logo.png': '\0two',
    'gone.ts': null,
    empty: '',
  });
  const expected = repo.git('diff', '--name-only', '--no-renames', '-z', 'HEAD~1').split('\0').filter(Boolean).sort();

  test.each([
    'diff HEAD~1',
    'diff -U0 --binary HEAD~1',
    'diff --no-prefix HEAD~1',
    'diff --src-prefix=old/ --dst-prefix=newer/ HEAD~1',
    '-c diff.mnemonicPrefix=true -c core.quotePath=false diff HEAD~1',
    'show --stat --patch',
    'format-patch -1 --stdout',
  ])('git %s names the changed files and no others', (command) => {
    const diff = repo.git(...command.split(' '));
    expect(pathsInDiff(diff).sort()).toEqual(expected);
    expect(pathsInDiff(diff.replaceAll('\n', '\r\n')).sort()).toEqual(expected);
  });
});

test('the source of a copy is not changed', () => {
  const diff = 'diff --git a/one b/two\nsimilarity index 100%\ncopy from one\ncopy to two\n';
  expect(pathsInDiff(diff)).toEqual(['two']);
});

test("a merge's combined diff", () => {
  const diff = 'diff --cc one\nindex 1,2..3\n--- a/one\n+++ b/one\n@@@ -1,1 -1,1 +1,1 @@@\n--- a/two\n+++ b/two\n';
  expect(pathsInDiff(diff)).toEqual(['one']);
});

test('in a plain diff, removed and added lines that look like headers are content', () => {
  const one = ['--- a/one\t2025-01-06', '+++ b/one\t2025-01-07', '@@ -1,2 +1,2 @@', '', '--- a/trap', '+++ b/trap'];
  const two = ['--- /dev/null', '+++ b/two', '@@ -0,0 +1 @@', '+new'];
  expect(pathsInDiff([...one, ...two].join('\n'))).toEqual(['one', 'two']);
});

test('a diff that is cut short is refused', () => {
  expect(() => pathsInDiff('--- a/one\n+++ b/one\n@@ -1,2 +1,2 @@\n same\n')).toThrow(/cut short.*line 3/);
});
