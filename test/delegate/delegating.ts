import { delimiter, join } from 'node:path';
import { project, standInForCodex } from '../agents/project.js';
import { cli, startCli } from '../support/cli.js';
import { projectRoot, temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

export const BEGUN = [['hook', 'sessionStart']];
export const says = (text, fields) => ['item', { type: 'agentMessage', text, ...fields }];
export const writes = (...paths) => paths.map((path) => ['write', path, 'more code\n']);
export const turnOf = (...steps) => ({ turn: [...BEGUN, ...steps, ['hook', 'stop'], ['end']] });

/** A project in a folder of its own, whose `codex` follows a plan. */
export class Delegating {
  home = new Repo(temporaryFolder());
  repo = new Repo(this.home.path('the "project"'));
  tree = new Repo(`${this.repo.root}.delegated/task`);

  constructor() {
    project().git('clone', '-q', '.', this.repo.root);
    const standIn = join(projectRoot, 'test/delegate/codex.mjs');
    const bin = standInForCodex(`exec node '${standIn}' '${this.home.root}' "$@"`);
    this.env = { PATH: bin + delimiter + process.env.PATH };
  }

  plan(plan) {
    this.home.write({ 'plan.json': plan, 'sent.jsonl': '' });
    return this;
  }

  sent(method) {
    const entries = this.home
      .read('sent.jsonl')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    return method === undefined ? entries : entries.find((entry) => entry.method === method)?.params;
  }

  text(words, options) {
    return cli(this.repo.root, ['delegate', ...words], { env: this.env, ...options });
  }

  run(...words) {
    const { status, stdout, stderr } = this.text([...words, '--json']);
    return { exit: status, stderr, ...(stdout && JSON.parse(stdout)) };
  }

  start(...flags) {
    return this.run('start', 'Mend a.js, please.', '--name=task', ...flags);
  }

  launch(...flags) {
    return startCli(this.repo.root, ['delegate', 'start', 'Mend it.', '--name=task', ...flags], { env: this.env });
  }
}
