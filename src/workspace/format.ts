import { PACKAGE_NAME } from '../files/package.js';
import { isRecord } from '../model/json.js';
import type { MinedWorkspace } from './mined-model.js';
import type { Workspace } from './standard-model.js';

/** The version of our own fields, kept in `generated.history.formatVersion`. */
export const FORMAT_VERSION = 1;

/** The standard's readers call a file fragile from this score up. */
export const HIGH_FRAGILITY = 0.7;

export function isMined(workspace: Workspace): workspace is MinedWorkspace {
  return workspace.generated?.by?.name === PACKAGE_NAME && isRecord(workspace.generated.history);
}
