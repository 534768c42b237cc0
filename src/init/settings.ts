import { bodyOf, jsonObjectOf, readConfig, understood } from '../agents/install/config-file.js';
import { withMember } from '../agents/install/json-edits.js';
import { SETTINGS_PATH } from '../model/path.js';
import { loadSettings } from '../workspace/checked-out.js';
import type { Step } from './plan.js';

const CHOICE = { coChangeForm: 'observation' };

/** Chooses the standard's current form of `coChange`, unless the settings have chosen already. */
export async function settingsStep(root: string): Promise<Step | undefined> {
  if ((await loadSettings(root)).coChangeForm !== undefined) return undefined;
  const before = readConfig(root, SETTINGS_PATH);
  const step = { path: SETTINGS_PATH, before, purpose: "chooses the standard's observation form" };
  if (before === undefined || bodyOf(before).trim() === '')
    return { ...step, after: `${JSON.stringify({ formatVersion: 1, ...CHOICE }, null, 2)}\n` };
  const body = bodyOf(before);
  understood(SETTINGS_PATH, () => jsonObjectOf(body));
  const after = before.slice(0, -body.length) + withMember(body, ['coChangeForm'], CHOICE.coChangeForm);
  return { ...step, after };
}
