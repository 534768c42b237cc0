import { released, restore } from './release.js';
import { shop } from './shop.js';

export const ARTIFACT = '.agents/workspace.json';

export function configuredShop() {
  return shop().write({ '.agents/workspace-miner.json': released('workspace-miner.json') });
}

/** The shop with its stored settings and artifact, which was mined, then added to by hand, then by `promote`. */
export function storedShop() {
  return restore(configuredShop(), 'workspace.json', ARTIFACT);
}
