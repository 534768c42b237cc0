import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from './support/folders.js';

const LAYERS = [
  ['cli', 'index.ts'],
  ['delegate', 'init'],
  ['agents', 'boundary', 'editor', 'explain', 'report', 'review'],
  ['check', 'plan'],
  ['generate'],
  ['replay'],
  ['gate'],
  ['rules'],
  ['suggest'],
  ['facts'],
  ['change'],
  ['syntax'],
  ['signals', 'manifests', 'incidents'],
  ['history'],
  ['workspace'],
  ['git'],
  ['settings'],
  ['files'],
  ['model'],
];

const folderOf = (file) => file.split('/')[0];
const layerOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));

const sources = readdirSync(join(projectRoot, 'src'), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = readFileSync(join(projectRoot, 'src', file), 'utf8');
    const imports = [...text.matchAll(/(?:from|import)\s*\(?'([^']+)'/g)].map((match) => match[1]);
    return { file, text, imports };
  });

function pointsDown(file, specifier) {
  const target = posix.join(posix.dirname(file), specifier);
  return folderOf(target) === folderOf(file) || layerOf(target) > layerOf(file);
}

test('every source file is in a layer', () => {
  expect(sources.filter(({ file }) => layerOf(file) < 0).map(({ file }) => file)).toEqual([]);
});

test('imports point down the layers', () => {
  expect(pointsDown('gate/assess.ts', '../generate/generate.js')).toBe(false);
  expect(pointsDown('report/page.ts', '../agents/hook.js')).toBe(false);
  const upward = sources.flatMap(({ file, imports }) =>
    imports.filter((name) => name.startsWith('.') && !pointsDown(file, name)).map((name) => `${file}: ${name}`),
  );
  expect(upward).toEqual([]);
});

test('signals do no I/O', () => {
  const impure = sources.filter(
    ({ file, imports }) =>
      folderOf(file) === 'signals' && imports.some((name) => /^node:(?:fs|child_process)|\/git\//.test(name)),
  );
  expect(impure.map(({ file }) => file)).toEqual([]);
});

test('only git/ starts git', () => {
  const starters = sources.filter(({ text }) => /(?:spawn|exec)\w*\(\s*(?:installedProgram\()?'git'/.test(text));
  expect(starters.map(({ file }) => file)).toEqual(['git/process.ts', 'git/tracking.ts']);
});

test('no source reads a path of the work tree past its one reader', () => {
  const readsFromRoot =
    /(?:readBounded|readFile|readFileSync|openSync|copyFileSync)\((?:join|resolve)\((?:\w+\.)?root\b/;
  expect(sources.filter(({ text }) => readsFromRoot.test(text)).map(({ file }) => file)).toEqual(['git/work-tree.ts']);
});
