import { cpSync } from 'node:fs';
import { temporaryFolder } from './folders.js';
import { Repo } from './repo.js';

export const CHECKOUT = 'src/routes/checkout.ts';
export const WEBHOOK = 'src/webhooks/payment.ts';
export const HARMLESS = 'src/catalog.ts';

/** Gives copies of a repository that is made once in each process. */
function copiesOf(make) {
  let original = null;
  return (prefix) => {
    original ??= make();
    const copy = Object.assign(new Repo(temporaryFolder(prefix)), { time: original.time, edits: original.edits });
    cpSync(original.root, copy.root, { recursive: true });
    return copy;
  };
}

/** A history in which CHECKOUT and WEBHOOK always change together, and were once reverted and once hotfixed. */
export const shopHistory = copiesOf(() => {
  const repo = Repo.create();
  repo.commit('Open the shop', [CHECKOUT, WEBHOOK, HARMLESS, 'README.md']);
  for (let step = 1; step <= 8; step++) repo.commit(`Extend payments, step ${step}`, [CHECKOUT, WEBHOOK]);
  repo.git('revert', '--no-edit', 'HEAD');
  repo.commit('hotfix: stop charging twice', [CHECKOUT, WEBHOOK]);
  for (let step = 1; step <= 4; step++) repo.commit(`List more products, step ${step}`, [HARMLESS]);
  return repo;
});

const minedCopy = copiesOf(() => {
  const repo = shopHistory();
  const { status, stderr } = repo.cli(['generate']);
  if (status !== 0) throw new Error(stderr);
  repo.commit('Add the mined artifact');
  return repo;
});

/** The same history with its artifact mined and committed, in a folder whose name needs quoting. */
export function minedShop() {
  return minedCopy('my shop-');
}

export function editArtifact(repo, edit) {
  const workspace = JSON.parse(repo.read('.agents/workspace.json'));
  edit(workspace);
  return repo.write({ '.agents/workspace.json': workspace });
}
