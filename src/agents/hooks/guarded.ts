// The files that decide what the hooks say. An agent that edits one may be switching off its own check.
import { ARTIFACT_PLACES, SETTINGS_PATH } from '../../model/path.js';
import { CLIENTS, configurationFiles } from '../clients/index.js';

export function guardedFiles(frame: string | undefined): string[] {
  const configuration = Object.values(CLIENTS).flatMap((client) =>
    configurationFiles(client).concat(client.launcherFile ?? []),
  );
  return [...ARTIFACT_PLACES, SETTINGS_PATH, ...configuration, ...(frame === undefined ? [] : [frame])];
}

export function guardedNotice(path: string, happening: string): string {
  return `${path} ${happening}. That file decides what the agent is checked against, so review the change.`;
}
