import { messageOf } from '../../model/errors.js';
import { loadSettings } from '../../workspace/checked-out.js';
import { framePath, readFrame } from '../frame.js';
import type { Reply } from './reply.js';

/** The frame's path, if one is enabled. Broken settings are reported when the gate is opened. */
export function enabledFrame(root: string): Promise<string | undefined> {
  return loadSettings(root).then(framePath, () => undefined);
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
