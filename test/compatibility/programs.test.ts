// A program written against a release keeps working in every later one. Names may be added, and none may go.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { scriptedRepo, times } from '../support/scripted.js';
import {
  ask,
  askAll,
  command,
  entryPoint,
  expectSameAnswers,
  expectSameNames,
  fieldsOf,
  manifest,
  packageRoot,
  run,
} from './release.js';
import { CHECKOUT, change, LOGIN, shop, WEBHOOK } from './shop.js';
import { ARTIFACT, configuredShop, SETTINGS, storedShop } from './stored-shop.js';

/** Each command's flags and choices, from its help. A flag that takes a value is listed as such. */
async function commandTree(words = []) {
  const { stdout } = await run(projectRoot, [...words, '--help']);
  const entries = stdout.split(/\n(?= {2}\S)/).slice(1);
  const names = entries.flatMap((entry) => {
    const [term] = entry.trim().split(/ {2}|\n/);
    const value = term.includes('...>') ? ' <values>' : term.includes('<') ? ' <value>' : '';
    const flags = term.startsWith('-') ? term.match(/(?<=^|, )-[\w-]+/g).map((flag) => flag + value) : [];
    const choices = /choices:((?:\s+"[^"]+",?)+)/.exec(entry)?.[1].match(/"[^"]+"/g) ?? [];
    return [...flags, ...choices.map((choice) => `${flags[0] ?? 'argument'} = ${JSON.parse(choice)}`)];
  });
  const below = /^Usage:.*\[command\]/.test(stdout)
    ? entries.flatMap((entry) => /^ {2}(\w[\w-]*)/.exec(entry)?.[1] ?? [])
    : [];
  const trees = await Promise.all(below.map((name) => commandTree([...words, name])));
  return Object.assign({ [['workspace-miner', ...words].join(' ')]: names }, ...trees);
}

function namesIn(answers) {
  const names = ({ exit, json }) => [`exit ${exit}`, ...fieldsOf(json)];
  return Object.fromEntries(Object.entries(answers).map(([line, answer]) => [line, names(answer)]));
}

test('every command keeps its flags and choices', async () => {
  expectSameNames('flags', await commandTree());
});

test('the package keeps its exports, and their results keep their fields', async () => {
  const [main, gate] = await Promise.all([entryPoint('.'), entryPoint('./gate')]);
  const repo = shop();
  repo.git('mv', LOGIN, 'src/sign-in.js');
  repo.commit('Rename a file');
  const reading = { repo: repo.root, rev: 'HEAD', concurrency: 1, allowShallow: true };
  const [progress, commits] = [[], []];
  const options = { ...reading, engine: 'git', out: repo.path('../out.json'), force: true, cache: false };
  const { workspace, ...result } = await main.generate({ ...options, onProgress: (step) => progress.push(step) });
  expect(result).toMatchObject({ written: true, file: options.out });
  expect(await gate.loadWorkspace(options.out)).toEqual(workspace);
  for await (const commit of main.streamHistory({ ...reading, engine: 'embedded' })) commits.push(commit);
  const { fileIndex, ...generated } = workspace.generated;
  expectSameNames('exports', {
    paths: Object.keys(manifest.exports),
    main: fieldsOf({ ...main }),
    gate: fieldsOf({ ...gate }),
    workspace: fieldsOf({ ...workspace, generated: { ...generated, fileIndex: [fileIndex[CHECKOUT]] } }),
    progress: fieldsOf(progress),
    commits: fieldsOf(commits),
    invalid: fieldsOf(gate.validateWorkspace({})),
  });
  const failure = await gate.loadWorkspace(repo.root).catch((error) => error);
  expect(failure).toBeInstanceOf(main.MinerError);
  expect(failure).toMatchObject({ name: 'MinerError', code: 'ARTIFACT_MISSING' });
  const reason = new Error('stopped');
  await expect(main.generate({ ...reading, write: false, signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
});

test('a program written against the released types compiles', () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packageRoot, join(folder, 'node_modules/workspace-miner'));
  copyFileSync(join(projectRoot, 'test/compatibility/program.ts'), join(folder, 'program.mts'));
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --target es2023 program.mts'.split(' ');
  const tsc = join(projectRoot, 'node_modules/.bin/tsc');
  expect(spawnSync(tsc, flags, { cwd: folder, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});

test('commands on a newly mined artifact keep their exit codes and JSON fields', async () => {
  const repo = configuredShop().write({ '.gitignore': '' });
  const answers = await askAll(repo, ['generate --check --json']);
  answers.generate = await ask(repo, 'generate --json');
  repo.commit('Add the artifact');
  repo.git('checkout', '-q', '-b', 'webhook');
  change(repo, WEBHOOK).commit('Change the webhook');
  repo.git('checkout', '-q', '-b', 'checkout', 'main');
  change(repo, CHECKOUT).commit('Change the checkout');
  change(repo, CHECKOUT).git('add', '-A');
  const readers = await askAll(repo, [
    'generate --check --max-lag 5 --json',
    'check --staged --verify --json',
    'check --base main --format json',
    'check --format sarif',
    `explain ${CHECKOUT} --json`,
    'report --out ../report.html --json',
    'overlap checkout webhook --json',
  ]);
  answers.stdin = await ask(repo, 'check --stdin --json', { input: `${CHECKOUT}\0${WEBHOOK}\0` });
  for (const line of [
    'scope snapshot ../task.json --allow src --accept-existing-changes --json',
    'scope probe ../task.json --json',
    'sync --force --json',
    'install claude --dry-run',
    'doctor --json',
  ]) {
    answers[line] = await ask(repo, line);
  }
  expectSameNames('fields', namesIn({ ...answers, ...readers }));
});

test('the backtest and a calibrated artifact keep their JSON fields', async () => {
  const commit = (index) => ({
    message: index % 20 === 7 ? 'hotfix: stop an outage' : undefined,
    files: [`src/a${index % 6}.js`, `src/b${index % 6}.js`],
    time: Date.UTC(2023, 0, 1 + index, 12) / 1000,
  });
  const answers = await askAll(scriptedRepo(times(700, commit)), ['backtest --json', 'generate --out out.json --json']);
  expectSameNames('backtest', namesIn(answers));
});

test('failures keep their exit codes and error codes', async () => {
  const cases = {
    'unknown flag': ['check --no-such-flag'],
    'bad argument': ['promote'],
    'no repository': ['generate ..'],
    'unknown revision': ['generate --rev nowhere'],
    'no artifact': [`check ${CHECKOUT}`],
    'broken artifact': [`check ${CHECKOUT}`, { [ARTIFACT]: '{' }],
    'invalid artifact': ['validate --json', { [ARTIFACT]: '{}' }],
    'bad settings': ['generate', { [SETTINGS]: { exlude: [] } }],
    'newer settings': ['generate', { [SETTINGS]: { formatVersion: 99 } }],
    'bad export': ['generate', { '.agents/incidents.csv': '' }],
    'no baseline': ['scope check ../none.json'],
    'baseline in reach': ['scope snapshot src/task.json --allow src'],
    'empty diff': ['review --diff-stdin --dry-run --json'],
  };
  const answers = Object.entries(cases).map(async ([name, [line, files = {}]]) => {
    const { exit, error, json } = await ask(shop().write(files), line);
    return [name, [`exit ${exit}`, ...(error ? [error] : []), ...fieldsOf(json)]];
  });
  expectSameNames('failures', Object.fromEntries(await Promise.all(answers)));
});

test('the MCP tools keep their names, inputs and answers', async () => {
  const repo = await storedShop();
  const client = new Client({ name: 'test', version: '1.0.0' });
  const server = { command: process.execPath, args: [command, 'mcp', repo.root], env: process.env };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const calls = {
    workspace_get_file_context: { path: CHECKOUT },
    workspace_get_cochange_partners: { path: CHECKOUT },
    workspace_list_fragile_files: { limit: 3 },
    workspace_assess_change: { paths: [CHECKOUT, LOGIN] },
  };
  const answers = {};
  for (const [name, input] of Object.entries(calls)) {
    const { isError, structuredContent } = await client.callTool({ name, arguments: input });
    expect(isError, name).toBeFalsy();
    answers[name] = structuredContent;
  }
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    const inputs = Object.entries(inputSchema.properties ?? {});
    answers[`${name} takes`] = Object.fromEntries(inputs.map(([input, { type }]) => [input, type]));
  }
  expectSameAnswers('mcp', answers, repo);
});
