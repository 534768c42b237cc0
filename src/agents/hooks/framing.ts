import { messageOf } from '../../model/errors.js';
import { loadSettings } from '../../workspace/checked-out.js';
import { framePath, framePlace, readFrame } from '../frame.js';
import type { Reply } from './reply.js';

/** The frame's path, if one is enabled. Broken settings are reported when the gate is opened. */
export function enabledFrame(root: string): Promise<string | undefined> {
  return loadSettings(root).then(framePath, () => undefined);
}

/** The same, if it may be read to notice a change. Why it may not is told when it is to be shown. */
export async function watchedFrame(root: string): Promise<string | undefined> {
  const path = await enabledFrame(root);
  try {
    if (path !== undefined) framePlace(root, path);
    return path;
  } catch {
    return undefined;
  }
}

export function frameReply(root: string, path: string | undefined): Reply {
  if (path === undefined) return {};
  try {
    return { forAgent: [`The project's frame (${path}, kept by its people):\n${readFrame(root, path)}`] };
  } catch (error) {
    return {
      forPerson: [`the provenance frame is not being shown, so that protection is degraded. ${messageOf(error)}`],
    };
  }
}
