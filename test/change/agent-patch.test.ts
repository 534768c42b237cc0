import { expect, test } from 'vitest';
import { filesOfPatch, filesOfScript } from '../../src/change/agent-patch.js';
import { namesOf } from '../../src/change/change-set.js';

const pathsOfPatch = (...args) => filesOfPatch(...args).flatMap(namesOf);
const pathsOfScript = (...args) => filesOfScript(...args).flatMap(namesOf);

import { patchOf, updating } from '../agents/project.js';

const heredoc = (call, patch = updating('a')) => `${call} <<'EOF'\n${patch}EOF\n`;

test.each([
  [
    'every kind of hunk',
    patchOf('*** Add File: a', '+x', '*** Delete File: b', '*** Update File: c', '*** Move to: d', '+x'),
    'a b c d',
  ],
  ['CRLF', updating('a', 'b').replaceAll('\n', '\r\n'), 'a b'],
  ['padded markers', ' *** Begin Patch \n  *** Delete File: a \n *** Update File: b\t\n+x\n *** End Patch ', 'a b'],
  [
    'a padded header after the end of a file',
    patchOf('*** Update File: a', '+x', '*** End of File', ' *** Delete File: b'),
    'a b',
  ],
  [
    'headers as added, removed and context lines',
    patchOf('*** Update File: a', ...[...'+- '].map((mark) => `${mark}*** Update File: b`)),
    'a',
  ],
  ['an end marker as context', patchOf('*** Update File: a', ' *** End Patch', '+x', '*** Delete File: b'), 'a b'],
  ['a bare here-document', heredoc(''), 'a'],
  ['a whole shell line', heredoc('cd x && apply_patch'), 'x/a'],
])('a patch with %s', (_, patch, names) => {
  expect(pathsOfPatch(patch, '/r')).toEqual(names.split(' ').map((name) => `/r/${name}`));
});

test.each([
  [heredoc('applypatch'), ['/r/a']],
  [heredoc('cd "my dir" && apply_patch'), ['/r/my dir/a']],
  [heredoc("cd 'a$b'; cd ../c\\ d\napply_patch"), ['/r/c d/a']],
  [heredoc('cd /elsewhere && apply_patch'), ['/elsewhere/a']],
  [`apply_patch '${updating('a').trim()}'`, ['/r/a']],
  [`cat <<'EOF' | apply_patch\n${updating('a')}EOF`, ['/r/a']],
  [heredoc('apply_patch') + heredoc('cd x && apply_patch', updating('b')), ['/r/a', '/r/x/b']],
  [heredoc('apply_patch', patchOf('*** Add File: a', '+true; cd x')) + heredoc('apply_patch'), ['/r/a', '/r/a']],
  [heredoc('cat > notes.md', `apply_patch\n${updating('a')}`), []],
  ['grep -r apply_patch .', []],
  ["grep -e apply_patch -e '*** Begin Patch' .", []],
  [`grep apply_patch README.md\n${heredoc('cat > notes.md')}`, []],
  [heredoc('(cd x && ls); apply_patch'), ['/r/a']],
  [heredoc('(cd x && apply_patch'), ['/r/x/a']],
  [heredoc('cd "my (old) dir" && apply_patch'), ['/r/my (old) dir/a']],
  [heredoc('if cd x; then LANG=C ~/bin/apply_patch'), ['/r/x/a']],
  [heredoc('timeout 5 apply_patch'), ['/r/a']],
  [`bash -lc 'cd x && apply_patch <<EOF\n${updating('a')}EOF'`, ['/r/x/a']],
])('the script %j', (script, paths) => {
  expect(pathsOfScript(script, '/r')).toEqual(paths);
});

test('what cannot be read is refused, not taken for harmless', () => {
  expect(() => pathsOfPatch('--- a\n+++ b\n', '/r')).toThrow(/Begin Patch/);
  expect(() => pathsOfPatch(patchOf(), '/r')).toThrow(/no file/);
  expect(() => pathsOfScript(heredoc('cd "$DIR" && apply_patch'), '/r')).toThrow(/computes/);
});
