import { expect } from 'vitest';
import { ask, released, restore } from './release.js';
import { LEDGER, LOGIN, SESSION, shop } from './shop.js';

export const ARTIFACT = '.agents/workspace.json';
export const SETTINGS = '.agents/workspace-miner.json';

const HAND_WRITTEN = `{
    "description":  "Caf\\u00e9 naïve",
    "fragileFiles": [ {"path": "${LOGIN}", "reason": "Locks people out", "evidence": ["The outage in May"]} ],
    "coChangePatterns": [ {"files": ["${LOGIN}", "${SESSION}"], "note": "They share a cookie"} ]
  }`;

export function configuredShop() {
  return shop().write({ [SETTINGS]: released('workspace-miner.json') });
}

/** The shop with the release's settings and artifact: mined, then added to by hand, then by `promote`. */
export function storedShop() {
  const repo = configuredShop();
  return restore(repo, 'workspace.json', ARTIFACT, async () => {
    expect(await ask(repo, 'generate', { env: { SOURCE_DATE_EPOCH: String(repo.time) } })).toMatchObject({ exit: 0 });
    repo.write({ [ARTIFACT]: repo.read(ARTIFACT).replace('"manual": {}', `"manual": ${HAND_WRITTEN}`) });
    expect(await ask(repo, ['promote', LEDGER])).toMatchObject({ exit: 0 });
  });
}
