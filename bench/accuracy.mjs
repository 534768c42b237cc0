// Prints the tables of docs/method.md: node bench/accuracy.mjs [--warnings <count>] <repository>...
// With --warnings, it also prints an even sample of the warnings on real commits, to be read.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import pLimit from 'p-limit';
import { CLI } from './measure.mjs';

const { values, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { warnings: { type: 'string' } },
});
if (repositories.length === 0) throw new Error('Name one or more repositories.');

const results = await pLimit(availableParallelism()).map(repositories, async (repository) => {
  const args = [CLI, 'backtest', repository, '--json', '--list', '--no-cache'];
  const result = JSON.parse((await promisify(execFile)(process.execPath, args, { maxBuffer: 1 << 28 })).stdout);
  if (!result.rules || !result.auc) throw new Error(`The history of ${repository} is too short.`);
  return { name: basename(resolve(repository)), ...result };
});

function row(name, some) {
  const mean = (read) => some.reduce((sum, result) => sum + read(result), 0) / some.length;
  const share = (rule, field) => (100 * mean(({ rules }) => rules[rule][field])).toFixed(1);
  const cells = [
    name,
    ...['deny', 'alarm', 'caught', 'top5'].map((field) => share('gate', field)),
    ...['artifactAlone', 'codeMaat', 'rose'].map((rule) =>
      ['alarm', 'caught', 'top5'].map((field) => share(rule, field)).join(' / '),
    ),
    ['fragility', 'changeCount'].map((field) => mean(({ auc }) => auc[field]).toFixed(2)).join(' / '),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

console.log(
  "| Repository | Denied | Interrupted | Caught | Top 5 | The artifact alone | code-maat's rule | ROSE-style rule | AUC |",
);
console.log('| --- | --- | --- | --- | --- | --- | --- | --- | --- |');
for (const result of results) row(result.name, [result]);
row('**mean**', results);

const warnings = results.flatMap(({ name, interrupted }) =>
  interrupted.flatMap(({ commit, findings }) =>
    findings.filter(({ action }) => action === 'warn').map((finding) => ({ name, commit, ...finding })),
  ),
);
const count = Math.min(Number(values.warnings ?? 0), warnings.length);
for (let at = 0; at < count; at++)
  console.log(JSON.stringify(warnings[Math.floor(((at + 0.5) * warnings.length) / count)]));
