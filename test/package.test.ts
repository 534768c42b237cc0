import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { foreignArtifact } from './report/artifacts.js';
import { projectRoot, temporaryFolder } from './support/folders.js';
import { Repo } from './support/repo.js';
import { CHECKOUT, minedShop, WEBHOOK } from './support/shop.js';

const READING = ['MinerError', 'assessChange', 'loadWorkspace', 'partnersOf', 'validateWorkspace'];

function node(cwd, ...args) {
  return execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
}

function exportsOf(name, cwd = projectRoot) {
  return JSON.parse(
    node(cwd, '--input-type=module', '-e', `console.log(JSON.stringify(Object.keys(await import('${name}'))))`),
  );
}

test('the exports are these, for good', () => {
  expect(exportsOf('workspace-miner')).toEqual(
    [...READING, 'buildCoChangeGraph', 'checkChange', 'explain', 'planChange', 'generate', 'streamHistory'].sort(),
  );
  expect(exportsOf('workspace-miner/gate')).toEqual(READING);
});

test('the gate loads, and reads any encoding, where no dependency is installed', () => {
  const bare = temporaryFolder();
  for (const name of ['dist', 'package.json']) cpSync(join(projectRoot, name), join(bare, name), { recursive: true });
  expect(exportsOf('workspace-miner/gate', bare)).toEqual(READING);
  const artifact = foreignArtifact({}, { fragileFiles: [{ path: 'a', reason: 'caf\xe9 \x80' }] });
  new Repo(bare).write({ '.agents/workspace.json': Buffer.from(JSON.stringify(artifact), 'latin1') });
  const script = `const { loadWorkspace } = await import('workspace-miner/gate');
    console.log((await loadWorkspace()).manual.fragileFiles[0].reason)`;
  expect(node(bare, '--input-type=module', '-e', script)).toBe('café €\n');
});

test('the library example runs, and the library prints nothing of its own', () => {
  const lines = node(projectRoot, 'examples/library/main.mjs', minedShop().root, CHECKOUT).trim().split('\n');
  expect(lines[0]).toContain(`partner: ${WEBHOOK}`);
  expect(lines.slice(-3)).toEqual([
    expect.stringMatching(/^deny: .*payment\.ts/),
    'graph: 2 files, 2 ties',
    'commits under this name: 11',
  ]);
  expect(lines).toHaveLength(6);
});

test('no locked package asks for a newer Node than 20', () => {
  const { packages } = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'));
  const oldestIn = (range = '*') => Math.min(...(range.match(/(?<![\d.])\d+/g) ?? [0]));
  expect(Object.keys(packages).filter((folder) => oldestIn(packages[folder].engines?.node) > 20)).toEqual([]);
});

test('an install brings at most 60 packages and 45 MB, with the examples and the licences of what is bundled', () => {
  const read = (name) => readFileSync(join(projectRoot, name), 'utf8');
  const { files } = JSON.parse(read('package.json'));
  const dependencies = Object.entries(JSON.parse(read('package-lock.json')).packages)
    .filter(([folder, { dev, devOptional }]) => folder !== '' && !dev && !devOptional)
    .map(([folder]) => folder);
  const sizes = [
    ...files.filter((entry) => entry !== 'CHANGELOG.md').map((entry) => entry.split('/')[0]),
    ...dependencies,
  ].flatMap((folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true }).map(
      (name) => statSync(join(projectRoot, folder, name)).size,
    ),
  );
  expect(dependencies.length + 1).toBeLessThanOrEqual(60);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(45_000_000);
  expect(files).toContain('examples');
  expect(read('dist/THIRD-PARTY-LICENSES.txt').split('\n')).toEqual(
    expect.arrayContaining(['@modelcontextprotocol/server', '@secretlint/core', 'csv-parse', 'vscode-languageserver']),
  );
});
