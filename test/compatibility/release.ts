// The files in released/ are in format version 1, and are never edited to make a test pass.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectRoot } from '../support/folders.js';

/** Unlike `repo.cli`, it leaves this process free to answer as a server. */
export function run(cwd, args, { input = '', env = {} } = {}) {
  const command = join(projectRoot, 'dist/cli.js');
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

/** The exit code of a command, and any JSON that it prints. */
export async function ask(repo, args, options) {
  const { exit, stdout } = await run(repo.root, typeof args === 'string' ? args.split(' ') : args, options);
  return { exit, json: stdout.startsWith('{') ? JSON.parse(stdout) : undefined };
}

export function released(name) {
  return readFileSync(join(projectRoot, 'test/compatibility/released', name), 'utf8');
}

export function restore(repo, name, path) {
  return repo.write({ [path]: released(name).replaceAll('<folder>', dirname(repo.root)) });
}
