// The files in released/ were written by commit 8a46fa8, and are never edited to make a test pass.
// To record a new case, build that commit and run these tests with RECORD_RELEASE set to its folder.
// Recording adds what is missing, and leaves what is there alone.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { projectRoot } from '../support/folders.js';

const recording = process.env.RECORD_RELEASE;
export const packageRoot = recording ?? projectRoot;
export const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
export const command = join(packageRoot, manifest.bin['workspace-miner']);

/** What `workspace-miner` ('.') or `workspace-miner/gate` ('./gate') gives a program. */
export function entryPoint(name) {
  return import(pathToFileURL(join(packageRoot, manifest.exports[name].default)).href);
}

export function run(cwd, args, { input = '', env = {} } = {}) {
  const child = spawn(process.execPath, [command, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => undefined).end(input);
  return new Promise((resolve) => child.on('close', (exit) => resolve({ exit, ...output })));
}

/** What a script reads of a command: the exit code, any JSON, and the code of a failure. */
export async function ask(repo, args, options) {
  const { exit, stdout, stderr } = await run(repo.root, typeof args === 'string' ? args.split(' ') : args, options);
  const json = /^[{[]\s*["{\]]/.test(stdout) ? JSON.parse(stdout) : undefined;
  return { exit, json, error: /\[([A-Z_]+)\]$/m.exec(stderr)?.[1] };
}

/** Runs commands that change nothing side by side, and files each answer under its command line. */
export async function askAll(repo, lines) {
  return Object.fromEntries(await Promise.all(lines.map(async (line) => [line, await ask(repo, line)])));
}

function releasedFile(name) {
  return join(projectRoot, 'test/compatibility/released', name);
}

export function released(name) {
  return readFileSync(releasedFile(name), 'utf8');
}

function withPlaceholder(text, repo) {
  return repo ? text.replaceAll(dirname(repo.root), '<folder>') : text;
}

/** Puts a file of the release at `path`. If it has yet to be recorded, `write` makes the release write it there. */
export async function restore(repo, name, path, write) {
  if (recording && !existsSync(releasedFile(name))) {
    await write();
    writeFileSync(releasedFile(name), withPlaceholder(repo.read(path), repo));
  }
  return repo.write({ [path]: released(name).replaceAll('<folder>', dirname(repo.root)) });
}

function recorded(name, text, reviver) {
  const file = `answers-${name}.json`;
  if (recording && !existsSync(releasedFile(file))) writeFileSync(releasedFile(file), `${text()}\n`);
  return JSON.parse(released(file), reviver);
}

/** A line for each answer, to keep the files short. */
function lines(answers, replacer) {
  const rows = Object.entries(answers).map(
    ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, replacer)}`,
  );
  return `{\n${rows.join(',\n')}\n}`;
}

/** The release's own sentences may be reworded. Text that was read from a stored file may not. */
function withoutWording(_, value) {
  if (typeof value !== 'string' || !value.includes(' ')) return value;
  const stored = ['workspace.json', 'waivers.json'].filter((name) => existsSync(releasedFile(name)));
  return stored.some((name) => released(name).includes(JSON.stringify(value))) ? value : '<text>';
}

/** Each value that the release gave is given today. Objects may have gained fields. */
export function expectSameAnswers(name, answers, repo) {
  const today = JSON.parse(withPlaceholder(JSON.stringify(answers), repo));
  const anyWording = (_, value) => (value === '<text>' ? expect.any(String) : value);
  expect(today).toMatchObject(recorded(name, () => lines(today, withoutWording), anyWording));
}

/** A field that was null, or an empty list, may now be filled. */
function isSame(then, now) {
  return now === then || (then.startsWith('.') && now.startsWith(then) && /^[.:[]/.test(now.slice(then.length)));
}

/** Each name that the release had in each list is there today. */
export function expectSameNames(name, lists) {
  const lost = Object.entries(recorded(name, () => lines(lists))).flatMap(([key, names]) =>
    names.filter((one) => !lists[key]?.some((now) => isSame(one, now))).map((one) => `${key}: ${one}`),
  );
  expect(lost).toEqual([]);
}

/** Every field in a value, with its type. */
export function fieldsOf(value, path = '') {
  if (value === undefined) return [];
  if (value === null) return [path];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  const below = Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
  return below.length > 0 ? [...new Set(below)] : [path].filter(Boolean);
}
