import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cli } from './cli.js';
import { temporaryFolder } from './folders.js';

const FIRST_COMMIT_TIME = Date.UTC(2025, 0, 6, 12) / 1000;

/** A real repository in a temporary folder. Its clock moves one day with each git command that may commit. */
export class Repo {
  time = FIRST_COMMIT_TIME;
  edits = 0;

  constructor(root) {
    this.root = root;
  }

  static create({ prefix, init = [] } = {}) {
    const repo = new Repo(temporaryFolder(prefix));
    repo.git('init', '-q', '-b', 'main', ...init);
    return repo;
  }

  run(args, { env = {}, input = '' } = {}) {
    if (['commit', 'merge', 'revert', 'cherry-pick', 'commit-tree'].includes(args[0])) this.time += 86_400;
    const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'Test Author'],
      [`GIT_${role}_EMAIL`, 'author@example.com'],
      [`GIT_${role}_DATE`, `${this.time} +0000`],
    ]);
    const options = { cwd: this.root, input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 };
    return execFileSync('git', args, {
      ...options,
      env: { ...process.env, ...Object.fromEntries(identity), ...env },
    }).trim();
  }

  git(...args) {
    return this.run(args);
  }

  path(name) {
    return join(this.root, name);
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  exists(name) {
    return existsSync(this.path(name));
  }

  /** Writes files. Null deletes one, and an object is written as JSON. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      if (content === null) rmSync(this.path(name));
      else if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(this.path(name), content);
      else writeFileSync(this.path(name), `${JSON.stringify(content, null, 2)}\n`);
    }
    return this;
  }

  /** Adds a new line to each file, creating it if need be. */
  edit(...names) {
    for (const name of names) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      appendFileSync(this.path(name), `line ${++this.edits} of ${name}\n`);
    }
    return this;
  }

  /** Commits everything, after editing a list of files or writing a map of them. Returns the commit's id. */
  commit(message, files = [], env = {}) {
    if (Array.isArray(files)) this.edit(...files);
    else this.write(files);
    this.git('add', '-A');
    const options = { env: { GIT_CONFIG_PARAMETERS: "'core.abbrev=no'", ...env }, input: message };
    return /\b([0-9a-f]{40,64})\]/.exec(
      this.run(['commit', '--allow-empty', '--cleanup=verbatim', '-F', '-'], options),
    )[1];
  }

  head() {
    return this.git('rev-parse', 'HEAD');
  }

  cli(args, options) {
    return cli(this.root, args, options);
  }
}
