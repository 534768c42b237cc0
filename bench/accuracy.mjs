// Prints the tables of docs/method.md and docs/rules.md: node bench/accuracy.mjs [--drafts] [--warnings <count>] <repository>...
// With --drafts, it leaves out the slower replay of landed changes.
// With --warnings, it also prints an even sample of the warnings, to be read.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import pLimit from 'p-limit';
import { CLI } from './measure.mjs';

const { values, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { drafts: { type: 'boolean' }, warnings: { type: 'string' } },
});
if (repositories.length === 0) throw new Error('Name one or more repositories.');

const results = await pLimit(availableParallelism()).map(repositories, async (repository) => {
  const backtest = async (...flags) => {
    const args = [CLI, 'backtest', repository, '--json', '--list', ...flags];
    return JSON.parse((await promisify(execFile)(process.execPath, args, { maxBuffer: 1 << 28 })).stdout);
  };
  const result = { interrupted: [], ...(!values.drafts && (await backtest())), ...(await backtest('--drafts')) };
  if (result.rules === null || !result.drafts) throw new Error(`${repository} has too short a history, or no drafts.`);
  return { name: basename(resolve(repository)), ...result };
});

const sum = (some, read) => some.reduce((total, result) => total + read(result), 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const line = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function head(...titles) {
  console.log();
  line(...titles);
  line(...titles.map(() => '---'));
}

function row(name, some, rule = 'gate') {
  const ofDrafts = (field) =>
    percent(sum(some, ({ drafts }) => drafts[rule][field].count) / sum(some, ({ drafts }) => drafts[rule][field].of));
  const ofLanded = (field) =>
    percent(
      sum(some, ({ rules }) => (rules[rule][field] ?? 0) * rules[rule].commits) /
        sum(some, ({ rules }) => rules[rule].commits),
    );
  line(
    name,
    ...['interrupted', 'actedOn', 'caught', 'top5'].map(ofDrafts),
    ...(values.drafts ? [] : ['alarm', 'deny', 'top5'].map(ofLanded)),
  );
}

head(
  'Repository',
  'Drafts interrupted',
  'Acted on',
  'Caught',
  'Top 5',
  ...(values.drafts ? [] : ['Landed interrupted', 'Denied', 'Dropped']),
);
for (const result of results) row(result.name, [result]);
row('**All**', results);
row("code-maat's rule", results, 'codeMaat');

head('Rule', 'Drafts interrupted', 'Acted on', ...(values.drafts ? [] : ['Landed changes']));
for (const { code } of results[0].drafts.byRule) {
  const total = (read) => sum(results, ({ drafts }) => read(drafts.byRule.find((one) => one.code === code)));
  const landed = results
    .flatMap(({ interrupted }) => interrupted)
    .filter(({ findings }) => findings.some((one) => one.code === code));
  line(
    `\`${code}\``,
    total(({ spoke }) => spoke),
    `${total(({ actedOn }) => actedOn.count)} of ${total(({ actedOn }) => actedOn.of)}`,
    ...(values.drafts ? [] : [landed.length]),
  );
}

if (!values.drafts) head('Repository', 'AUC of fragility', 'AUC of a count of commits');
for (const { name, auc } of results.filter(({ auc }) => auc))
  line(name, auc.fragility.toFixed(2), auc.changeCount.toFixed(2));

const warnings = results.flatMap(({ name, interrupted, spoken }) =>
  [...interrupted, ...spoken].flatMap(({ findings, ...change }) =>
    findings.filter(({ action }) => action !== 'annotate').map((finding) => ({ name, ...change, ...finding })),
  ),
);
const count = Math.min(Number(values.warnings ?? 0), warnings.length);
for (let at = 0; at < count; at++)
  console.log(JSON.stringify(warnings[Math.floor(((at + 0.5) * warnings.length) / count)]));
