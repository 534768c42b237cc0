import { ruleCases } from './cases.js';

const job = (name) => `name: ${name}\nsteps:\n  - uses: setup-node@v3\n`;
const jobs = (...names) => Object.fromEntries(names.map((name) => [`ci/${name}.yml`, job(name)]));
const raised = (...names) => Object.fromEntries(names.map((name) => [`ci/${name}.yml`, ['v3', 'v4']]));
const client = (around) => `${around}(connection);\nconst limit = computeLimit(10);\n${around}(afterwards);\n`;
const wider = { 'a.js': ['(10)', '(20)'], 'b.js': ['(10)', '(20)'] };

ruleCases('leftover-twin', {
  flags: [
    [
      'the one job of three that keeps a version',
      jobs('linux', 'mac', 'windows'),
      raised('linux', 'mac'),
      'ci/windows.yml:3',
    ],
    [
      'a program with the same lines around',
      { 'a.js': client('open'), 'b.js': client('open'), 'c.js': client('open') },
      wider,
      'c.js:2',
    ],
  ],
  passes: [
    ['when all have it', jobs('a', 'b', 'c'), raised('a', 'b', 'c')],
    ['when as many keep the old text', jobs('a', 'b', 'c', 'd'), raised('a', 'b')],
    ['a file that is no twin', { ...jobs('a', 'b'), 'docs/ci.md': job('x') }, raised('a', 'b')],
    [
      'a program with other lines around',
      { 'a.js': client('open'), 'b.js': client('open'), 'c.js': client('close') },
      wider,
    ],
  ],
});
