import { openAndDigest } from '../../check/digest.js';
import { Lookup } from '../../facts/lookup.js';
import { PACKAGE_NAME } from '../../files/package.js';
import { locateWorkTree, type WorkTree } from '../../git/locate.js';
import { counted } from '../../model/text.js';
import { isMined } from '../../workspace/format.js';
import { DATA_NOTE, fragileLine } from '../advice.js';
import { freshnessOf } from '../freshness.js';
import type { HookEvent } from './event.js';
import { enabledFrame, frameReply, watchedFrame } from './framing.js';
import { guardedFiles } from './guarded.js';
import { prepareInBackground } from './prepare.js';
import { combined, orNoDetermination, type Reply } from './reply.js';
import { Session } from './session.js';
import { takeStart } from './session-change.js';
import { storedStart } from './session-start.js';

const FILES_SHOWN = 5;
const FORGETFUL =
  'this session cannot be recorded in the git folder. Advice may repeat, and the check at the end covers all ' +
  'uncommitted changes and no new commits.';

async function briefing(tree: WorkTree): Promise<Reply> {
  const gate = await openAndDigest(tree);
  const { workspace } = gate;
  // While the person types the first prompt.
  if (gate.settings.planAtPrompt) prepareInBackground(tree);
  const fragile = new Lookup(workspace).fragileFiles();
  const files = fragile.slice(0, FILES_SHOWN).map(fragileLine);
  const isPartial = isMined(workspace) && !workspace.generated.history.complete;
  const lines = [
    `${PACKAGE_NAME} checks edits against this repository's workspace.json. ${(await freshnessOf(gate)).text}`,
    ...(isPartial ? ['Only part of the history was mined.'] : []),
    ...(files.length > 0
      ? [`It lists ${counted(fragile.length, 'fragile file')}; the most fragile follow. ${DATA_NOTE}`, ...files]
      : ['It lists no fragile file.']),
    'A file with nothing on record is unknown, not safe.',
  ];
  return { forAgent: [lines.join('\n')] };
}

/** A session that goes on keeps its start. One first seen at compaction gets none, which would hide its edits. */
async function recordStart(root: string, session: Session, event: HookEvent): Promise<Reply> {
  if (event.source === 'compact' || (event.source === 'resume' && storedStart(session))) return {};
  session.forget('stop');
  const kept = session.write('start', await takeStart(root, guardedFiles(await watchedFrame(root))));
  return kept ? {} : { forPerson: [FORGETFUL] };
}

export async function atStart(event: HookEvent): Promise<Reply> {
  const tree = locateWorkTree(event.cwd);
  const session = new Session(tree, event);
  const frame = await enabledFrame(tree.root);
  if (event.source !== 'resume') session.forget('advice');
  if (event.source === 'clear') session.forget('plan');
  session.forget('frame');
  const replies = await Promise.all([
    orNoDetermination(() => briefing(tree)),
    orNoDetermination(() => recordStart(tree.root, session, event)),
  ]);
  return combined(...replies, frameReply(tree.root, frame));
}
