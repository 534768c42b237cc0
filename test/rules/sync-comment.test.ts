import { ruleCases } from './cases.js';

const [WRITER, READER] = ['src/writer.js', 'src/reader.js'];
const writer = (comment) => `${comment}\nconst KINDS = [\n  'ping',\n];\n\nconst RETRIES = 3;\n`;
const tree = (comment) => ({ [WRITER]: writer(comment), [READER]: "const ACCEPTED = ['ping'];\n" });
const prose = tree('// Keep in sync with ACCEPTED in src/reader.js.');
const kind = { [WRITER]: ["  'ping',\n", "  'ping',\n  'pong',\n"] };
const marked = {
  'a.py': '# LINT.IfChange\nSIZE = 1\n# LINT.ThenChange(\n#   //web/b.js:size,\n# )\nOTHER = 2\n',
  'web/b.js': '// LINT.IfChange(size)\nconst size = 1;\n// LINT.ThenChange(//a.py)\nconst other = 2;\n',
};

ruleCases('sync-comment', {
  flags: [
    ['an edit under the comment', prose, kind, READER],
    [
      'a file named by its last part, on the next line',
      tree('/**\n * This must match\n * reader.js\n */'),
      kind,
      READER,
    ],
    ['a removed line', prose, { [WRITER]: ["  'ping',\n", ''] }, READER],
    [
      'a comment at the end of the line',
      { 'a.toml': 'size = 1  # also update b.toml\n', 'b.toml': 'size = 1\n' },
      { 'a.toml': ['1', '2'] },
      'b.toml',
    ],
    ['an edit inside a marked block', marked, { 'a.py': ['1', '5'] }, 'web/b.js'],
    [
      'a labelled block that stays, in a file that changes',
      marked,
      { 'a.py': ['1', '5'], 'web/b.js': ['2', '3'] },
      'web/b.js',
    ],
  ],
  passes: [
    ['both files edited', prose, { ...kind, [READER]: ["'ping'", "'ping', 'pong'"] }],
    ['the next statement', prose, { [WRITER]: ['3', '4'] }],
    ['a comment that names no file of ours', tree('// Keep in sync with upstream/kinds.js.'), kind],
    ['the words in a string', tree("log('keep in sync with src/reader.js');"), kind],
    ['an edit outside the block', marked, { 'a.py': ['2', '3'] }],
    ['both blocks edited', marked, { 'a.py': ['1', '5'], 'web/b.js': ['1', '5'] }],
  ],
});
