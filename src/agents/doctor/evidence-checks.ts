import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Gate } from '../../check/open.js';
import { openGate } from '../../check/open.js';
import type { WorkTree } from '../../git/locate.js';
import { loadSettings } from '../../workspace/checked-out.js';
import { isMined } from '../../workspace/format.js';
import { framePath, readFrame } from '../frame.js';
import { freshnessOf } from '../freshness.js';
import { type Check, check, fail, pass, unknown, type Verdict } from './check.js';

const REGENERATE = 'Run `workspace-miner generate`.';
/** An artifact that is regenerated on a schedule is always a little behind. docs/ci.md suggests the same `--max-lag`. */
const MAX_LAG = 200;

async function isCurrent(gate: Gate | undefined): Promise<Verdict> {
  if (!gate) return unknown('Mend the artifact first.');
  const { behind, text } = await freshnessOf(gate);
  if (behind === undefined) return unknown(`${text} Run \`workspace-miner generate --check\` to find out.`);
  if (behind > MAX_LAG) return fail(`${text} That is more than ${MAX_LAG}. ${REGENERATE}`);
  return pass(behind === 0 ? text : `${text} Up to ${MAX_LAG} is fine.`);
}

function isComplete({ commonDir }: WorkTree, gate: Gate | undefined): Verdict {
  if (existsSync(join(commonDir, 'shallow'))) {
    return fail('This clone is shallow. Run `git fetch --unshallow`; in CI, set `fetch-depth: 0`.');
  }
  if (!gate || !isMined(gate.workspace)) return unknown(`No mined artifact says what history it saw. ${REGENERATE}`);
  if (gate.workspace.generated.history.complete) return pass('The whole history was mined, and this clone has it.');
  return fail(`The artifact was mined from part of the history. ${REGENERATE}`);
}

export async function evidenceChecks(tree: WorkTree): Promise<Check[]> {
  const opening = openGate(tree.root);
  const gate = await opening.catch(() => undefined);
  const frame = await loadSettings(tree.root).then(framePath, () => undefined);
  const isShown = (path: string): Verdict => pass(`${path} has ${readFrame(tree.root, path).length} characters.`);
  return Promise.all([
    check('artifact', async () => pass(`Valid workspace.json ${(await opening).workspace.generated.specVersion}.`)),
    check('freshness', () => isCurrent(gate)),
    check('history', () => isComplete(tree, gate)),
    ...(frame === undefined ? [] : [check('frame', () => isShown(frame))]),
  ]);
}
