import { ruleCases } from './cases.js';

const WORDS = 'No files match the pattern';
const code = { 'src/find.js': `fail('${WORDS}');\n` };
const tested = { ...code, 'test/find.test.js': `run();\nexpect(error).toBe('${WORDS}');\n` };
const reworded = { 'src/find.js': ['No files match', 'Nothing matches'] };

ruleCases('leftover-text', {
  flags: [['a test that expects the old message', tested, reworded, 'test/find.test.js:2']],
  passes: [
    ['the test reworded too', tested, { ...reworded, 'test/find.test.js': reworded['src/find.js'] }],
    ['a message that other code still gives', { ...tested, 'src/glob.js': code['src/find.js'] }, reworded],
    ['the words as a title', { ...code, 'test/find.test.js': `test('${WORDS}', run);\n` }, reworded],
    [
      'words of code',
      { 'a.py': 'from typing import Optional, Union\n', 'tests/test_a.py': 'from typing import Optional, Union\n' },
      { 'a.py': [', Union', ''] },
    ],
    [
      'a word that becomes a placeholder',
      tested,
      { 'src/find.js': ["files match the pattern'", "%s match the pattern', kind"] },
    ],
    ['a longer message', tested, { 'src/find.js': ['pattern', 'pattern, sorry'] }],
  ],
});
