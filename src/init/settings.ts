import { readConfig } from '../agents/install/config-file.js';
import { SETTINGS_PATH } from '../model/path.js';
import type { Step } from './plan.js';

/** Starts the settings, unless there are some. */
export function settingsSteps(root: string): Step[] {
  if (readConfig(root, SETTINGS_PATH) !== undefined) return [];
  const after = `${JSON.stringify({ formatVersion: 1 }, null, 2)}\n`;
  return [{ path: SETTINGS_PATH, before: undefined, after, purpose: 'holds your settings' }];
}
