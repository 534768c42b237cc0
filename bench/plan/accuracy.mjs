// How often `planChange` has a right file first and among its first five, beside keyword search.
// Each task is planned at the commit before its change. This writes the cache into each clone's git folder.
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { planChange } from '../../src/plan/plan.js';
import { keywordSearch } from './keywords.mjs';
import { issueTasks, subjectTasks } from './tasks.mjs';

const COLUMNS = [
  'Repository',
  'Tasks',
  'Keywords',
  'Keywords, code only',
  '`plan`',
  'Confident',
  'Of those, right in five',
];

const shareOf = (some, all) => (all.length === 0 ? '-' : `${((100 * some.length) / all.length).toFixed(1)}%`);

function printRow(name, results) {
  const within = (key, count, some = results) =>
    some.filter((one) => one[key].slice(0, count).some((path) => one.files.includes(path)));
  const cells = ['all', 'code', 'plan'].map((key) =>
    [1, 5].map((count) => shareOf(within(key, count), results)).join(' / '),
  );
  const confident = results.filter((one) => one.confident);
  const row = [
    name,
    results.length,
    ...cells,
    shareOf(confident, results),
    shareOf(within('plan', 5, confident), confident),
  ];
  console.log(`| ${row.join(' | ')} |`);
}

export async function run(args) {
  const options = { issues: { type: 'string' }, subjects: { type: 'string', default: '200' } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  console.log(
    `A right file first / in the first five.\n\n| ${COLUMNS.join(' | ')} |\n|${' --- |'.repeat(COLUMNS.length)}`,
  );
  const all = [];
  for (const repo of positionals.map((path) => resolve(path))) {
    const tasks = values.issues ? issueTasks(repo, values.issues) : subjectTasks(repo, Number(values.subjects));
    const [search, results] = [keywordSearch(repo), []];
    for (const task of tasks) {
      const { files, confident } = await planChange({ repo, task: task.text, rev: task.base });
      results.push({ ...task, ...(await search(task)), plan: files.map(({ path }) => path), confident });
    }
    printRow(basename(repo), results);
    all.push(...results);
  }
  printRow('All', all);
}
