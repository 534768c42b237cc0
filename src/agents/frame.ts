// The provenance frame: a note that the project can edit, on which material may reach a file.
import { decodeText } from '../files/decode.js';
import { readBounded } from '../files/read.js';
import { placeInWorkTree } from '../git/work-tree.js';
import { MinerError } from '../model/errors.js';
import { repositoryPath, SETTINGS_PATH } from '../model/path.js';
import { plainText } from '../model/text.js';
import type { Settings } from '../settings/settings.js';

const FRAME_PATH = '.agents/frame.md';
/** Leaves room for findings in the context that a client accepts from one hook. */
const MAX_FRAME_BYTES = 3000;

export const DEFAULT_FRAME = `# Know where it came from before you write it

Your context mixes six kinds of material. Keep them apart.

1. Project evidence: the code, tests and history that you read here, and the output of commands that you ran.
2. Conversation: questions, ideas and alternatives that came up. Being discussed is not being decided.
3. Approved changes: what the operator asked for or agreed to.
4. Steering: prompts, hook messages and this note. They direct your work and are not part of the product.
5. AGENTS.md guidance: how to work in this project. Follow it; it proves nothing about the code and is not copy.
6. Your assumptions: whatever you inferred or remembered and have not checked.

Only project evidence and approved changes belong in a file. Check an assumption before you rely on it.
When two sources disagree, raise the conflict with the operator; do not settle it silently.
`;

/** Where the frame is, from the repository root; undefined when it is switched off. */
export function framePath({ frame }: Settings): string | undefined {
  if (frame === false) return undefined;
  return frame === true ? FRAME_PATH : (repositoryPath(frame, { root: '/' }) ?? frame);
}

/** The frame's real place. Refuses one that the settings or a link have put where we may not read. */
export function framePlace(root: string, path: string): string {
  return placeInWorkTree(root, path, path === FRAME_PATH ? undefined : SETTINGS_PATH);
}

export function readFrame(root: string, path: string): string {
  const bytes = readBounded(framePlace(root, path), MAX_FRAME_BYTES, 'BAD_FILE');
  const text = bytes ? decodeText(bytes).trim() : '';
  if (text === '') {
    throw new MinerError(
      'BAD_FILE',
      `The frame ${path} is ${bytes ? 'empty' : 'missing'}.`,
      'Write it, or run `workspace-miner install` with no such file to get the default.',
    );
  }
  const lines = text.replaceAll('\t', '  ').split(/\r\n?|\n/);
  return lines.map((line) => plainText(line)).join('\n');
}
