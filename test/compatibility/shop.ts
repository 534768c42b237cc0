// The repository in which the release wrote its files. Its commit ids are stored in them, so it must never change.
import { chmodSync, cpSync, readdirSync, statSync } from 'node:fs';
import { temporaryFolder } from '../support/folders.js';
import { Repo } from '../support/repo.js';

export const CHECKOUT = 'src/checkout.js';
export const WEBHOOK = 'src/webhook.js';
export const LEDGER = 'src/ledger.js';
export const TAX = 'src/tax.js';
export const CATALOG = 'src/catalog.js';
export const SEARCH = 'src/search.js';
export const LOGIN = 'src/login.js';
export const SESSION = 'src/session.js';
export const SCHEMA = 'api/schema.js';
export const CLIENT = 'api/client.js';

/** Adds a statement to each file. */
export function change(repo, ...paths) {
  for (const path of paths) {
    const number = ++repo.edits;
    repo.write({ [path]: `${repo.exists(path) ? repo.read(path) : ''}export const step${number} = ${number};\n` });
  }
  return repo;
}

function history() {
  const repo = Repo.create({ init: ['--template=', '--object-format=sha1'] });
  const commit = (message, paths, env) => change(repo, ...paths).commit(message, [], env);
  repo.write({
    '.git/config': '[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n\tbare = false\n',
    '.gitignore': '/.agents/workspace*.json\n',
    '.agents/provenance.md': 'Say where each claim comes from.\n',
    'package.json': { name: 'shop', dependencies: { express: '^5.0.0' } },
    'AGENTS.md': '<!-- workspace-miner:begin policy -->\nRun the tests.\n<!-- workspace-miner:end policy -->\n',
    'CLAUDE.md': '# Shop\n',
    'outages.csv': `id,date,title,paths\nINC-1,2025-02-01,Totals were wrong,${LEDGER}\n`,
  });
  commit('Open the shop', [LOGIN, SESSION, 'src/vendor/left-out.js', 'notes/left-out.js']);
  for (let step = 1; step <= 8; step++) {
    commit(`Extend payments, step ${step}`, [CHECKOUT, WEBHOOK]);
    commit(`Extend the books, step ${step}`, [LEDGER, TAX]);
    commit(`Extend the API, step ${step}`, [SCHEMA, CLIENT]);
    commit(`List more products, step ${step}`, [CATALOG, SEARCH]);
  }
  commit('Charge in one step', [CHECKOUT, WEBHOOK]);
  repo.git('revert', '--no-edit', 'HEAD');
  commit('Stop charging twice (PAGE-7)', [CHECKOUT, WEBHOOK]);
  repo.git('commit', '-q', '--allow-empty', '--author=Shopkeeper <keeper@example.com>', '-m', 'Tidy up');
  return repo;
}

let original: Repo | undefined;

/** A copy of one's own, in a folder that has room for files beside it. */
export function shop() {
  original ??= history();
  const repo = new Repo(`${temporaryFolder()}/shop`);
  cpSync(original.root, repo.root, { recursive: true });
  return Object.assign(repo, { time: original.time, edits: original.edits });
}

/** A scope baseline holds modes, so the umask must not show. */
export function withPlainModes(repo) {
  for (const name of ['.', ...readdirSync(repo.root, { recursive: true })]) {
    chmodSync(repo.path(name), statSync(repo.path(name)).isDirectory() ? 0o755 : 0o644);
  }
  return repo;
}
