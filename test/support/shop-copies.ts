import { cpSync } from 'node:fs';
import { temporaryFolder } from './folders.js';
import { Repo } from './repo.js';
import { minedShop } from './shop.js';

let original: Repo | undefined;

/** A mined shop of one's own. It is mined once in each process. */
export function freshShop() {
  original ??= minedShop();
  const copy = new Repo(temporaryFolder('my shop-'));
  cpSync(original.root, copy.root, { recursive: true });
  copy.time = original.time;
  copy.edits = original.edits;
  return copy;
}

export function editArtifact(repo, edit) {
  const workspace = JSON.parse(repo.read('.agents/workspace.json'));
  edit(workspace);
  return repo.write({ '.agents/workspace.json': workspace });
}
